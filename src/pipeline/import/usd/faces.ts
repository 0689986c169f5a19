// The faces of a mesh, cut into triangles and sorted by the subsets that have materials of their own.
import { damagedFile } from '../../refusal';
import { damageMessages } from '../messages';
import { cutPolygons, type CutPolygons } from '../triangulate';
import type { Numbers } from './layer';
import { usdMessages } from './messages';

export interface Topology {
  points: Numbers;
  counts: Numbers;
  vertices: Numbers;
  /** Each face's subset. The faces that are in none come last, and a hole has -1. */
  groups: Int32Array;
}

/** A face of under three corners counts as one too, since it takes time. */
export function trianglesIn(counts: Numbers): number {
  let triangles = 0;
  for (let face = 0; face < counts.length; face++) triangles += Math.max(1, counts[face]! - 2) || 1;
  return triangles;
}

export function checkFaces(path: string, part: string, { points, counts, vertices }: Omit<Topology, 'groups'>): void {
  let corners = 0;
  for (let face = 0; face < counts.length; face++)
    corners += counts[face]! >= 0 && counts[face]! % 1 === 0 ? counts[face]! : NaN;
  if (corners !== vertices.length) throw damagedFile(path, usdMessages.faceCounts({ part }));
  for (let at = 0; at < corners; at++)
    if (!(vertices[at]! >= 0 && vertices[at]! % 1 === 0 && vertices[at]! * 3 + 3 <= points.length))
      throw damagedFile(path, damageMessages.vertexIndex());
}

export function groupsOf(faces: number, subsets: Numbers[], holes: Numbers): Int32Array {
  const groups = new Int32Array(faces).fill(subsets.length);
  for (const [group, members] of subsets.entries()) for (const face of members) groups[face] = group;
  for (const face of holes) groups[face] = -1;
  return groups;
}

/** For each corner, its face. */
export function facesOfCorners({ counts, vertices }: Omit<Topology, 'groups'>): Int32Array {
  const faces = new Int32Array(vertices.length);
  for (let face = 0, end = 0; face < counts.length; face++) faces.fill(face, end, (end += counts[face]!));
  return faces;
}

export function cutFaces({ points, counts, vertices, groups }: Topology, isLeftHanded: boolean): CutPolygons {
  const ends = new Int32Array(counts);
  for (let face = 1; face < ends.length; face++) ends[face]! += ends[face - 1]!;
  const cut = cutPolygons(points, {
    vertices: vertices instanceof Int32Array ? vertices : new Int32Array(vertices),
    ends,
    pieces: groups,
  });
  const { corners } = cut;
  for (let at = 0; isLeftHanded && at < corners.length; at += 3) {
    const second = corners[at + 1]!;
    corners[at + 1] = corners[at + 2]!;
    corners[at + 2] = second;
  }
  return cut;
}
