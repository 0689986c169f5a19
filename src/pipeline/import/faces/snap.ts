import type { Triangles } from '../../geometry/triangles';

/** As a share of the largest coordinate: a few roundings in single precision, or one to six digits. */
const TOLERANCE = 2e-6;

/** Makes coordinates equal that differ only by rounding, in place. A grid would part those on either side of a line. */
export function snapTogether(meshes: Triangles[]): Triangles[] {
  const lists = meshes.map(({ attributes }) => attributes.POSITION);
  const sorted = new Float32Array(lists.reduce((sum, { length }) => sum + length, 0) / 3);
  const largest = lists.reduce((most, list) => list.reduce((own, value) => Math.max(own, Math.abs(value)), most), 0);
  for (let axis = 0; axis < 3; axis++) {
    let count = 0;
    for (const list of lists) for (let at = axis; at < list.length; at += 3) sorted[count++] = list[at]!;
    sorted.sort();
    const moves = new Map<number, number>();
    let first = 0;
    sorted.forEach((value, at) => {
      if (!at || value - sorted[at - 1]! > largest * TOLERANCE) first = value;
      else if (value !== first) moves.set(value, first);
    });
    for (const list of lists)
      for (let at = axis; at < list.length; at += 3) list[at] = moves.get(list[at]!) ?? list[at]!;
  }
  return meshes;
}
