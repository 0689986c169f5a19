// A mirrored part often keeps its normals but not its winding. Viewers go by the winding, and light it from behind.
import type { Document, Primitive } from '@gltf-transform/core';
import { createIndices, isTriangles, readTriangles } from '../../geometry/primitives';
import { bulgesOutwards, measureShells, shellsOf } from '../../geometry/shells';
import { nodesOf } from '../../geometry/surfaces';
import { faceNormals, vertexCount, type Triangles } from '../../geometry/triangles';
import type { Source } from '../source';
import { twinsOf } from './twins';

/** Smoothed normals lean far from a sliver's own, so all three must point well behind it. */
const BEHIND = -0.5;
/** Of a primitive's area. Less is such slivers. */
const LEAST_SHARE = 0.002;
/** If this share of a shell is opposed and it is wound outwards, the normals are what is wrong. */
const WHOLE = 0.9;

/** For each triangle, its area if its normals point behind it, and otherwise zero. There is none if they are few. */
function opposedAreas(mesh: Triangles, normals: Float32Array): Float32Array | undefined {
  const faces = faceNormals(mesh);
  let whole = 0;
  let opposed = 0;
  const areas = new Float32Array(faces.length / 3).map((_, triangle) => {
    const x = faces[triangle * 3]!;
    const y = faces[triangle * 3 + 1]!;
    const z = faces[triangle * 3 + 2]!;
    const length = Math.sqrt(x * x + y * y + z * z);
    whole += length;
    for (let corner = triangle * 3; corner < triangle * 3 + 3; corner++) {
      const at = mesh.indices[corner]! * 3;
      if (!(x * normals[at]! + y * normals[at + 1]! + z * normals[at + 2]! < BEHIND * length)) return 0;
    }
    opposed += length;
    return length / 2;
  });
  return opposed > whole * LEAST_SHARE ? areas : undefined;
}

function mend(document: Document, primitive: Primitive, isWanted: () => boolean): void {
  const mesh = readTriangles(primitive);
  const { NORMAL } = mesh.attributes;
  const all = NORMAL && opposedAreas(mesh, NORMAL);
  if (!all) return;
  // A leaf is often doubled to be seen from behind, with the normals of its front.
  const twins = twinsOf(mesh);
  const opposed = all.map((area, triangle) => (twins[triangle]! < 0 ? area : 0));
  if (!opposed.some(Boolean) || !isWanted()) return;

  const shells = shellsOf(mesh);
  const { areas, bulges } = measureShells(mesh, shells);
  const opposedIn = new Float64Array(shells.count);
  opposed.forEach((area, triangle) => (opposedIn[shells.of[triangle]!]! += area));
  const indices = mesh.indices.slice();
  const normals = NORMAL.slice();
  opposed.forEach((area, triangle) => {
    const shell = shells.of[triangle]!;
    const corners = indices.subarray(triangle * 3, triangle * 3 + 3);
    if (opposedIn[shell]! > areas[shell]! * WHOLE && bulgesOutwards(bulges[shell]!, areas[shell]!)) {
      for (const vertex of corners) for (let at = vertex * 3; at < vertex * 3 + 3; at++) normals[at] = -NORMAL[at]!;
    } else if (area) corners.reverse();
  });
  primitive
    .setIndices(createIndices(document, indices, vertexCount(mesh)))
    .setAttribute('NORMAL', primitive.getAttribute('NORMAL')!.clone().setNormalized(false).setArray(normals));
}

export function mendWinding(source: Source, document: Document): void {
  const names = new Map<Primitive, string>();
  for (const node of nodesOf(document))
    for (const primitive of node.getMesh()?.listPrimitives().filter(isTriangles) ?? [])
      names.getOrInsert(primitive, node.getName() || node.getMesh()!.getName() || source.name);
  for (const [primitive, name] of names) mend(document, primitive, () => source.follows('inwardFaces', name));
}
