import { defineEffect, playerOf, prefersStill } from '../../stage';
import type { Animation } from './model';

export default defineEffect<Animation>((stage) => {
  const player = playerOf(stage);
  let started: unknown[] = [];
  return {
    update({ animationKey, animationAutoplay, animationLoop, animationSpeed }) {
      Object.assign(player, { loop: animationLoop, speed: animationSpeed });
      // Do not restart playback when only the speed or the loop changes.
      const start = [stage.model, animationKey, animationAutoplay];
      if (start.every((part, at) => part === started[at])) return;
      started = start;
      player.select(typeof animationKey === 'number' ? animationKey : null);
      if (player.index !== null && animationAutoplay && !prefersStill()) player.play();
    },
    dispose() {
      Object.assign(player, { loop: true, speed: 1 }).select(null);
    },
  };
});
