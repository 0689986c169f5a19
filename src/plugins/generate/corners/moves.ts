// The changes that a person makes to corners.
import type { Corners } from '../contract/corners';

export type Point = Corners[number];

/** Corners at this share from each edge of the photo. */
export const inset = (by: number): Corners => [
  [by, by],
  [1 - by, by],
  [1 - by, 1 - by],
  [by, 1 - by],
];

/** Four places are finer than a pixel of the texture. */
const toShare = (value: number): number => Number(Math.min(1, Math.max(0, value)).toFixed(4));

/** Moves one corner, and keeps it within the photo. */
export const moved = (corners: Corners, at: number, [x, y]: Point): Corners =>
  corners.with(at, [toShare(x), toShare(y)]) as Corners;

/** Turns the result clockwise. At 90 degrees, the left side becomes the top. */
export const turned = (corners: Corners, degrees: number): Corners =>
  corners.map((_, at) => corners.at(at - degrees / 90)) as Corners;
