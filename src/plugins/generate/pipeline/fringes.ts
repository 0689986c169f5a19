// Finds the fringes and tassels beside a rug's body, and cuts them out.
import type { Rgb } from '../../../pipeline/images/colour';
import type { Pixels } from '../../../pipeline/images/pixels';
import { backgroundTests, flood, medianColour, type BackgroundTests } from './background';
import type { Point } from './polygon';
import { grown, SIDES, stripOf, type Body } from './sides';
import { median, quantile, range } from './statistics';

export interface Fringe {
  side: number;
  /** From the body to its tips, in the photo's pixels. */
  reach: number;
  /** Where it starts and ends along its side. It runs past the corners if the next side has a fringe too. */
  along: Point;
  /** With its tips on top, and transparent between its strands. */
  pixels: Pixels;
}

export interface Fringed {
  body: Body;
  fringes: Fringe[];
  /** Whether strands and background are so alike that some may be lost. */
  faint: boolean;
}

/** A row of a strip. */
interface Line {
  /** The share that is not clear background. */
  cover: number;
  /** Whether it crosses separate strands. */
  ragged: boolean;
  /** Whether it crosses strands, which may have shadows between them. */
  stringy: boolean;
  /** How much the next row differs. */
  step: number;
}

/** Strips are sampled as from a photo of at most this side. */
const STRIP_SIDE = 1280;
/** As shares of the body's shorter side. */
const REACH = { least: 0.012, most: 0.25, shadow: 0.025 };
/** JPEG ripples beside an edge are no deeper than this. */
const LEAST_ROWS = 5;
/** In levels of 255. */
const CLEAR = 5;
const SHADE_TINT = 8;
const DYED_TINT = 11;
const SHADOW_STEP = 30;
const FAINT = 20;
/** No shadow beside a strand is darker than this share of the background. */
const DARKEST_SHADE = 0.3;
/** As a share of its side. Anything wider is a part of the rug. */
const WIDEST_TASSEL = 0.06;
/** Across strands, a picture changes this many times as fast as along them. */
const STREAKED = 1.4;

function linesOf(strip: Pixels, colour?: Rgb): Line[] {
  const { data, width, height } = strip;
  const tests = colour && backgroundTests(strip, colour);
  const apart = (a: number, b: number): number =>
    Math.max(
      Math.abs(data[a * 4]! - data[b * 4]!),
      Math.abs(data[a * 4 + 1]! - data[b * 4 + 1]!),
      Math.abs(data[a * 4 + 2]! - data[b * 4 + 2]!),
      Math.abs(data[a * 4 + 3]! - data[b * 4 + 3]!),
    );
  return range(0, height - 1).map((row) => {
    let covered = 0;
    let open = 0;
    let strands = 0;
    let sideways = 0;
    let inwards = 0;
    let wasClear = true;
    for (let at = row * width; at < (row + 1) * width - 1; at++) {
      const clear = tests ? tests.distance(at) <= CLEAR : !data[at * 4 + 3];
      if (clear || (tests && tests.tint(at) <= SHADE_TINT && tests.light(at) > DARKEST_SHADE)) open++;
      if (!clear) covered++;
      if (wasClear && !clear) strands++;
      wasClear = clear;
      sideways += apart(at, at + 1);
      inwards += apart(at, at + width);
    }
    const cover = covered / width;
    const ragged = strands > 1 && cover < 0.85 && cover / strands < WIDEST_TASSEL && sideways > inwards * 0.7;
    const streaked = open > width * 0.08 && sideways > Math.max(width, inwards * STREAKED);
    return {
      cover,
      ragged: ragged && cover > 0.01,
      stringy: (ragged && cover > 0.01) || streaked,
      step: inwards / width,
    };
  });
}

/** The rows in which the stringy ones outnumber the others most. */
function mostStringy(lines: Line[]): { from: number; to: number; score: number } {
  let best = { from: 0, to: 0, score: 0 };
  let from = 0;
  let score = 0;
  lines.forEach(({ stringy }, row) => {
    if (score <= 0) [from, score] = [row, 0];
    score += stringy ? 1 : -1;
    if (score > best.score) best = { from, to: row + 1, score };
  });
  return best;
}

