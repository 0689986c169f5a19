import earcut from 'earcut';

/** Triangulating a concave polygon can take quadratic time. No real face has more. */
const MAX_CONCAVE_CORNERS = 20_000;

/** Whether the diagonal from a quad's first corner lies inside it: then both halves face the same way. */
function splitsAtFirst(p: ArrayLike<number>, vertices: ArrayLike<number>, first: number): boolean {
  const a = vertices[first]! * 3;
  const b = vertices[first + 1]! * 3;
  const c = vertices[first + 2]! * 3;
  const d = vertices[first + 3]! * 3;
  let diagonal = 0;
  let sides = 0;
  let alongB = 0;
  let alongD = 0;
  for (let axis = 0; axis < 3; axis++) {
    const toB = p[b + axis]! - p[a + axis]!;
    const toC = p[c + axis]! - p[a + axis]!;
    const toD = p[d + axis]! - p[a + axis]!;
    diagonal += toC * toC;
    sides += toB * toD;
    alongB += toB * toC;
    alongD += toD * toC;
  }
  // The dot product of the halves' normals, by Lagrange's identity.
  return alongB * alongD >= sides * diagonal;
}

const TRIANGLE = [0, 1, 2];
const QUAD_FROM_FIRST = [0, 1, 2, 0, 2, 3];
const QUAD_FROM_SECOND = [1, 2, 3, 1, 3, 0];
const cutQuad = (positions: ArrayLike<number>, vertices: ArrayLike<number>, first: number): number[] =>
  splitsAtFirst(positions, vertices, first) ? QUAD_FROM_FIRST : QUAD_FROM_SECOND;

/**
 * The corners of a polygon, counted from zero, that make its triangles. It handles concave polygons.
 * The corners of its holes follow those of its outline, and `holes` says where each starts.
 */
export function triangulate(positions: ArrayLike<number>, vertices: ArrayLike<number>, holes: number[] = []): number[] {
  const count = vertices.length;
  const outline = holes[0] ?? count;
  if (count < 4) return count === 3 ? [0, 1, 2] : [];
  if (count === 4 && !holes.length) return [...cutQuad(positions, vertices, 0)];
  const at = (corner: number, axis: number): number => positions[vertices[corner % count]! * 3 + (axis % 3)]!;
  // Newell's normal gives the best plane to project onto, and the winding there.
  const normal = [0, 0, 0];
  for (let corner = 0; corner < outline; corner++) {
    const next = (corner + 1) % outline;
    for (let axis = 0; axis < 3; axis++)
      normal[axis]! += (at(corner, axis + 1) - at(next, axis + 1)) * (at(corner, axis + 2) + at(next, axis + 2));
  }
  const facing = normal.reduce((best, value, axis) => (Math.abs(value) > Math.abs(normal[best]!) ? axis : best), 0);
  const [u, v] = normal[facing]! > 0 ? [facing + 1, facing + 2] : [facing + 2, facing + 1];
  const turn = (a: number, b: number, c: number): number =>
    (at(b, u) - at(a, u)) * (at(c, v) - at(a, v)) - (at(b, v) - at(a, v)) * (at(c, u) - at(a, u));

  const corners = Array.from({ length: count }, (_, corner) => corner);
  const isConvex = !holes.length && corners.every((corner) => turn(corner, corner + 1, corner + 2) >= 0);
  if (isConvex || count > MAX_CONCAVE_CORNERS)
    return corners.slice(2, outline).flatMap((corner) => [0, corner - 1, corner]);
  const cut = earcut(
    corners.flatMap((corner) => [at(corner, u), at(corner, v)]),
    holes,
  );
  for (let first = 0; first < cut.length; first += 3) {
    if (turn(cut[first]!, cut[first + 1]!, cut[first + 2]!) < 0)
      [cut[first], cut[first + 1]] = [cut[first + 1]!, cut[first]!];
  }
  return cut;
}

export interface Polygons {
  /** Each corner's vertex, one polygon after another. */
  vertices: Int32Array;
  /** Where each polygon's corners end. */
  ends: Int32Array;
  /** The piece, such as a material, that each polygon belongs to. Those of a negative one are left out. */
  pieces: Int32Array;
}

export interface CutPolygons {
  /** For each triangle corner, its place among the polygons' corners. */
  corners: Int32Array;
  /** For each triangle, its polygon. */
  polygons: Int32Array;
  /** The triangle corners of each piece that has any, in the order of the pieces' first use. */
  ranges: { piece: number; start: number; end: number }[];
}

/** Triangulates polygons, and sorts the triangles by piece. */
export function cutPolygons(positions: ArrayLike<number>, { vertices, ends, pieces }: Polygons): CutPolygons {
  const ranges = new Map<number, CutPolygons['ranges'][number]>();
  const rangeOf = (piece: number) => ranges.getOrInsertComputed(piece, () => ({ piece, start: 0, end: 0 }));
  const forEachPolygon = (visit: (polygon: number, first: number, count: number, range: { end: number }) => void) => {
    let range: ReturnType<typeof rangeOf> | undefined;
    for (let polygon = 0, first = 0; polygon < ends.length; first = ends[polygon++]!) {
      const piece = pieces[polygon]!;
      if (piece < 0 || ends[polygon]! - first < 3) continue;
      if (range?.piece !== piece) range = rangeOf(piece);
      visit(polygon, first, ends[polygon]! - first, range);
    }
  };
  forEachPolygon((_polygon, _first, count, range) => (range.end += (count - 2) * 3));
  let total = 0;
  for (const range of ranges.values()) {
    range.start = total;
    total += range.end;
    range.end = range.start;
  }
  const corners = new Int32Array(total);
  const polygons = new Int32Array(total / 3);
  forEachPolygon((polygon, first, count, range) => {
    const cut =
      count === 3
        ? TRIANGLE
        : count === 4
          ? cutQuad(positions, vertices, first)
          : triangulate(positions, vertices.subarray(first, first + count));
    const length = Math.min(cut.length, (count - 2) * 3);
    for (let at = 0; at < length; at += 3) polygons[(range.end + at) / 3] = polygon;
    for (let at = 0; at < length; at++) corners[range.end++] = first + cut[at]!;
  });
  // A polygon with repeated corners has fewer triangles than were counted, which leaves gaps.
  let end = 0;
  for (const range of ranges.values()) {
    corners.copyWithin(end, range.start, range.end);
    polygons.copyWithin(end / 3, range.start / 3, range.end / 3);
    Object.assign(range, { start: end, end: (end += range.end - range.start) });
  }
  return {
    corners: corners.subarray(0, end),
    polygons: polygons.subarray(0, end / 3),
    ranges: [...ranges.values()].filter((range) => range.end > range.start),
  };
}

/** The corners, counted from zero, of the triangles of a strip or a fan. */
export function cornersOfStrip(count: number, isFan: boolean): number[] {
  const corners: number[] = [];
  for (let last = 2; last < count; last++) {
    if (isFan) corners.push(0, last - 1, last);
    else corners.push(last - 2 + (last % 2), last - 1 - (last % 2), last);
  }
  return corners;
}
