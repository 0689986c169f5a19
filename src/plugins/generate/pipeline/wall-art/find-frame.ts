// Finds the frame and the mat in a picture that is cut out of its photo.
import type { Rgb } from '../../../../pipeline/images/colour';
import type { Pixels } from '../../../../pipeline/images/pixels';
import {
  apart,
  eachSide,
  lightOf,
  medianOf,
  middleColour,
  rowOf,
  shareOf,
  sizeWithin,
  stepShare,
  tintOf,
  type Insets,
} from '../profiles';

export interface FoundFrame {
  /** The moulding's inner edge. */
  opening: Insets;
  mat?: { colour: Rgb; window: Insets };
}

/** A moulding's width, as a share of the picture's shorter side. A printed keyline is thinner. */
const MOULDING = { least: 0.01, most: 0.15, mostIfPale: 0.08 };
/** The same for a mat. */
const MAT = { least: 0.025, most: 0.36 };
/** In levels of 255. */
const EDGE = 7;
const PLAIN = 14;

const isPale = (colour: Rgb): boolean => lightOf(colour) > 195 && tintOf(colour) < 40;
/** Black, grey, silver, gold or wood. */
const isUsualForFrames = (colour: Rgb): boolean =>
  tintOf(colour) < 28 || (colour[0] >= colour[1] && colour[1] >= colour[2] && colour[1] > colour[0] * 0.42);

/** In pixels: how far an edge is blurred. */
const blurOf = ({ width, height }: Pixels): number => Math.max(1, Math.round(Math.min(width, height) / 400));

/** The depths at which a straight edge runs all along a side. */
function edgesOf(pixels: Pixels, side: number, least: number, most: number): number[] {
  const blur = blurOf(pixels);
  const ends = eachSide(() => most);
  const rows = Array.from({ length: most + 2 * blur + 2 }, (_, depth) => rowOf(pixels, side, depth, ends));
  const steps = rows.slice(0, most + 2).map((_, depth) => {
    const before = rows[Math.max(0, depth - blur - 1)]!;
    const after = rows[depth + blur]!;
    if (stepShare(before, after, EDGE) < 0.7) return 0;
    // Any two rows of a busy picture differ, but not all in one way.
    const usual = middleColour(before);
    const change = apart(usual, middleColour(after));
    const spread = medianOf(before.map((colour) => apart(colour, usual)));
    const rise = medianOf(before.map((colour, at) => apart(colour, after[at]!)));
    return rise > spread * 1.2 && (change >= EDGE || rise > spread * 4) ? rise : 0;
  });
  const steepest = (depth: number, reach: number): number =>
    Math.max(...steps.slice(Math.max(0, depth - reach), depth + reach + 1));
  // JPEG leaves faint ripples beside a strong edge.
  const isCrest = (depth: number): boolean =>
    steps[depth] === steepest(depth, blur) && steps[depth]! > steepest(depth, 8) / 3;
  return [...steps.keys()].filter((depth) => depth >= least && depth <= most && isCrest(depth));
}

/** The edges that run all round at one depth, from the outside in. */
function ringsOf(pixels: Pixels): Insets[] {
  const shorter = Math.min(pixels.width, pixels.height);
  const least = Math.max(3, MOULDING.least * shorter);
  const edges = eachSide((side) => edgesOf(pixels, side, least, Math.floor(MOULDING.most * shorter)));
  const rings: Insets[] = [];
  for (const depth of edges.flat().toSorted((a, b) => a - b)) {
    const off = (other: number): number => Math.abs(other - depth);
    const slack = 1 + blurOf(pixels) + depth * 0.15;
    const near = edges.map(
      (each) => each.filter((other) => off(other) <= slack).toSorted((a, b) => off(a) - off(b))[0],
    );
    // A dark picture may run into a dark frame on one side.
    if (near.filter(Boolean).length >= 3) rings.push(eachSide((side) => near[side] ?? depth));
  }
  return rings;
}

