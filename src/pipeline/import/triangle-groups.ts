// For formats that give each triangle a material of its own.
import { meshOfCorners, type Stream } from './polygons';
import type { Triangles } from '../geometry/triangles';

/** The triangles that have each key, in the order in which the keys first appear. */
export function groupsOf(keys: ArrayLike<number>): Map<number, Uint32Array> {
  const counts = new Map<number, number>();
  for (let at = 0; at < keys.length; at++) counts.set(keys[at]!, (counts.get(keys[at]!) ?? 0) + 1);
  const groups = new Map([...counts].map(([key, count]) => [key, { triangles: new Uint32Array(count), filled: 0 }]));
  for (let at = 0; at < keys.length; at++) {
    const group = groups.get(keys[at]!)!;
    group.triangles[group.filled++] = at;
  }
  return new Map([...groups].map(([key, { triangles }]) => [key, triangles]));
}

/** The three values that each of `triangles` has in `corners`. */
export function cornersOf(corners: ArrayLike<number>, triangles: Uint32Array): ArrayLike<number> {
  if (triangles.length * 3 === corners.length) return corners;
  const picked = new Int32Array(triangles.length * 3);
  for (let at = 0; at < picked.length; at++) picked[at] = corners[triangles[Math.floor(at / 3)]! * 3 + (at % 3)]!;
  return picked;
}

export function meshOfGroup(
  streams: { POSITION: Stream } & Record<string, Stream | undefined>,
  triangles: Uint32Array,
): Triangles {
  const picked = Object.entries(streams).map(([semantic, stream]) => [
    semantic,
    stream && { values: stream.values, picks: cornersOf(stream.picks, triangles) },
  ]);
  return meshOfCorners(Object.fromEntries(picked) as typeof streams);
}
