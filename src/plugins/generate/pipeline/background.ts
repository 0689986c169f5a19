// Separates a product from a plain or transparent background.
import type { Rgb } from '../../../pipeline/images/colour';
import type { Pixels } from '../../../pipeline/images/pixels';
import { median, quantile } from './statistics';

/** One byte a pixel: 1 where the product is. */
export type Mask = Pixels;

export interface Separated {
  mask: Mask;
  /** Absent for a transparent background. */
  colour?: Rgb;
}

/** A soft shadow in the alpha channel stays under this. */
const SOLID_ALPHA = 200;
const LEAST_CLEAR_SHARE = 0.005;
/** How far a pixel may differ from the background's colour, in levels of 255. */
const TOLERANCE = 7;
/** Corners with more noise than this are not a plain background. */
const MOST_NOISE = 3.5;
/** The largest change of brightness between neighbouring pixels that counts as uneven light. */
const LIGHT_STEP = 2;
/** The largest that counts as a shadow. */
const SHADOW_STEP = 14;
const MOST_UNEVEN = 48;
/** As a share of the photo's longer side. */
const SHADOW_REACH = 0.03;
const MOST_TINT = 6;
/** JPEG leaves ripples beside an edge: this many pixels wide, this strong and this far off in hue. */
const RIPPLES = { reach: 6, strength: 60, tint: 22 };

export const medianColour = ({ data }: Pixels, places: number[]): Rgb =>
  [0, 1, 2].map((channel) => median(places.map((at) => data[at * 4 + channel]!))) as Rgb;

/** Flood-fills with `label` from `seeds`, through pixels that `passes` accepts, up to `reach` steps. Returns those filled. */
export function flood(
  { data, width, height }: Mask,
  seeds: number[],
  label: number,
  passes: (to: number, from: number) => boolean,
  reach = Infinity,
): number[] {
  const reached = [...seeds];
  const visit = (to: number, from: number): void => {
    if (data[to] !== 1 || !passes(to, from)) return;
    data[to] = label;
    reached.push(to);
  };
  for (const seed of seeds) data[seed] = label;
  for (let next = 0, steps = 0; next < reached.length && steps < reach; steps++) {
    for (const end = reached.length; next < end; next++) {
      const at = reached[next]!;
      if (at % width) visit(at - 1, at);
      if ((at + 1) % width) visit(at + 1, at);
      if (at >= width) visit(at - width, at);
      if (at < width * (height - 1)) visit(at + width, at);
    }
  }
  return reached;
}

function cornerPatches({ width, height }: Pixels): number[][] {
  const side = 3;
  return [0, width - side, (height - side) * width, (height - side + 1) * width - side].map((start) =>
    Array.from({ length: side * side }, (_, at) => start + (at % side) + Math.floor(at / side) * width),
  );
}

function rimOf({ width, height }: Pixels): number[] {
  const along = (count: number, start: number, step: number): number[] =>
    Array.from({ length: count }, (_, at) => start + at * step);
  return [
    along(width, 0, 1),
    along(width, (height - 1) * width, 1),
    along(height, 0, width),
    along(height, width - 1, width),
  ].flat();
}

/** How a pixel, given by its index, compares with a background's colour. */
export interface BackgroundTests {
  /** The largest difference in any channel. */
  distance(at: number): number;
  brightness(at: number): number;
  /** Its brightness over the background's. */
  light(at: number): number;
  /** Its distance from the background in that light. A shadow has none. */
  tint(at: number): number;
}

export function backgroundTests({ data }: Pixels, [red, green, blue]: Rgb): BackgroundTests {
  const from = (at: number, light: number): number =>
    Math.max(
      Math.abs(data[at * 4]! - red * light),
      Math.abs(data[at * 4 + 1]! - green * light),
      Math.abs(data[at * 4 + 2]! - blue * light),
    );
  const brightness = (at: number): number => (data[at * 4]! + data[at * 4 + 1]! + data[at * 4 + 2]!) / 3;
  const light = (at: number): number => (brightness(at) + 1) / ((red + green + blue) / 3 + 1);
  return { distance: (at) => from(at, 1), brightness, light, tint: (at) => from(at, light(at)) };
}

function byColour(pixels: Pixels, mask: Mask): Rgb | undefined {
  const { width, height } = pixels;
  const patches = cornerPatches(pixels);
  const colour = medianColour(pixels, patches.flat());
  const { distance, brightness, light, tint } = backgroundTests(pixels, colour);
  /** Whether a pixel has the background's colour, at any brightness. */
  const sameHue = (at: number, most = MOST_TINT): boolean => tint(at) <= most;

  const noise = median(
    patches.flatMap((patch) => patch.map(backgroundTests(pixels, medianColour(pixels, patch)).distance)),
  );
  const mayBeLit = (at: number): boolean => distance(at) <= MOST_UNEVEN && sameHue(at);
  if (noise > MOST_NOISE || patches.filter((patch) => mayBeLit(patch[4]!)).length < 3) return undefined;

  const isPlain = (at: number): boolean => distance(at) <= TOLERANCE + 2 * noise;
  const plain = flood(
    mask,
    rimOf(pixels).filter(isPlain),
    0,
    (to, before) => isPlain(to) || (Math.abs(brightness(to) - brightness(before)) <= LIGHT_STEP && mayBeLit(to)),
  );
  const darkens = (to: number, before: number): boolean => {
    const step = brightness(before) - brightness(to);
    return step > 0.5 && step <= SHADOW_STEP && sameHue(to);
  };
  const outside = flood(mask, plain, 0, darkens, SHADOW_REACH * Math.max(width, height));

  // Also remove JPEG ripples and what is left of a shadow, unless the product's own edge looks like them.
  const trial = { ...mask, data: mask.data.slice() };
  const near = flood(trial, outside, 0, () => true, RIPPLES.reach);
  const rim = flood(trial, near, 0, () => true, RIPPLES.reach).slice(near.length);
  const contrast = quantile(rim.map(distance), 0.2);
  const isShade = (at: number): boolean => Math.abs(light(at) - 1) < 0.5 && sameHue(at, RIPPLES.tint);
  const shadeGoes = rim.filter(isShade).length < rim.length / 5;
  const faint = Math.min(RIPPLES.strength, contrast * 0.4);
  flood(mask, outside, 0, (at) => distance(at) <= faint || (shadeGoes && isShade(at)), RIPPLES.reach);
  return colour;
}

/** Undefined when the photo's corners show no background. */
export function separate(pixels: Pixels): Separated | undefined {
  const { data, width, height } = pixels;
  const mask = { data: new Uint8Array(width * height), width, height };
  let clear = 0;
  for (let at = 0; at < mask.data.length; at++) {
    if (data[at * 4 + 3]! >= SOLID_ALPHA) mask.data[at] = 1;
    else clear++;
  }
  if (clear > mask.data.length * LEAST_CLEAR_SHARE) return { mask };
  const colour = byColour(pixels, mask);
  return colour && { mask, colour };
}
