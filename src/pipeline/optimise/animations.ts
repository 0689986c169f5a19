import type { Document } from '@gltf-transform/core';
import { curveOf, movements } from '../geometry/pose';
import { createAccessor, floatsOf } from '../geometry/primitives';

const STEPS_PER_KEY = 12;

/** Resamples splines as linear keys: meshopt stores rotations as unit quaternions, which tangents are not. */
export function lineariseRotations(document: Document): void {
  for (const { path, sampler } of document.getRoot().listAnimations().flatMap(movements)) {
    if (path !== 'rotation' || sampler.getInterpolation() !== 'CUBICSPLINE') continue;
    const curve = curveOf(sampler);
    const keys = floatsOf(sampler.getInput()!);
    const between = Array.from({ length: (keys.length - 1) * STEPS_PER_KEY + 1 }, (_, step) => {
      const key = Math.floor(step / STEPS_PER_KEY);
      return Math.fround(keys[key]! + (((keys[key + 1] ?? 0) - keys[key]!) * (step % STEPS_PER_KEY)) / STEPS_PER_KEY);
    });
    const times = [...new Set(between)];
    const turns = times.map(curve).flatMap((turn) => turn.map((part) => part / Math.hypot(...turn)));
    sampler
      .setInput(createAccessor(document, 1, Float32Array.from(times)))
      .setOutput(createAccessor(document, 4, Float32Array.from(turns)))
      .setInterpolation('LINEAR');
  }
}
