import type { Vector } from '../../contracts/facts';

/** About this many points describe a whole model. */
const POINT_BUDGET = 3000;
const MAX_SPREAD = 100;

/** Half circles in steps of 15 degrees, about each axis: the extent is exact for a model turned by such a step. */
const STEPS: Vector[] = Array.from({ length: 12 }, (_, step) => (step * Math.PI) / 12).flatMap((angle): Vector[] => {
  const cos = Math.cos(angle);
  const sin = Math.sin(angle);
  return [
    [cos, 0, sin],
    [0, cos, sin],
    [cos, sin, 0],
  ];
});
const AXES: Vector[] = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
];

/** The directions along which to look for the outermost points of each of `parts` parts. */
export function hullDirections(parts: number): Vector[] {
  const pairs = Math.floor(POINT_BUDGET / 2 / parts);
  const exact = pairs > STEPS.length ? STEPS : AXES;
  const count = Math.max(4, Math.min(MAX_SPREAD, pairs - exact.length));
  const spread = Array.from({ length: count }, (_, at): Vector => {
    const height = (at + 0.5) / count;
    const angle = at * Math.PI * (3 - Math.sqrt(5));
    return [Math.sqrt(1 - height ** 2) * Math.cos(angle), height, Math.sqrt(1 - height ** 2) * Math.sin(angle)];
  });
  return [...exact, ...spread];
}

/** The points that lie furthest along, and against, each direction. Three numbers each, in and out. */
export function hullOf(points: Float32Array, directions: readonly Vector[]): number[] {
  const outermost = new Set<number>();
  for (const [x, y, z] of points.length ? directions : []) {
    let least = Infinity;
    let most = -Infinity;
    let leastAt = 0;
    let mostAt = 0;
    for (let at = 0; at < points.length; at += 3) {
      const along = points[at]! * x + points[at + 1]! * y + points[at + 2]! * z;
      if (along < least) {
        least = along;
        leastAt = at;
      }
      if (along > most) {
        most = along;
        mostAt = at;
      }
    }
    outermost.add(leastAt).add(mostAt);
  }
  return [...outermost].flatMap((at) =>
    Array.from(points.subarray(at, at + 3), (value) => Number(value.toPrecision(7))),
  );
}
