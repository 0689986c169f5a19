import type { mat4 } from '@gltf-transform/core';
import { multiply } from '../../contracts/affine';
import { defineBake } from '../../pipeline/bake';
import { modelBounds, sceneOf } from '../../pipeline/geometry/surfaces';
import { correctionFor, matrixOf, placedIn, transform } from './model';

export default defineBake({
  slice: transform,
  // After parts are moved and hidden, since it may measure what is left.
  order: 20,
  // One node above all, so that animations and skins need no change.
  apply(document, value, { facts, read, place }) {
    const scene = sceneOf(document);
    const holder = document.createNode('Placement').setMatrix([...matrixOf(value)] as mat4);
    for (const child of scene.listChildren()) holder.addChild(child);
    scene.addChild(holder);

    const { exact } = placedIn({ facts, read });
    if (!exact) return;
    const corrected = multiply(correctionFor(exact, modelBounds(document)), matrixOf(value));
    holder.setMatrix([...corrected] as mat4);
    place(corrected);
  },
});
