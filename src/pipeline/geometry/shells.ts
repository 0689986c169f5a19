// A shell is a set of triangles that hang together, across the seams of UVs and normals.
import { faceNormals, firstDuplicates, vertexCount, type Triangles } from './triangles';

/** The mesh's indices, with all the vertices at one position named by the first of them. */
export function joinedCorners(mesh: Triangles): Uint32Array {
  const duplicates = firstDuplicates([{ values: mesh.attributes.POSITION, width: 3 }], vertexCount(mesh));
  return mesh.indices.map((vertex) => duplicates[vertex]!);
}

export interface Shells {
  count: number;
  /** For each triangle, its shell. */
  of: Uint32Array;
}

export function shellsOf(mesh: Triangles, corners = joinedCorners(mesh)): Shells {
  const parents = new Uint32Array(vertexCount(mesh)).map((_, vertex) => vertex);
  const rootOf = (start: number): number => {
    let vertex = start;
    while (parents[vertex] !== vertex) vertex = parents[vertex] = parents[parents[vertex]!]!;
    return vertex;
  };
  for (let at = 0; at < corners.length; at++) parents[rootOf(corners[at]!)] = rootOf(corners[at - (at % 3)]!);

  const numbers = new Int32Array(parents.length).fill(-1);
  let count = 0;
  const of = new Uint32Array(corners.length / 3).map((_, triangle) => {
    const root = rootOf(corners[triangle * 3]!);
    if (numbers[root]! < 0) numbers[root] = count++;
    return numbers[root]!;
  });
  return { count, of };
}

/**
 * Each shell's area, and how far its faces lie from its middle in their own direction, on average.
 * That is positive where it bulges outwards, negative where it is inside out, and zero where it is flat.
 */
export function measureShells(mesh: Triangles, { count, of }: Shells): Record<'areas' | 'bulges', Float64Array> {
  const { indices } = mesh;
  const { POSITION } = mesh.attributes;
  const normals = faceNormals(mesh);
  const areas = new Float64Array(count);
  const moments = new Float64Array(count);
  const middles = new Float64Array(count * 3);
  const directions = new Float64Array(count * 3);
  for (let at = 0; at < indices.length; at += 3) {
    const shell = of[at / 3]!;
    const area = Math.sqrt(normals[at]! ** 2 + normals[at + 1]! ** 2 + normals[at + 2]! ** 2) / 2;
    areas[shell]! += area;
    for (let axis = 0; axis < 3; axis++) {
      const point = POSITION[indices[at]! * 3 + axis]!;
      moments[shell]! += (point * normals[at + axis]!) / 2;
      middles[shell * 3 + axis]! += point * area;
      directions[shell * 3 + axis]! += normals[at + axis]! / 2;
    }
  }
  const bulges = moments.map((moment, shell) => {
    let own = moment;
    for (let at = shell * 3; at < shell * 3 + 3; at++) own -= (directions[at]! * middles[at]!) / areas[shell]!;
    return own / areas[shell]! || 0;
  });
  return { areas, bulges };
}

/** A shell that bulges by less than this share of its size is flat. */
const FLAT = 1e-5;

export const bulgesOutwards = (bulge: number, area: number): boolean => bulge > FLAT * Math.sqrt(area);

function scrambled(from: number, to: number): number {
  const mixed = Math.imul(Math.imul(from ^ (from >>> 15), 0x2c1b3c6d) ^ Math.imul(to, 0x297a2d39), 0x85ebca6b);
  return Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35) ^ (mixed >>> 16);
}

/** For each triangle, whether it belongs to a closed shell that faces outwards. Its back is never seen. */
export function sealedTriangles(mesh: Triangles): (triangle: number) => boolean {
  const corners = joinedCorners(mesh);
  const shells = shellsOf(mesh, corners);
  // In a closed shell every edge is walked as often one way as the other, so the hashes of its edges cancel.
  const balances = new Int32Array(shells.count);
  for (let at = 0; at < corners.length; at++) {
    const from = corners[at]!;
    const to = corners[at % 3 === 2 ? at - 2 : at + 1]!;
    balances[shells.of[Math.floor(at / 3)]!]! += scrambled(from + 1, to + 1) - scrambled(to + 1, from + 1);
  }
  const { areas, bulges } = measureShells(mesh, shells);
  return (triangle) => {
    const shell = shells.of[triangle]!;
    return !balances[shell] && bulgesOutwards(bulges[shell]!, areas[shell]!);
  };
}
