// Reads a picture along a rug's sides.
import { clamp, type Rgb } from '../../../pipeline/images/colour';
import { wordsOf, type Pixels } from '../../../pipeline/images/pixels';
import { around, boxOf, rotated, type Box, type Point } from './polygon';
import { range } from './statistics';

/** A rug without its fringes. Its y runs downwards. */
export interface Body extends Box {
  round: boolean;
  /** Radians by which it lies askew. */
  lean?: number;
}

/** Clockwise from the top. A side of an ellipse is the quarter that faces that way. */
export const SIDES = [0, 1, 2, 3];

/** A point `along` a side, clockwise from 0 to 1, and so far `out` from it. */
export function placeOn({ centre, size, round, lean = 0 }: Body, side: number, along: number, out = 0): Point {
  const half = size[side % 2]! / 2;
  const deep = size[1 - (side % 2)]! / 2 + out;
  const angle = ((along - 0.5) * Math.PI) / 2;
  const onTop: Point = round
    ? [(half + out) * Math.sin(angle), -deep * Math.cos(angle)]
    : [(2 * along - 1) * half, -deep];
  const [x, y] = rotated([onTop], (side * Math.PI) / 2 + lean)[0]!;
  return [centre[0] + x, centre[1] + y];
}

const lengthOf = ({ size, round }: Body, side: number): number => size[side % 2]! * (round ? Math.PI / 4 : 1);

/** The body in whose box these points lie. */
export function bodyAround(points: Point[], lean: number, round: boolean): Body {
  const { centre, size } = boxOf(rotated(points, -lean));
  return { centre: rotated([centre], lean)[0]!, size, round, lean };
}

/** Moves each side outwards by its own distance. */
export function grown(body: Body, [top, right, bottom, left]: number[]): Body {
  const [x, y] = rotated([[(right! - left!) / 2, (bottom! - top!) / 2]], body.lean ?? 0)[0]!;
  return {
    ...body,
    centre: [body.centre[0] + x, body.centre[1] + y],
    size: [body.size[0] + left! + right!, body.size[1] + top! + bottom!],
  };
}

export const wordOf = ([red, green, blue]: Rgb): number => red | (green << 8) | (blue << 16) | (255 << 24);

export interface StripOptions {
  /** How far out its first and last rows lie. Negative is inside. */
  out: Point;
  along?: Point;
  /** The picture's pixels to one of the strip's. */
  step?: number;
  /** What lies beyond the picture. By default it is transparent. */
  background?: Rgb;
}

/** Unrolls a side, so that it runs from left to right with its outside on top. */
export function stripOf(pixels: Pixels, body: Body, side: number, options: StripOptions): Pixels {
  const { out, along = [0, 1], step = 1, background } = options;
  const width = Math.max(1, Math.round((lengthOf(body, side) * (along[1] - along[0])) / step));
  const height = Math.max(1, Math.round((out[0] - out[1]) / step));
  const source = wordsOf(pixels);
  const words = new Uint32Array(width * height).fill(background ? wordOf(background) : 0);
  for (let column = 0; column < width; column++) {
    const share = along[0] + ((column + 0.5) / width) * (along[1] - along[0]);
    const from = placeOn(body, side, share, out[0]);
    const to = placeOn(body, side, share, out[1]);
    for (let row = 0; row < height; row++) {
      const x = Math.floor(from[0] + ((to[0] - from[0]) * (row + 0.5)) / height);
      const y = Math.floor(from[1] + ((to[1] - from[1]) * (row + 0.5)) / height);
      if (x < 0 || y < 0 || x >= pixels.width || y >= pixels.height) continue;
      const word = source[y * pixels.width + x]!;
      if (word >>> 24 > 127) words[row * width + column] = word | (255 << 24);
    }
  }
  return { data: new Uint8Array(words.buffer), width, height };
}

const OUTLINE_SAMPLES = 400;

/** The indices of evenly spaced pixels along an outline. */
export function placesAlong({ width, height }: Pixels, outline: Point[]): number[] {
  const step = (2 * (width + height)) / OUTLINE_SAMPLES;
  return outline.flatMap(([x, y], at) => {
    const [toX, toY] = around(outline, at + 1);
    const count = Math.ceil(Math.hypot(toX - x, toY - y) / step);
    return Array.from({ length: count }, (_, part) => {
      const column = x + ((toX - x) * part) / count;
      const row = y + ((toY - y) * part) / count;
      return Math.floor(clamp(row, 0, height - 1)) * width + Math.floor(clamp(column, 0, width - 1));
    });
  });
}

/** A value for each pixel, row by row. */
export const byRow = ({ width, height }: Pixels, valueAt: (at: number) => number): number[][] =>
  range(0, height).map((row) => range(row * width, (row + 1) * width).map(valueAt));
