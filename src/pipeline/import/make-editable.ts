// Gives every surface a material and UVs, so that the editor can put any finish on it. Exports drop UVs that nothing reads.
import type { Document, Material, Node, Primitive } from '@gltf-transform/core';
import { collectGarbage } from '../collect-garbage';
import { pickVertices } from '../geometry/pick-vertices';
import { createAccessor, isTriangles, readTriangles } from '../geometry/primitives';
import { nodesOf } from '../geometry/surfaces';
import { faceNormals, sequence, vertexCount, type Triangles } from '../geometry/triangles';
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

/** For each triangle, the side of a box that it faces most. */
function sidesOf(mesh: Triangles): Uint8Array {
  const normals = faceNormals(mesh);
  return new Uint8Array(normals.length / 3).map((_, triangle) => {
    const at = triangle * 3;
    const x = Math.abs(normals[at]!);
    const y = Math.abs(normals[at + 1]!);
    const z = Math.abs(normals[at + 2]!);
    const axis = x >= y && x >= z ? 0 : y >= z ? 1 : 2;
    return axis * 2 + (normals[at + axis]! < 0 ? 1 : 0);
  });
}

/** Projects each triangle from its side. One unit is one metre. */
function addBoxUvs(document: Document, node: Node, primitive: Primitive): void {
  const mesh = readTriangles(primitive);
  const placed = inWorld(mesh, node);
  const sides = sidesOf(placed);
  const count = vertexCount(mesh);
  // A vertex serves the first side that uses it. Each further side gets a copy, and the copies form a linked list.
  const room = count + Math.min(mesh.indices.length, count * (SIDES.length - 1));
  const sideOf = new Uint8Array(room);
  const next = new Uint32Array(room);
  const originals = new Uint32Array(room - count);
  let total = count;
  const corners = mesh.indices.map((vertex, corner) => {
    const side = sides[Math.floor(corner / 3)]! + 1;
    let copy = vertex;
    while (sideOf[copy] && sideOf[copy] !== side) copy = next[copy] ||= total++;
    if (copy !== vertex) originals[copy - count] = vertex;
    sideOf[copy] = side;
    return copy;
  });

  const vertices = sequence(total);
  vertices.set(originals.subarray(0, total - count), count);
  const positions = placed.attributes.POSITION;
  const uvs = new Float32Array(total * 2);
  for (let copy = 0; copy < total; copy++) {
    const [u, uSign, v, vSign] = SIDES[(sideOf[copy] || 1) - 1]!;
    uvs[copy * 2] = positions[vertices[copy]! * 3 + u]! * uSign;
    uvs[copy * 2 + 1] = positions[vertices[copy]! * 3 + v]! * vSign;
  }
  if (total > count) pickVertices(document, primitive, vertices, corners);
  primitive.setAttribute('TEXCOORD_0', createAccessor(document, 2, uvs));
}

export function makeEditable(document: Document): void {
  // The uploaded file is no longer needed.
  collectGarbage({ ended: true });
  let fallback: Material | undefined;
  for (const node of nodesOf(document)) {
    for (const primitive of node.getMesh()?.listPrimitives() ?? []) {
      if (!primitive.getMaterial()) primitive.setMaterial((fallback ??= document.createMaterial('Default')));
      const bare = !primitive.getAttribute('TEXCOORD_0') && !materialsOf(primitive).flatMap(usesOf).length;
      if (bare && isTriangles(primitive)) addBoxUvs(document, node, primitive);
    }
  }
}
