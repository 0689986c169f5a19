// The little matrix algebra that edits need. A matrix is 4x4 by columns, as in glTF.
import type { Vector } from './facts';

export type Matrix = readonly number[];
export const IDENTITY: Matrix = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];

export const vectorOf = (along: (axis: 0 | 1 | 2) => number): Vector => [along(0), along(1), along(2)];

export const transformPoint = (m: Matrix, [x, y, z]: readonly number[]): Vector =>
  vectorOf((row) => m[row]! * x! + m[4 + row]! * y! + m[8 + row]! * z! + m[12 + row]!);

/** Applies `b`, and then `a`. */
export const multiply = (a: Matrix, b: Matrix): Matrix =>
  IDENTITY.map((_, at) => [0, 1, 2, 3].reduce((sum, k) => sum + a[k * 4 + (at % 4)]! * b[at - (at % 4) + k]!, 0));

const cell = (m: Matrix, row: number, column: number): number => m[(column % 3) * 4 + (row % 3)]!;
const cofactor = (m: Matrix, row: number, column: number): number =>
  cell(m, row + 1, column + 1) * cell(m, row + 2, column + 2) -
  cell(m, row + 1, column + 2) * cell(m, row + 2, column + 1);
const determinant = (m: Matrix): number => [0, 1, 2].reduce((sum, row) => sum + m[row]! * cofactor(m, row, 0), 0);

/** How many times longer it makes things, on average. */
export const meanScale = (m: Matrix): number => Math.cbrt(Math.abs(determinant(m)));

export function invert(m: Matrix): Matrix {
  const linear = [0, 1, 2].flatMap((column) => [...vectorOf((row) => cofactor(m, column, row) / determinant(m)), 0]);
  const moved = transformPoint([...linear, 0, 0, 0, 1], m.slice(12));
  return [...linear, ...moved.map((value) => -value), 1];
}

function turn(axis: number, degrees: number): Matrix {
  // Rounded, so that a quarter turn is exact.
  const [cos, sin] = [Math.cos, Math.sin].map((of) => Number(of((degrees * Math.PI) / 180).toFixed(14))) as [
    number,
    number,
  ];
  const u = (axis + 1) % 3;
  const v = (axis + 2) % 3;
  return Object.assign([...IDENTITY], { [u * 5]: cos, [v * 5]: cos, [u * 4 + v]: sin, [v * 4 + u]: -sin });
}

/** Scales, turns about Z, X and Y in that order, and moves. Y is last, so that it always turns about the vertical. */
export function compose(translation: Vector, [aboutX, aboutY, aboutZ]: Vector, scale: Vector): Matrix {
  const turned = [turn(1, aboutY), turn(0, aboutX), turn(2, aboutZ)].reduce(multiply);
  return [...turned.slice(0, 12).map((value, at) => value * scale[at >> 2]!), ...translation, 1];
}
