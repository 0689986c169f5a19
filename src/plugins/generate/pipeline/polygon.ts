// Closed outlines in a plane.

export type Point = [number, number];

export interface Box {
  centre: Point;
  size: Point;
}

const cross = (a: Point, b: Point, c: Point): number => (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);

export const around = (points: Point[], at: number): Point => points.at(at % points.length)!;

/** Positive when the points run from the x axis towards the y axis. */
export const signedArea = (points: Point[]): number =>
  points.reduce((sum, point, at) => sum + cross([0, 0], point, around(points, at + 1)), 0) / 2;

export function boxOf(points: Point[]): Box {
  const [[left, right], [top, bottom]] = [0, 1].map((axis) => {
    const values = points.map((point) => point[axis]!);
    return [Math.min(...values), Math.max(...values)];
  }) as [Point, Point];
  return { centre: [(left + right) / 2, (top + bottom) / 2], size: [right - left, bottom - top] };
}

/** Centred, and stretched so that its box is `size`. */
export function fitted(points: Point[], [width, height]: Point): Point[] {
  const { centre, size } = boxOf(points);
  return points.map(([x, y]) => [((x - centre[0]) / size[0]) * width, ((y - centre[1]) / size[1]) * height]);
}

export function rotated(points: Point[], angle: number): Point[] {
  const cos = Math.cos(angle);
  const sin = Math.sin(angle);
  return points.map(([x, y]) => [x * cos - y * sin, x * sin + y * cos]);
}

export function convexHull(points: Point[]): Point[] {
  const half = (ordered: Point[]): Point[] => {
    const chain: Point[] = [];
    for (const point of ordered) {
      while (chain.length > 1 && cross(chain.at(-2)!, chain.at(-1)!, point) <= 0) chain.pop();
      chain.push(point);
    }
    return chain.slice(0, -1);
  };
  const sorted = points.toSorted((a, b) => a[0] - b[0] || a[1] - b[1]);
  return [...half(sorted), ...half(sorted.toReversed())];
}

/** By how much a hull leans, within 45 degrees: turned back by this, it has its smallest box. */
export function leanOf(hull: Point[]): number {
  const quarter = Math.PI / 2;
  const candidates = hull.map(([x, y], at) => {
    const [nextX, nextY] = around(hull, at + 1);
    const direction = Math.atan2(nextY - y, nextX - x);
    const angle = direction - Math.round(direction / quarter) * quarter;
    const { size } = boxOf(rotated(hull, -angle));
    return { angle, area: size[0] * size[1] };
  });
  return candidates.toSorted((a, b) => a.area - b.area)[0]!.angle;
}

/** Whether a convex outline is nearly one of four corners. */
export function isQuadrilateral(hull: Point[], leastShare: number): boolean {
  let corners = hull;
  while (corners.length > 4) {
    const lost = corners.map((point, at, all) => cross(around(all, at - 1), point, around(all, at + 1)));
    corners = corners.toSpliced(lost.indexOf(Math.min(...lost)), 1);
  }
  const areas = corners.map((point, at) => cross(around(corners, at - 1), point, around(corners, at + 1)));
  // A triangle has a corner to spare.
  return signedArea(corners) >= signedArea(hull) * leastShare && Math.min(...areas) > signedArea(hull) / 4;
}

/** Replaces each point with a weighted mean of itself and its neighbours. */
export function smoothed(points: Point[], rounds: number): Point[] {
  if (!rounds) return points;
  const next = points.map(([x, y], at): Point => {
    const before = around(points, at - 1);
    const after = around(points, at + 1);
    return [(before[0] + 2 * x + after[0]) / 4, (before[1] + 2 * y + after[1]) / 4];
  });
  return smoothed(next, rounds - 1);
}

