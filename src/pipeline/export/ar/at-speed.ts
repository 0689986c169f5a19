import type { Document } from '@gltf-transform/core';
import { copyDocument } from '../../copy-document';
import { movements } from '../../geometry/pose';
import { createAccessor, floatsOf } from '../../geometry/primitives';

/** Rescales the model's animations to `speed`, since neither AR viewer has a playback rate. */
export function atSpeed(source: Document, speed: number): Document {
  if (speed === 1 || !source.getRoot().listAnimations().length) return source;
  const document = copyDocument(source);
  const samplers = document
    .getRoot()
    .listAnimations()
    .flatMap(movements)
    .map(({ sampler }) => sampler);
  for (const sampler of new Set(samplers)) {
    sampler.setInput(
      createAccessor(
        document,
        1,
        floatsOf(sampler.getInput()!).map((time) => time / speed),
      ),
    );
    if (sampler.getInterpolation() !== 'CUBICSPLINE') continue;
    // A key is in-tangent, value, out-tangent. Tangents are rates, so they scale with the speed.
    const width = sampler.getOutput()!.getElementSize();
    const values = floatsOf(sampler.getOutput()!).map((value, at) =>
      Math.floor(at / width) % 3 === 1 ? value : value * speed,
    );
    sampler.setOutput(createAccessor(document, width, values));
  }
  return document;
}
