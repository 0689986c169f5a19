// From the library's faces to meshes.
import type { OcctMesh } from 'occt-import-js';
import type { Vector } from '../../../contracts/facts';
import { distinctCorners } from '../../geometry/corners';
import { sequence, type Triangles } from '../../geometry/triangles';
import { takeOffset } from '../far-origin';
import { NumberList } from '../number-list';
import { groupsOf, meshOfGroup } from '../triangle-groups';

/** Faces that meet at less than this are taken to be tangent. */
const TANGENT = Math.cos((18 * Math.PI) / 180);
/** More faces than this meet only in a damaged file. */
const MAX_FACES_AT_VERTEX = 64;

export type Face = OcctMesh['brep_faces'][number];

export interface Body {
  /** The triangles of each paint. */
  shapes: Map<number, Triangles>;
  offset: Vector;
}

export const meshedFaces = (meshes: OcctMesh[]): number =>
  meshes.reduce((sum, mesh) => sum + mesh.brep_faces.filter(({ first, last }) => last >= first).length, 0);

const dot = (normals: Float32Array, a: number, b: number): number =>
  normals[a * 3]! * normals[b * 3]! +
  normals[a * 3 + 1]! * normals[b * 3 + 1]! +
  normals[a * 3 + 2]! * normals[b * 3 + 2]!;

/**
 * The library averages normals within each face, so a line shows down the seam of a tube and along each fillet.
 * This joins them across tangent edges, where the normal of a flat face is exact.
 */
function joinNormals(positions: Float64Array, normals: Float32Array, isFlat: Set<number>): Float32Array {
  const joined = normals.slice();
  const { indices } = distinctCorners([{ values: positions, picks: sequence(positions.length / 3), width: 3 }]);
  const previous = new Int32Array(indices.length);
  const last = new Int32Array(indices.length).fill(-1);
  indices.forEach((point, vertex) => {
    previous[vertex] = last[point]!;
    last[point] = vertex;
  });
  indices.forEach((point, vertex) => {
    if (previous[last[point]!]! < 0 || isFlat.has(vertex)) return;
    let other = last[point]!;
    for (let seen = 0; other >= 0 && seen < MAX_FACES_AT_VERTEX; seen++, other = previous[other]!) {
      if (other === vertex || dot(normals, vertex, other) < TANGENT) continue;
      const weight = isFlat.has(other) ? 1000 : 1;
      for (let axis = 0; axis < 3; axis++) joined[vertex * 3 + axis]! += weight * normals[other * 3 + axis]!;
    }
  });
  return joined;
}

/** `scale` takes millimetres to the file's unit. */
export function bodyOf(meshes: OcctMesh[], scale: number, paintOf: (face: Face, mesh: OcctMesh) => number): Body {
  const size = meshes.reduce((sum, { attributes }) => sum + attributes.position.array.length, 0);
  const positions = new Float64Array(size);
  const normals = new Float32Array(size);
  const corners = new NumberList(Int32Array);
  const paints = new NumberList(Int32Array);
  const isFlat = new Set<number>();
  let start = 0;
  for (const mesh of meshes) {
    const { position, normal } = mesh.attributes;
    position.array.forEach((value, at) => (positions[start * 3 + at] = value * scale));
    normals.set(normal?.array ?? [], start * 3);
    for (const face of mesh.brep_faces) {
      const vertices = mesh.index.array.slice(face.first * 3, face.last * 3 + 3).map((vertex) => vertex + start);
      for (const vertex of vertices) corners.push(vertex);
      paints.fillTo(corners.length / 3, paintOf(face, mesh));
      if (vertices.every((vertex) => dot(normals, vertex, vertices[0]!) > 0.999_99))
        for (const vertex of vertices) isFlat.add(vertex);
    }
    start += position.array.length / 3;
  }
  const offset = takeOffset(positions, corners.array);
  const streams = {
    POSITION: { values: positions, picks: corners.array },
    NORMAL: { values: joinNormals(positions, normals, isFlat), picks: corners.array },
  };
  const shapes = groupsOf(paints.array)
    .entries()
    .map(([paint, triangles]) => [paint, meshOfGroup(streams, triangles)] as const);
  return { shapes: new Map(shapes), offset };
}
