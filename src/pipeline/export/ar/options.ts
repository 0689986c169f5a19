import type { ArOptions } from './ar-scene';

/** The settings of a variant that affect its AR files. */
export function arOptionsOf({ verticalPlacement, animationKey, animationSpeed }: Record<string, unknown>): ArOptions {
  return {
    wall: verticalPlacement === true,
    animation: animationKey === 'none' ? null : typeof animationKey === 'number' ? animationKey : undefined,
    speed: typeof animationSpeed === 'number' ? animationSpeed : 1,
  };
}
