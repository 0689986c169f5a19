// What a picture shows along each of its sides, row by row from the outside in.
import { clamp, type Rgb } from '../../../pipeline/images/colour';
import type { Pixels } from '../../../pipeline/images/pixels';

/** In pixels from the top, the right, the bottom and the left. */
export type Insets = [number, number, number, number];
export const NO_INSETS: Insets = [0, 0, 0, 0];

export const eachSide = <T>(of: (side: number) => T): [T, T, T, T] => [of(0), of(1), of(2), of(3)];

export const apart = (a: Rgb, b: Rgb): number =>
  Math.max(Math.abs(a[0] - b[0]), Math.abs(a[1] - b[1]), Math.abs(a[2] - b[2]));
export const tintOf = (colour: Rgb): number => Math.max(...colour) - Math.min(...colour);
export const lightOf = ([red, green, blue]: Rgb): number => (red + green + blue) / 3;

export const medianOf = (values: ArrayLike<number>): number =>
  Float32Array.from(values).toSorted()[values.length >> 1]!;
export const middleColour = (colours: Rgb[]): Rgb =>
  [0, 1, 2].map((channel) => medianOf(colours.map((colour) => colour[channel]!))) as Rgb;
export const shareOf = <T>(values: T[], test: (value: T, at: number) => boolean): number =>
  values.filter(test).length / values.length;

/** Beyond the picture, that of its nearest pixel. What is transparent is white. */
export function colourAt({ data, width, height }: Pixels, [x, y]: [number, number]): Rgb {
  const at = (Math.floor(clamp(y, 0, height - 1)) * width + Math.floor(clamp(x, 0, width - 1))) * 4;
  return data[at + 3]! < 128 ? [255, 255, 255] : [data[at]!, data[at + 1]!, data[at + 2]!];
}

export const sizeWithin = ({ width, height }: Pixels, [top, right, bottom, left]: Insets): [number, number] => [
  width - left - right,
  height - top - bottom,
];

/** The colours along a side, `depth` pixels in, between its neighbours' `ends`. */
export function rowOf({ data, width, height }: Pixels, side: number, depth: number, ends: Insets, count = 96): Rgb[] {
  const isLevel = side % 2 === 0;
  const from = ends[isLevel ? 3 : 0];
  const to = isLevel ? width - ends[1] : height - ends[2];
  const last = (isLevel ? height : width) - 1;
  const inside = Math.max(0, Math.min(last, Math.round(depth)));
  const line = side === 0 || side === 3 ? inside : last - inside;
  return Array.from({ length: count }, (_, step): Rgb => {
    const along = Math.floor(from + ((to - from) * (step + 0.5)) / count);
    const at = (isLevel ? line * width + along : along * width + line) * 4;
    return [data[at]!, data[at + 1]!, data[at + 2]!];
  });
}

/** The share of a row at which the colour changes, from `before` to `after`. */
export const stepShare = (before: Rgb[], after: Rgb[], least: number): number =>
  shareOf(before, (colour, at) => apart(colour, after[at]!) >= least);

export function cropped(pixels: Pixels, insets: Insets): Pixels {
  if (!insets.some(Boolean)) return pixels;
  const [width, height] = sizeWithin(pixels, insets);
  const data = new Uint8Array(width * height * 4);
  for (let y = 0; y < height; y++) {
    const start = ((y + insets[0]) * pixels.width + insets[3]) * 4;
    data.set(pixels.data.subarray(start, start + width * 4), y * width * 4);
  }
  return { data, width, height };
}
