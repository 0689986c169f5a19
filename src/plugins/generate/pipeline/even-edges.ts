// A hand-made rug is never quite a rectangle. This pulls its edges out to its box, so that no background shows there.
import { clamp, type Rgb } from '../../../pipeline/images/colour';
import type { Pixels } from '../../../pipeline/images/pixels';
import { backgroundTests } from './background';
import { SIDES, stripOf } from './sides';
import { median, range } from './statistics';

/** For each side, clockwise, how far the rug lies within its box at evenly spaced places. In pixels. */
export type Gaps = number[][];

const PLACES = 20;
/** As shares of the shorter side. A binding hides a smaller gap, and a larger one is a pale part of the design. */
const GAP = { least: 0.003, most: 0.05 };
/** In levels of 255. */
const CLEAR = 14;

/** Undefined if the edges are straight enough. `rim` is how much of the edge is mixed with the background. */
export function gapsOf(box: Pixels, rim: number, background?: Rgb): Gaps | undefined {
  const { width, height } = box;
  const shorter = Math.min(width, height);
  const gaps = SIDES.map((side) => {
    const strip = stripOf(box, { centre: [width / 2, height / 2], size: [width, height], round: false }, side, {
      out: [0, -shorter * GAP.most],
      background,
    });
    const distance = background && backgroundTests(strip, background).distance;
    const isRug = (at: number): boolean => (distance ? distance(at) > CLEAR : strip.data[at * 4 + 3]! > 0);
    const rows = range(0, strip.height);
    const depths = range(0, strip.width).map((column) => rows.findIndex((row) => isRug(row * strip.width + column)));
    const stretch = strip.width / PLACES;
    return range(0, PLACES).map((place) => {
      const depth = median(depths.slice(place * stretch, (place + 1) * stretch));
      return depth > 0 ? depth + rim : 0;
    });
  });
  return Math.max(...gaps.flat()) > rim + shorter * GAP.least ? gaps : undefined;
}

/** The gap at each of `count` pixels. It runs on straight into the corners. */
function spread(gaps: number[], count: number): number[] {
  return range(0, count).map((at) => {
    const place = ((at + 0.5) / count) * PLACES - 0.5;
    const before = clamp(Math.floor(place), 0, PLACES - 2);
    return Math.max(0, gaps[before]! + (gaps[before + 1]! - gaps[before]!) * (place - before));
  });
}

export function withEvenEdges({ data, width, height }: Pixels, gaps: Gaps): Pixels {
  const top = spread(gaps[0]!, width);
  const right = spread(gaps[1]!, height);
  const bottom = spread(gaps[2]!, width).toReversed();
  const left = spread(gaps[3]!, height).toReversed();
  const even = new Uint8Array(data.length).fill(255);
  for (let row = 0; row < height; row++) {
    for (let column = 0; column < width; column++) {
      const x = Math.min(width - 1.001, left[row]! + column * (1 - (left[row]! + right[row]!) / width));
      const y = Math.min(height - 1.001, top[column]! + row * (1 - (top[column]! + bottom[column]!) / height));
      const across = x - Math.floor(x);
      const down = y - Math.floor(y);
      for (let channel = 0; channel < 3; channel++) {
        const at = (Math.floor(y) * width + Math.floor(x)) * 4 + channel;
        const upper = data[at]! + (data[at + 4]! - data[at]!) * across;
        const lower = data[at + width * 4]! + (data[at + width * 4 + 4]! - data[at + width * 4]!) * across;
        even[(row * width + column) * 4 + channel] = upper + (lower - upper) * down + 0.5;
      }
    }
  }
  return { data: even, width, height };
}
