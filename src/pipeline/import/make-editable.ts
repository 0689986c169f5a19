// Gives every surface a material and UVs, so that the editor can put any finish on it. Exports drop UVs that nothing reads.
import type { Accessor, Document, Material, Node, Primitive } from '@gltf-transform/core';
import { createAccessor, createIndices, isTriangles, readTriangles } from '../geometry/primitives';
import { nodesOf } from '../geometry/surfaces';
import { faceNormals } from '../geometry/triangles';
import { inWorld, materialsOf, usesOf } from '../optimise/texture-usage';

/** For the sides that face +X, -X, +Y, -Y, +Z and -Z: the axis and sign of u, then of v, which runs downwards. */
const SIDES = [
  [2, -1, 1, -1],
  [2, 1, 1, -1],
  [0, 1, 2, 1],
  [0, 1, 2, -1],
  [0, 1, 1, -1],
  [0, -1, 1, -1],
] as const;

function picked(accessor: Accessor, vertices: number[]): Accessor {
  const values = accessor.getArray()!;
  const width = accessor.getElementSize();
  const copy = new (values.constructor as Float32ArrayConstructor)(vertices.length * width);
  for (let at = 0; at < copy.length; at++) copy[at] = values[vertices[Math.floor(at / width)]! * width + (at % width)]!;
  return accessor.clone().setArray(copy);
}

/** Projects each triangle from the side of a box that it faces most. One unit is one metre. */
function addBoxUvs(document: Document, node: Node, primitive: Primitive): void {
  const placed = inWorld(readTriangles(primitive), node);
  const { indices } = readTriangles(primitive);
  const normals = faceNormals(placed);
  const positions = placed.attributes.POSITION;
  const vertices: number[] = [];
  const uvs: number[] = [];
  const copies = new Int32Array((positions.length / 3) * SIDES.length).fill(-1);
  const corners = indices.map((vertex, corner) => {
    const at = corner - (corner % 3);
    const x = Math.abs(normals[at]!);
    const y = Math.abs(normals[at + 1]!);
    const z = Math.abs(normals[at + 2]!);
    const axis = x >= y && x >= z ? 0 : y >= z ? 1 : 2;
    const side = axis * 2 + (normals[at + axis]! < 0 ? 1 : 0);
    const copy = vertex * SIDES.length + side;
    if (copies[copy]! < 0) {
      const [u, uSign, v, vSign] = SIDES[side]!;
      copies[copy] = vertices.push(vertex) - 1;
      uvs.push(positions[vertex * 3 + u]! * uSign, positions[vertex * 3 + v]! * vSign);
    }
    return copies[copy]!;
  });

  const replaced = [primitive.getIndices()];
  for (const owner of [primitive, ...primitive.listTargets()]) {
    for (const semantic of owner.listSemantics()) {
      replaced.push(owner.getAttribute(semantic));
      owner.setAttribute(semantic, picked(owner.getAttribute(semantic)!, vertices));
    }
  }
  primitive
    .setIndices(createIndices(document, corners, vertices.length))
    .setAttribute('TEXCOORD_0', createAccessor(document, 2, Float32Array.from(uvs)));
  // The root is every accessor's parent.
  for (const accessor of replaced) if (accessor?.listParents().length === 1) accessor.dispose();
}

export function makeEditable(document: Document): void {
  let fallback: Material | undefined;
  for (const node of nodesOf(document)) {
    for (const primitive of node.getMesh()?.listPrimitives() ?? []) {
      if (!primitive.getMaterial()) primitive.setMaterial((fallback ??= document.createMaterial('Default')));
      const bare = !primitive.getAttribute('TEXCOORD_0') && !materialsOf(primitive).flatMap(usesOf).length;
      if (bare && isTriangles(primitive)) addBoxUvs(document, node, primitive);
    }
  }
}
