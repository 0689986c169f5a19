import type { Document } from '@gltf-transform/core';
import type { Facts } from '../../contracts/facts';
import { durationOf } from '../geometry/pose';
import { isTriangles } from '../geometry/primitives';
import { instancesOf, modelBounds, nodesOf, sizeOf } from '../geometry/surfaces';

export function trianglesDrawn(document: Document): number {
  let triangles = 0;
  for (const node of nodesOf(document)) {
    for (const primitive of node.getMesh()?.listPrimitives().filter(isTriangles) ?? []) {
      triangles +=
        Math.floor((primitive.getIndices() ?? primitive.getAttribute('POSITION')!).getCount() / 3) *
        instancesOf(node).length;
    }
  }
  return triangles;
}

export function factsOf(document: Document): Facts {
  const root = document.getRoot();
  const bounds = modelBounds(document);
  const variants = root.listExtensionsUsed().find(({ extensionName }) => extensionName === 'KHR_materials_variants');
  return {
    bounds,
    size: sizeOf(bounds),
    triangles: trianglesDrawn(document),
    textures: root.listTextures().length,
    materials: root.listMaterials().map((material, key) => ({ key, name: material.getName() })),
    parts: root
      .listNodes()
      .flatMap((node, key) => (node.getMesh() ? [{ key, name: node.getName() || node.getMesh()!.getName() }] : [])),
    animations: root
      .listAnimations()
      .map((animation, key) => ({ key, name: animation.getName(), seconds: durationOf(animation) })),
    materialVariants: (variants?.listProperties() ?? [])
      .filter(({ propertyType }) => propertyType === 'Variant')
      .map((variant) => variant.getName()),
  };
}
