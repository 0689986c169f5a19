// Parts that stand elsewhere than the source has them.
import { z } from 'zod';
import { compose, IDENTITY, invert, multiply, transformPoint, vectorOf, type Matrix } from '../../contracts/affine';
import { heirsOf, vectorSchema, type Facts, type PartFacts, type Vector } from '../../contracts/facts';
import type { SourceChange } from '../../core';

export const MAX_MOVES = 1000;
/** A replacement's part takes a move over if its box is within this share of the model's diagonal of the old one. */
const SAME_PLACE = 0.02;

const factor = z.number().min(1e-6).max(1e6);

/** Scales, turns and then shifts some parts as one. It is in the source's space, so they follow the product. */
export const moveSchema = z.object({
  parts: z.array(z.int().min(0)).min(1),
  pivot: vectorSchema,
  /** From the source's axes to those of `rotation` and `scale`, which were the product's when the move was made. */
  axes: z.array(z.number()).length(16),
  offset: vectorSchema,
  rotation: vectorSchema,
  scale: z.tuple([factor, factor, factor]),
});
export type Move = z.infer<typeof moveSchema>;

const shiftBy = (offset: Vector): Matrix => [...IDENTITY.slice(0, 12), ...offset, 1];
export const withoutShift = (matrix: Matrix): Matrix => [...matrix.slice(0, 12), 0, 0, 0, 1];

function matrixOf({ pivot, axes, offset, rotation, scale }: Move): Matrix {
  return [
    shiftBy(vectorOf((axis) => pivot[axis] + offset[axis])),
    invert(axes),
    compose([0, 0, 0], rotation, scale),
    axes,
    shiftBy(vectorOf((axis) => -pivot[axis])),
  ].reduce(multiply);
}

/** What the moves, one after another, do to each part that they name. */
export function matricesOf(moves: readonly Move[] = []): Map<number, Matrix> {
  const matrices = new Map<number, Matrix>();
  for (const move of moves) {
    const matrix = matrixOf(move);
    for (const key of move.parts) matrices.set(key, multiply(matrix, matrices.get(key) ?? IDENTITY));
  }
  return matrices;
}

/** The bounding box of some parts, each transformed by its own matrix. */
export function boxOf(parts: readonly PartFacts[], placementOf: (part: PartFacts) => Matrix): Facts['bounds'] {
  const points = parts.flatMap((part) => {
    const { hull } = part;
    const placement = placementOf(part);
    return Array.from({ length: hull.length / 3 }, (_, at) =>
      transformPoint(placement, hull.slice(at * 3, at * 3 + 3)),
    );
  });
  return {
    min: vectorOf((axis) => points.reduce((least, point) => Math.min(least, point[axis]), Infinity)),
    max: vectorOf((axis) => points.reduce((most, point) => Math.max(most, point[axis]), -Infinity)),
  };
}

/** A move is kept for the parts that the new source has in the same place. Any other may have been corrected in it. */
export function carryMoves(moves: readonly Move[], { from, to, reconverted, movePoint, lose }: SourceChange): Move[] {
  const origin = movePoint([0, 0, 0]);
  const moveVector = (vector: Vector): Vector => vectorOf((axis) => movePoint(vector)[axis] - origin[axis]);
  const turn = [...moveVector([1, 0, 0]), 0, ...moveVector([0, 1, 0]), 0, ...moveVector([0, 0, 1]), 0, 0, 0, 0, 1];
  const isInPlace = (part: PartFacts, heirs: PartFacts[]): boolean => {
    const old = boxOf([part], () => IDENTITY);
    const now = boxOf(heirs, () => IDENTITY);
    const nowAt = [...now.min, ...now.max];
    const margin = Math.hypot(...from.size) * SAME_PLACE;
    return [...old.min, ...old.max].every((value, at) => Math.abs(value - nowAt[at]!) <= margin);
  };
  const heirs = new Map<number, number[]>();
  for (const part of from.parts.filter(({ key }) => moves.some(({ parts }) => parts.includes(key)))) {
    const found = heirsOf(part, from.parts, to.parts);
    const keys = found.map(({ key }) => key);
    if (found.length && (reconverted || isInPlace(part, found))) heirs.set(part.key, keys);
    else lose('details.lostMove', part.name || String(part.key + 1));
  }
  return moves
    .map((move) => ({
      ...move,
      parts: move.parts.flatMap((key) => heirs.get(key) ?? []),
      pivot: movePoint(move.pivot),
      axes: [...multiply(move.axes, invert(turn))],
      offset: moveVector(move.offset),
    }))
    .filter(({ parts }) => parts.length);
}
