import type { Document, Material, Mesh, Primitive } from '@gltf-transform/core';
import { isTriangles } from '../../geometry/primitives';
import { nodesOf } from '../../geometry/surfaces';

export interface Part {
  mesh: Mesh;
  primitive: Primitive;
}

/** The triangle lists that the scene draws, each once. */
export function partsOf(document: Document): Part[] {
  const meshes = new Set(nodesOf(document).flatMap((node) => node.getMesh() ?? []));
  return [...meshes].flatMap((mesh) =>
    mesh
      .listPrimitives()
      .filter(isTriangles)
      .map((primitive) => ({ mesh, primitive })),
  );
}

export function partsByMaterial(document: Document): [Material, Part[]][] {
  const groups = Map.groupBy(partsOf(document), ({ primitive }) => primitive.getMaterial());
  return [...groups].filter((group): group is [Material, Part[]] => group[0] !== null);
}
