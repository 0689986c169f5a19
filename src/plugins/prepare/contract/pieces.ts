// Finds the connected pieces of a part. The viewport's highlight and the job that splits them both use it.
import type { By } from './step';

/** A triangle list. */
export interface Shape {
  indices: ArrayLike<number>;
  positions: ArrayLike<number>;
  uvs?: ArrayLike<number>;
}

export interface Piece {
  /** The numbers of its triangles. */
  triangles: Uint32Array;
  area: number;
  /** The centre of its surface, which a coarser copy of it shares. */
  middle: [number, number, number];
  /** Its least x, y and z, then its greatest. */
  box: number[];
}

export interface Pieces {
  shape: Shape;
  /** The largest first. */
  list: Piece[];
  /** Each triangle's piece, as an index into `list`. */
  ofTriangle: Uint32Array;
}

/** Points this near, as a share of the part's longest side or of a texture, are one. It allows for an exporter's rounding. */
const WELD = 1e-5;
/** Keeps round numbers off the edges of the welding grid. */
const GRID_SHIFT = 0.3819;

/** A part's primitives as one shape. Their triangles keep their order. */
export function joinShapes(shapes: readonly Shape[]): Shape {
  if (shapes.length === 1) return shapes[0]!;
  const total = (of: 'indices' | 'positions'): number => shapes.reduce((sum, shape) => sum + shape[of].length, 0);
  const indices = new Uint32Array(total('indices'));
  const positions = new Float32Array(total('positions'));
  const uvs = new Float32Array((positions.length / 3) * 2);
  let corners = 0;
  let vertices = 0;
  for (const shape of shapes) {
    for (let at = 0; at < shape.indices.length; at++) indices[corners++] = shape.indices[at]! + vertices;
    positions.set(shape.positions, vertices * 3);
    uvs.set(shape.uvs ?? [], vertices * 2);
    vertices += shape.positions.length / 3;
  }
  return { indices, positions, uvs };
}

function longestSide({ indices, positions }: Shape): number {
  const sides = [0, 1, 2].map((axis) => {
    let least = Infinity;
    let most = -Infinity;
    for (let corner = 0; corner < indices.length; corner++) {
      least = Math.min(least, positions[indices[corner]! * 3 + axis]!);
      most = Math.max(most, positions[indices[corner]! * 3 + axis]!);
    }
    return most - least;
  });
  return Math.max(...sides);
}

/** For each vertex, the first one in the same place. */
function weld(shape: Shape, by: By): Uint32Array {
  const { positions } = shape;
  const uvs = by === 'islands' ? shape.uvs : undefined;
  const count = positions.length / 3;
  const width = uvs ? 5 : 3;
  const cell = longestSide(shape) * WELD || 1;
  const cellOf = (vertex: number, at: number): number =>
    Math.floor((at < 3 ? positions[vertex * 3 + at]! / cell : uvs![vertex * 2 + at - 3]! / WELD) + GRID_SHIFT) | 0;
  const isSame = (a: number, b: number): boolean => {
    for (let at = 0; at < width; at++) if (cellOf(a, at) !== cellOf(b, at)) return false;
    return true;
  };
  const table = new Int32Array(2 ** Math.ceil(Math.log2(count * 1.5 + 2))).fill(-1);
  const firsts = new Uint32Array(count);
  for (let vertex = 0; vertex < count; vertex++) {
    let hash = 0;
    for (let at = 0; at < width; at++) {
      hash = Math.imul(hash ^ cellOf(vertex, at), 0x5bd1e995);
      hash ^= hash >>> 15;
    }
    let slot = hash & (table.length - 1);
    while (table[slot]! >= 0 && !isSame(table[slot]!, vertex)) slot = (slot + 1) & (table.length - 1);
    if (table[slot]! < 0) table[slot] = vertex;
    firsts[vertex] = table[slot]!;
  }
  return firsts;
}

