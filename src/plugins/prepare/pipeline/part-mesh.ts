// A part's mesh, as pieces to choose from and as primitives to change.
import type { Mesh, Node, Primitive } from '@gltf-transform/core';
import { multiply, type Matrix } from '../../../contracts/affine';
import { isTriangles, readTriangles } from '../../../pipeline/geometry/primitives';
import { instancesOf, posed } from '../../../pipeline/geometry/surfaces';
import type { PlacedPieces } from '../contract/choose';
import { findPieces, joinShapes, type Shape } from '../contract/pieces';
import type { By } from '../contract/step';

export const cornersOf = (primitive: Primitive): number =>
  isTriangles(primitive) ? (primitive.getIndices() ?? primitive.getAttribute('POSITION')!).getCount() : 0;

/** The pieces as they are drawn at rest. `toPicks` leads from the model's space to that of the picks. */
export function piecesOfPart(node: Node, by: By, toPicks: Matrix): PlacedPieces {
  const mesh = node.getMesh()!;
  const primitives = mesh.listPrimitives().filter(isTriangles);
  const skin = primitives.every((primitive) => primitive.getAttribute('JOINTS_0')) && node.getSkin();
  const shapes = primitives.map((primitive): Shape => {
    const triangles = readTriangles(primitive, node.getWeights().length ? node.getWeights() : mesh.getWeights());
    const { indices, attributes } = skin ? posed(triangles, skin) : triangles;
    return { indices, positions: attributes.POSITION, uvs: attributes.TEXCOORD_0 };
  });
  const world = multiply(toPicks, node.getWorldMatrix());
  const frames = skin ? [toPicks] : instancesOf(node).map((instance) => multiply(world, [...instance]));
  return { ...findPieces(joinShapes(shapes), by), frames };
}

/** A copy whose accessors and morph targets can be exchanged without touching the original's. */
export function copyOf(primitive: Primitive): Primitive {
  const copy = primitive.clone();
  for (const target of copy.listTargets()) copy.removeTarget(target).addTarget(target.clone());
  return copy;
}

/**
 * A new mesh with what `change` makes of each primitive. Other nodes may draw the old one, so that is left as it is.
 * `first` is the number of the primitive's first triangle within the part.
 */
export function rebuilt(mesh: Mesh, change: (primitive: Primitive, first: number) => Primitive | undefined): Mesh {
  const copy = mesh.clone();
  let first = 0;
  for (const primitive of mesh.listPrimitives()) {
    const changed = change(primitive, first);
    copy.removePrimitive(primitive);
    if (changed) copy.addPrimitive(changed);
    first += cornersOf(primitive) / 3;
  }
  return copy;
}
