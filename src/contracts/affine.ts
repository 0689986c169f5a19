// gl-matrix on plain arrays, which keep double precision and are JSON. A matrix is 4x4 by columns, as in glTF.
import { mat3, mat4, vec3 } from 'gl-matrix';
import type { Vector } from './facts';

export type Matrix = readonly number[];
export const IDENTITY: Matrix = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];

export const vectorOf = (along: (axis: 0 | 1 | 2) => number): Vector => [along(0), along(1), along(2)];

/** -0 and 0 are different bytes in a published file. */
const withoutNegativeZero = (m: Matrix): Matrix => m.map((value) => value + 0);

export const transformPoint = (m: Matrix, point: readonly number[]): Vector =>
  vec3.transformMat4([], point as Vector, m as number[]) as Vector;

/** Applies `b`, and then `a`. */
export const multiply = (a: Matrix, b: Matrix): Matrix =>
  withoutNegativeZero(mat4.multiply([], a as number[], b as number[]) as number[]);

/** How many times longer it makes things, on average. */
export const meanScale = (m: Matrix): number => Math.cbrt(Math.abs(mat3.determinant(mat3.fromMat4([], m as number[]))));

/** A matrix that has no inverse gives the identity. */
export const invert = (m: Matrix): Matrix => (mat4.invert([], m as number[]) as number[] | null) ?? IDENTITY;

function rotation(axis: number, degrees: number): Matrix {
  const radians = (degrees * Math.PI) / 180;
  // Rounded, unlike gl-matrix's, so that a quarter turn is exact.
  const cos = Number(Math.cos(radians).toFixed(14));
  const sin = Number(Math.sin(radians).toFixed(14));
  const u = (axis + 1) % 3;
  const v = (axis + 2) % 3;
  return Object.assign([...IDENTITY], { [u * 5]: cos, [v * 5]: cos, [u * 4 + v]: sin, [v * 4 + u]: -sin });
}

/** Scales, rotates about Z, X and Y in that order, and translates. Y is last, so that it is always about the vertical. */
export function compose(translation: Vector, [aboutX, aboutY, aboutZ]: Vector, scale: Vector): Matrix {
  const rotated = [rotation(1, aboutY), rotation(0, aboutX), rotation(2, aboutZ)].reduce(multiply);
  return [...rotated.slice(0, 12).map((value, at) => value * scale[at >> 2]!), ...translation, 1];
}
