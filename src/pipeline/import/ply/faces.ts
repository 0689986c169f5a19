import { checkLimit } from '../../limits';
import { damagedFile } from '../../refusal';
import { damageMessages } from '../messages';
import { NumberList } from '../number-list';
import { triangulate } from '../polygons';
import type { Column, Table } from './body';

export interface Faces {
  /** For each corner of each triangle: its vertex, and its place in the faces' lists of UVs, or -1. */
  vertices: Int32Array;
  uvs: Int32Array;
  /** For each triangle, the face that it is part of, or -1 in a strip. */
  faces: Int32Array;
}

const END_OF_STRIP = -1;

const indicesIn = (table?: Table): Column | undefined => table?.get('vertex_indices') ?? table?.get('vertex_index');

export function triangulateFaces(path: string, positions: Float64Array, polygons?: Table, strips?: Table): Faces {
  const capacity = indicesIn(polygons)?.lengths?.length ?? 0;
  const uvLengths = polygons?.get('texcoord')?.lengths;
  const vertices = new NumberList(Int32Array, capacity * 3);
  const uvs = new NumberList(Int32Array);
  const faces = new NumberList(Int32Array, capacity);
  const addCorner = (vertex: number, uv: number): void => {
    if (!(vertex >= 0 && vertex * 3 < positions.length)) throw damagedFile(path, damageMessages.vertexIndex());
    vertices.push(vertex);
    if (uvLengths) uvs.push(uv);
  };

  let first = 0;
  let firstUv = 0;
  const corners = indicesIn(polygons)?.values;
  indicesIn(polygons)?.lengths?.forEach((length, face) => {
    const hasUvs = uvLengths?.[face] === length * 2;
    const order = length === 3 ? [0, 1, 2] : triangulate(positions, corners!.subarray(first, first + length));
    for (const corner of order) addCorner(corners![first + corner]!, hasUvs ? firstUv + corner : -1);
    for (let at = 0; at < order.length; at += 3) faces.push(face);
    first += length;
    firstUv += (uvLengths?.[face] ?? 0) / 2;
  });

  first = 0;
  for (const length of indicesIn(strips)?.lengths ?? []) {
    const strip = indicesIn(strips)!.values.subarray(first, (first += length));
    for (let at = 0, run = 0; at < length; at++) {
      run = strip[at] === END_OF_STRIP ? 0 : run + 1;
      if (run < 3) continue;
      const a = strip[at - 1 - (run % 2)]!;
      const b = strip[at - 2 + (run % 2)]!;
      // A repeated vertex joins two strips.
      if (a === b || a === strip[at] || b === strip[at]) continue;
      for (const vertex of [a, b, strip[at]!]) addCorner(vertex, -1);
      faces.push(-1);
      checkLimit(path, 'triangles', faces.length);
    }
  }
  return { vertices: vertices.array, uvs: uvs.array, faces: faces.array };
}