/** The colour of the band outside a ring, if that is one material all round. */
function mouldingOf(pixels: Pixels, ring: Insets): Rgb | undefined {
  const stretches = [0, 1, 2, 3].flatMap((side) => {
    const rows = [0.25, 0.4, 0.55, 0.7].map((share) => rowOf(pixels, side, ring[side]! * share, ring));
    return [0, 1, 2, 3].map((part) => middleColour(rows.flatMap((row) => row.slice(part * 24, part * 24 + 24))));
  });
  const colour = middleColour(stretches);
  return shareOf(stretches, (each) => apart(each, colour) <= 45) >= 0.85 ? colour : undefined;
}

/** A plain band within the opening, up to a picture with straight edges. With a caption, it is the print's margin. */
function matOf(pixels: Pixels, opening: Insets): FoundFrame['mat'] {
  const shorter = Math.min(pixels.width, pixels.height);
  const blur = blurOf(pixels);
  const start = opening.map((depth) => depth + Math.max(3, Math.round(MAT.least * shorter))) as Insets;
  const firsts = eachSide((side) => rowOf(pixels, side, start[side]!, start, 256));
  const colour = middleColour(firsts.flat());
  if (firsts.some((row) => shareOf(row, (each) => apart(each, colour) <= 2.5 * PLAIN) < 0.97)) return undefined;
  const window = eachSide((side) => {
    const limit = Math.min(
      MAT.most * Math.max(pixels.width, pixels.height),
      (side % 2 ? pixels.width : pixels.height) * 0.42,
    );
    let before = firsts[side]!;
    for (let depth = start[side]!; depth < limit; depth++) {
      const row = rowOf(pixels, side, depth, start, 256);
      if (stepShare(before, row, 2 * PLAIN) > 0.02 || stepShare(before, row, PLAIN) > 0.5) return depth;
      if (depth % 4 === 0) before = rowOf(pixels, side, depth - 2, start, 256);
    }
    return 0;
  });
  if (!window.every(Boolean)) return undefined;
  const within = window.map((depth) => depth + 2 * blur + 2) as Insets;
  const isStraight = (side: number): boolean =>
    shareOf(rowOf(pixels, side, within[side]!, within), (each) => apart(each, colour) >= PLAIN) >= 0.8;
  const [width, height] = sizeWithin(pixels, window);
  const isWindow = eachSide(isStraight).every(Boolean) && width * height > 0.12 * pixels.width * pixels.height;
  return isWindow ? { colour, window } : undefined;
}

/** Whether paper or a mat lies all round within a ring. */
function hasPaperWithin(pixels: Pixels, ring: Insets): boolean {
  const within = ring.map((depth) => depth + Math.max(3, 0.015 * Math.min(pixels.width, pixels.height))) as Insets;
  return eachSide((side) => shareOf(rowOf(pixels, side, within[side]!, within), isPale)).every((share) => share > 0.9);
}

/** `isObject` says that the picture was cut out of a background, so that a thin white rim is more than a margin. */
export function findFrame(pixels: Pixels, isObject: boolean): FoundFrame | undefined {
  const shorter = Math.min(pixels.width, pixels.height);
  const rings = ringsOf(pixels);
  // A moulding has ridges of its own, and ends at the paper or at the last of them.
  const papered = rings.find((ring) => hasPaperWithin(pixels, ring));
  const outer = rings[0] && mouldingOf(pixels, rings[0]);
  if (!outer) return undefined;
  const isSame = (ring: Insets): boolean => {
    const colour = mouldingOf(pixels, ring);
    return colour !== undefined && isPale(colour) === isPale(outer);
  };
  const first = papered ?? rings.findLast(isSame)!;
  const opening = rings.findLast((ring) => medianOf(ring) <= medianOf(first) + 0.006 * shorter)!;
  const colour = mouldingOf(pixels, opening);
  if (!colour) return undefined;
  const mat = matOf(pixels, opening);
  const isFrame = isPale(colour)
    ? medianOf(opening) <= MOULDING.mostIfPale * shorter &&
      (papered ? isObject || mat : isObject && medianOf(opening) < 0.05 * shorter)
    : papered || isObject || isUsualForFrames(colour);
  return isFrame ? { opening, mat } : undefined;
}