/** Calls `join` for triangles that share a point, or for islands an edge: theirs often meet in a corner of the texture. */
function forNeighbours(shape: Shape, by: By, join: (a: number, b: number) => void): void {
  const { indices } = shape;
  const firsts = weld(shape, by);
  const startOf = (corner: number): number => firsts[indices[corner]!]!;
  const endOf = by === 'pieces' ? startOf : (corner: number) => startOf(corner % 3 === 2 ? corner - 2 : corner + 1);
  const lowOf = (corner: number): number => Math.min(startOf(corner), endOf(corner));
  // For each vertex, a linked list of the edges whose lower end it is.
  const heads = new Int32Array(firsts.length).fill(-1);
  const nexts = new Int32Array(indices.length);
  for (let corner = 0; corner < indices.length; corner++) {
    nexts[corner] = heads[lowOf(corner)]!;
    heads[lowOf(corner)] = corner;
  }
  const lastTo = new Int32Array(firsts.length).fill(-1);
  for (let low = 0; low < heads.length; low++) {
    for (let corner = heads[low]!; corner >= 0; corner = nexts[corner]!) {
      const high = Math.max(startOf(corner), endOf(corner));
      const other = lastTo[high]!;
      if (other >= 0 && lowOf(other) === low) join(Math.floor(other / 3), Math.floor(corner / 3));
      lastTo[high] = corner;
    }
  }
}

/** The triangles of each piece, by union-find. */
function connect(shape: Shape, by: By): Uint32Array[] {
  const triangles = new Uint32Array(shape.indices.length / 3);
  const parents = triangles.map((_, triangle) => triangle);
  function rootOf(triangle: number): number {
    while (parents[triangle] !== triangle) triangle = parents[triangle] = parents[parents[triangle]!]!;
    return triangle;
  }
  forNeighbours(shape, by, (a, b) => (parents[rootOf(a)] = rootOf(b)));

  const places = new Uint32Array(triangles.length);
  for (let triangle = 0; triangle < triangles.length; triangle++) places[rootOf(triangle)]!++;
  const groups: Uint32Array[] = [];
  let start = 0;
  places.forEach((size, root) => {
    if (size) groups.push(triangles.subarray(start, start + size));
    places[root] = start;
    start += size;
  });
  for (let triangle = 0; triangle < triangles.length; triangle++) triangles[places[rootOf(triangle)]!++] = triangle;
  return groups;
}

export function areaOf({ indices, positions }: Shape, triangle: number): number {
  const a = indices[triangle * 3]! * 3;
  const b = indices[triangle * 3 + 1]! * 3;
  const c = indices[triangle * 3 + 2]! * 3;
  let squares = 0;
  for (let u = 0; u < 3; u++) {
    const v = (u + 1) % 3;
    squares +=
      ((positions[b + u]! - positions[a + u]!) * (positions[c + v]! - positions[a + v]!) -
        (positions[b + v]! - positions[a + v]!) * (positions[c + u]! - positions[a + u]!)) **
      2;
  }
  return Math.sqrt(squares) / 2;
}

/** One coordinate of a triangle's centre. */
export const centreOf = ({ indices, positions }: Shape, triangle: number, axis: number): number =>
  (positions[indices[triangle * 3]! * 3 + axis]! +
    positions[indices[triangle * 3 + 1]! * 3 + axis]! +
    positions[indices[triangle * 3 + 2]! * 3 + axis]!) /
  3;

function measure(shape: Shape, triangles: Uint32Array): Piece {
  const box = [Infinity, Infinity, Infinity, -Infinity, -Infinity, -Infinity];
  const moments = [0, 0, 0];
  let area = 0;
  for (const triangle of triangles) {
    const own = areaOf(shape, triangle);
    area += own;
    for (let axis = 0; axis < 3; axis++) {
      moments[axis]! += own * centreOf(shape, triangle, axis);
      for (let corner = 0; corner < 3; corner++) {
        const value = shape.positions[shape.indices[triangle * 3 + corner]! * 3 + axis]!;
        box[axis] = Math.min(box[axis]!, value);
        box[axis + 3] = Math.max(box[axis + 3]!, value);
      }
    }
  }
  const middle = moments.map((moment, axis) => (area ? moment / area : (box[axis]! + box[axis + 3]!) / 2));
  return { triangles, area, middle: middle as Piece['middle'], box };
}

export function findPieces(shape: Shape, by: By): Pieces {
  // Equal feet differ in area only by rounding, which must not decide their order.
  const list = connect(shape, by)
    .map((triangles) => measure(shape, triangles))
    .map((piece) => ({ piece, size: Number(piece.area.toPrecision(3)) }))
    .toSorted((a, b) => b.size - a.size || a.piece.triangles[0]! - b.piece.triangles[0]!)
    .map(({ piece }) => piece);
  const ofTriangle = new Uint32Array(shape.indices.length / 3);
  list.forEach(({ triangles }, at) => triangles.forEach((triangle) => (ofTriangle[triangle] = at)));
  return { shape, list, ofTriangle };
}
