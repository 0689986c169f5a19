import type { ArOptions } from '../../../contracts/outputs';

/** The settings of a variant that affect its AR files. They show what its viewer shows when left alone. */
export function arOptionsOf(settings: Record<string, unknown>): ArOptions {
  const { verticalPlacement, animationKey, animationAutoplay = true, animationLoop = true, animationSpeed } = settings;
  const wall = verticalPlacement === true;
  if (typeof animationKey !== 'number') return { wall, animation: null };
  // Neither AR viewer can wait for a tap, or play only once.
  if (!animationAutoplay) return { wall, animation: animationKey, heldAt: 'start' };
  if (!animationLoop) return { wall, animation: animationKey, heldAt: 'end' };
  return { wall, animation: animationKey, speed: typeof animationSpeed === 'number' ? animationSpeed : 1 };
}
