import type { mat4 } from '@gltf-transform/core';
import { defineBake } from '../../pipeline/bake';
import { sceneOf } from '../../pipeline/geometry/surfaces';
import { matrixOf, transform } from './model';

export default defineBake({
  slice: transform,
  // One node above all, so that animations and skins need no change.
  apply(document, value) {
    const scene = sceneOf(document);
    const holder = document.createNode('Placement').setMatrix([...matrixOf(value)] as mat4);
    for (const child of scene.listChildren()) holder.addChild(child);
    scene.addChild(holder);
  },
});