/** The rows of a fringe's tips and of the body's edge. `shorter` is the body's shorter side, in rows. */
function fringeRows(lines: Line[], shorter: number): { tips: number; root: number; ragged: boolean } | undefined {
  // Strands start at the outside. Streaks further in are a pattern.
  const outermost = lines.findIndex(({ cover }) => cover > 0.9);
  const solid = lines.findIndex((_, row) => {
    const ahead = lines.slice(row, row + Math.max(LEAST_ROWS, Math.round(shorter * REACH.shadow)));
    return row >= outermost && ahead.every(({ cover, stringy }) => cover > 0.9 && !stringy);
  });
  const { from, to, score } = mostStringy(solid < 0 ? lines : lines.slice(0, solid));
  if (score < Math.max(LEAST_ROWS, shorter * REACH.least) || to > lines.length - LEAST_ROWS) return undefined;
  // Knots may lie between the strands and the body, whose edge is the first clear step after them.
  const near = range(to - 2, Math.min(lines.length, to + 3 + Math.round((to - from) / 2)));
  const steepest = Math.max(...near.map((row) => lines[row]!.step));
  const usual = median(lines.slice(from, to).map(({ step }) => step));
  const edge = near.find((row) => lines[row]!.step >= Math.max(steepest / 2, usual * 1.5));
  const root = edge === undefined ? to : edge + 1;
  // A caption or a logo does not touch the rug.
  if (median(lines.slice(root, root + LEAST_ROWS).map(({ cover }) => cover)) < 0.7) return undefined;
  const tips = lines.findLastIndex(({ cover }, row) => row < from && (cover < 0.004 || row < from - score / 2));
  return { tips: Math.max(0, tips), root, ragged: lines.slice(from, to).filter((line) => line.ragged).length > 1 };
}

/** Marks the background and the shadows on it with 0. */
function strandsOf(strip: Pixels, { distance, light, tint }: BackgroundTests): { kept: Uint8Array; faint: boolean } {
  const places = range(0, strip.width * strip.height);
  const marked = places.filter((at) => distance(at) > CLEAR);
  const dye = quantile(marked.map(tint), 0.75);
  const isShade = (at: number): boolean => tint(at) < Math.min(dye / 2, 2 * DYED_TINT) && light(at) < 1.05;
  if (dye >= DYED_TINT)
    return { kept: Uint8Array.from(places, (at) => Number(!isShade(at) || light(at) < DARKEST_SHADE)), faint: false };

  // Strands have the background's hue. A shadow darkens gradually towards them, and their own edge does not.
  const mask = { ...strip, data: new Uint8Array(places.length).fill(1) };
  const clear = places.filter((at) => distance(at) <= CLEAR);
  flood(mask, clear, 0, (to, from) => {
    const step = distance(to) - distance(from);
    return light(to) < 1 && step > 1 && step <= SHADOW_STEP;
  });
  return { kept: mask.data, faint: median(marked.filter((at) => mask.data[at]).map(distance)) < FAINT };
}

/** Makes all but the strands transparent. It gets their colour, so that filtering draws no halo. */
function keepStrands(strip: Pixels, colour?: Rgb): boolean {
  const { data } = strip;
  const { kept, faint } = colour
    ? strandsOf(strip, backgroundTests(strip, colour))
    : { kept: data.filter((_, at) => at % 4 === 3), faint: false };
  const places = range(0, kept.length);
  const hidden = [
    ...medianColour(
      strip,
      places.filter((at) => kept[at]),
    ),
    0,
  ];
  for (const at of places) if (!kept[at]) data.set(hidden, at * 4);
  return faint;
}

/** `core` is roughly the body, but may hold dense fringes. `colour` is the background's, unless that is transparent. */
export function findFringes(photo: Pixels, core: Body, colour?: Rgb): Fringed | undefined {
  const step = Math.max(1, Math.max(photo.width, photo.height) / STRIP_SIDE);
  const shorter = Math.min(...core.size) / step;
  const depth = Math.round(shorter * REACH.most);
  const measure = (body: Body) =>
    SIDES.map((side) => {
      const strip = stripOf(photo, body, side, { out: [depth * step, -depth * step], step, background: colour });
      return fringeRows(linesOf(strip, colour), shorter);
    });
  const trimmed = (body: Body, rows: ReturnType<typeof measure>): Body =>
    grown(
      body,
      rows.map((found) => (found ? (depth - found.root) * step : 0)),
    );

  const first = measure(core);
  if (!first.some((found) => found?.ragged)) return undefined;
  // An arc is measured well only about the right centre.
  const start = core.round ? trimmed(core, first) : core;
  const rows = core.round ? measure(start) : first;
  const body = trimmed(start, rows);
  const reaches = rows.map((found) => (found ? (found.root - found.tips) * step : 0));
  const fringes = SIDES.filter((side) => reaches[side]).map((side): Fringe => {
    const reach = reaches[side]!;
    const past = (next: number): number => (body.round || side % 2 ? 0 : reaches[next % 4]! / body.size[0]);
    const along: Point = [-past(side + 3), 1 + past(side + 1)];
    return { side, reach, along, pixels: stripOf(photo, body, side, { out: [reach, 0], along, step, background: colour }) };
  });
  const faint = fringes.map(({ pixels }) => keepStrands(pixels, colour)).includes(true);
  return fringes.length ? { body, fringes, faint } : undefined;
}
