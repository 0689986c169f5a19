// Which pieces a list of picks means.
import { vec3 } from 'gl-matrix';
import { invert, meanScale, transformPoint, vectorOf, type Matrix } from '../../../contracts/affine';
import type { Vector } from '../../../contracts/facts';
import { areaOf, centreOf, type Piece, type Pieces, type Shape } from './pieces';
import type { Pick } from './step';

/** Pieces, and the transform into the picks' space of each place where they are drawn. All instances are chosen alike. */
export interface PlacedPieces extends Pieces {
  frames: readonly Matrix[];
}

/** How far off the surface a point may be, as a share of the largest piece's diagonal. */
const REACH = 0.05;
/** How much a wrong middle counts, against the distance from the surface. */
const MIDDLE_WEIGHT = 0.25;
/** Pieces that fit equally well, to this share of the reach, lie on each other, as the two sides of a sheet do. */
const TIE = 1e-5;

// Scratch vectors, since a piece may have millions of triangles.
const CORNERS = Array.from({ length: 3 }, (): Vector => [0, 0, 0]);
const normal: Vector = [0, 0, 0];
const edge: Vector = [0, 0, 0];
const away: Vector = [0, 0, 0];
const across: Vector = [0, 0, 0];

function distanceToTriangle({ indices, positions }: Shape, triangle: number, point: Vector): number {
  for (let at = 0; at < 9; at++)
    CORNERS[Math.floor(at / 3)]![at % 3] = positions[indices[triangle * 3 + Math.floor(at / 3)]! * 3 + (at % 3)]!;
  const [a, b, c] = CORNERS as [Vector, Vector, Vector];
  vec3.normalize(normal, vec3.cross(normal, vec3.subtract(edge, b, a), vec3.subtract(away, c, a)));
  let isOver = vec3.squaredLength(normal) > 0;
  let nearest = Infinity;
  for (let side = 0; side < 3; side++) {
    vec3.subtract(edge, CORNERS[(side + 1) % 3]!, CORNERS[side]!);
    vec3.subtract(away, point, CORNERS[side]!);
    isOver &&= vec3.dot(vec3.cross(across, edge, away), normal) >= 0;
    const along = Math.min(1, Math.max(0, vec3.dot(away, edge) / vec3.squaredLength(edge) || 0));
    nearest = Math.min(nearest, vec3.length(vec3.scaleAndAdd(across, away, edge, -along)));
  }
  return isOver ? Math.abs(vec3.dot(away, normal)) : nearest;
}

const distanceToBox = ({ box }: Piece, point: Vector): number =>
  Math.hypot(...vectorOf((axis) => Math.max(box[axis]! - point[axis], 0, point[axis] - box[axis + 3]!)));

function pieceAt({ shape, list, frames }: PlacedPieces, point: Vector, middle?: Vector): number[] {
  const whole = list[0]?.box ?? [];
  const reach = Math.hypot(...vectorOf((axis) => whole[axis + 3]! - whole[axis]!)) * REACH;
  let best = { found: [] as number[], cost: Infinity };
  for (const frame of frames) {
    const toShape = invert(frame);
    const scale = meanScale(frame);
    const tie = reach * scale * TIE;
    const local = transformPoint(toShape, point);
    const localMiddle = middle && transformPoint(toShape, middle);
    const candidates = list
      .flatMap((piece, at) => (distanceToBox(piece, local) <= reach ? { piece, at } : []))
      .map(({ piece, at }) => {
        const misfit = localMiddle ? vec3.distance(localMiddle, piece.middle) * MIDDLE_WEIGHT : 0;
        return { piece, at, misfit, least: (distanceToBox(piece, local) + misfit) * scale };
      });
    for (const { piece, at, misfit, least } of candidates.toSorted((a, b) => a.least - b.least)) {
      if (least > best.cost + tie) break;
      const distance = piece.triangles.reduce<number>(
        (nearest, triangle) => Math.min(nearest, distanceToTriangle(shape, triangle, local)),
        Infinity,
      );
      const cost = (distance + misfit) * scale;
      if (distance > reach || cost > best.cost + tie) continue;
      if (localMiddle && cost >= best.cost - tie) best.found.push(at);
      else if (cost < best.cost) best = { found: [at], cost };
    }
  }
  return best.found;
}

/** More than half of a piece's surface is enough, since a foot's top is often hidden in the frame. */
function piecesWithin({ shape, list, frames }: PlacedPieces, planes: readonly number[][]): number[] {
  const volumes = frames.map((frame) =>
    planes.map((plane) =>
      [0, 4, 8, 12].map((column) => plane.reduce((sum, value, row) => sum + value * frame[column + row]!, 0)),
    ),
  );
  function holds(volume: number[][], { triangles }: Piece): boolean {
    let balance = 0;
    for (const triangle of triangles) {
      const x = centreOf(shape, triangle, 0);
      const y = centreOf(shape, triangle, 1);
      const z = centreOf(shape, triangle, 2);
      const isInside = volume.every((plane) => plane[0]! * x + plane[1]! * y + plane[2]! * z + plane[3]! >= 0);
      balance += (areaOf(shape, triangle) || Number.MIN_VALUE) * (isInside ? 1 : -1);
    }
    return balance > 0;
  }
  return list.flatMap((piece, at) => (volumes.some((volume) => holds(volume, piece)) ? at : []));
}

/** The indices of the pieces that are chosen after these picks, beginning with those that were chosen `before`. */
export function choose(pieces: PlacedPieces, picks: readonly Pick[], before: Iterable<number> = []): Set<number> {
  const chosen = new Set(before);
  for (const pick of picks)
    for (const at of 'planes' in pick ? piecesWithin(pieces, pick.planes) : pieceAt(pieces, pick.point, pick.middle))
      chosen[pick.remove ? 'delete' : 'add'](at);
  return chosen;
}

/** A pick that means this piece: the centre of its largest triangle, in its first instance. */
export function pickOf({ shape, list, frames }: PlacedPieces, at: number): { point: Vector; middle: Vector } {
  const { triangles, middle } = list[at]!;
  const largest = triangles.reduce((best, other) => (areaOf(shape, other) > areaOf(shape, best) ? other : best));
  const point = vectorOf((axis) => centreOf(shape, largest, axis));
  return { point: transformPoint(frames[0]!, point), middle: transformPoint(frames[0]!, middle) };
}