/** Douglas–Peucker: drops points that lie within `tolerance` of the simplified outline. */
export function thinned(points: Point[], tolerance: number): Point[] {
  const between = (from: number, to: number): Point[] => {
    const start = points[from]!;
    const end = around(points, to);
    let furthest = 0;
    let reach = tolerance * Math.hypot(end[0] - start[0], end[1] - start[1]);
    for (let at = from + 1; at < to; at++) {
      const distance = Math.abs(cross(start, end, points[at]!));
      if (distance > reach) {
        furthest = at;
        reach = distance;
      }
    }
    return furthest ? [...between(from, furthest), ...between(furthest, to)] : [start];
  };
  return [...between(0, points.length >> 1), ...between(points.length >> 1, points.length)];
}

export function inwardOf(from: Point, to: Point): Point {
  const length = Math.hypot(to[0] - from[0], to[1] - from[1]);
  return [(from[1] - to[1]) / length, (to[0] - from[0]) / length];
}

/**
 * Moves the sides of an outline with a positive area inwards. Corners are mitred, with a limit for sharp ones. A side
 * that `moves` refuses stays, and must be at right angles to a neighbour that does not.
 */
export function inset(points: Point[], distance: number, moves: (side: number) => boolean = () => true): Point[] {
  if (!distance) return points;
  return points.map((point, at) => {
    const a = inwardOf(around(points, at - 1), point);
    const b = inwardOf(point, around(points, at + 1));
    const reach = distance / Math.max(0.5, 1 + a[0] * b[0] + a[1] * b[1]);
    const before = moves((at || points.length) - 1) ? reach : 0;
    const after = moves(at) ? reach : 0;
    return [point[0] + a[0] * before + b[0] * after, point[1] + a[1] * before + b[1] * after];
  });
}

/** Sutherland–Hodgman: the part of a convex outline that lies within a box. */
export function clipped(points: Point[], min: Point, max: Point): Point[] {
  const cut = (outline: Point[], axis: number, limit: number, sign: number): Point[] =>
    outline.flatMap((from, at) => {
      const to = around(outline, at + 1);
      const start = (from[axis]! - limit) * sign;
      const end = (to[axis]! - limit) * sign;
      const kept = start >= 0 ? [from] : [];
      if (start * end >= 0) return kept;
      const other = from[1 - axis]! + ((to[1 - axis]! - from[1 - axis]!) * start) / (start - end);
      return [...kept, (axis ? [other, limit] : [limit, other]) as Point];
    });
  return [0, 1].reduce((outline, axis) => cut(cut(outline, axis, min[axis]!, 1), axis, max[axis]!, -1), points);
}

/** With corners of `radius`, each in `steps` straight pieces. */
export function rectangle([width, height]: Point, radius = 0, steps = radius ? 4 : 0): Point[] {
  const corners: Point[] = [
    [1, 1],
    [-1, 1],
    [-1, -1],
    [1, -1],
  ];
  return corners.flatMap(([x, y], corner) =>
    Array.from({ length: steps + 1 }, (_, step): Point => {
      const angle = ((corner + step / (steps || 1)) * Math.PI) / 2;
      return [
        x * (width / 2 - radius) + radius * Math.cos(angle),
        y * (height / 2 - radius) + radius * Math.sin(angle),
      ];
    }),
  );
}

export function ellipse([width, height]: Point, steps = 128): Point[] {
  return Array.from({ length: steps }, (_, step) => {
    const angle = (step / steps) * 2 * Math.PI;
    return [(width / 2) * Math.cos(angle), (height / 2) * Math.sin(angle)];
  });
}

/** Where the line at height `y` crosses the outline, from the left. */
export function crossings(points: Point[], y: number): number[] {
  const found: number[] = [];
  points.forEach((from, at) => {
    const to = around(points, at + 1);
    if (from[1] <= y !== to[1] <= y) found.push(from[0] + ((y - from[1]) / (to[1] - from[1])) * (to[0] - from[0]));
  });
  return found.toSorted((a, b) => a - b);
}
