// Finds the fringes and tassels beside a rug's body, and cuts them out.
import type { Rgb } from '../../../pipeline/images/colour';
import type { Pixels } from '../../../pipeline/images/pixels';
import { backgroundTests, medianColour, type BackgroundTests } from './background';
import type { Point } from './polygon';
import { byRow, grown, SIDES, stripOf, type Body } from './sides';
import { contrast, mean, median, quantile, range } from './statistics';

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
  /** Whether much of that is too strong for a ripple. */
  isBold: boolean;
  /** Whether it crosses strands with background or its shadow between them. */
  ragged: boolean;
  /** Whether it crosses strands of any kind, however dense. */
  stringy: boolean;
  /** How much the next row differs. */
  step: number;
}

/** Strips are sampled as from a photo of at most this side. */
const STRIP_SIDE = 1280;
/** As shares of the body's shorter side. */
const REACH = { least: 0.012, most: 0.25, shadow: 0.025 };
const LEAST_ROWS = 5;
/** JPEG ripples beside an edge look like faint strands, up to this strong and this deep. */
const RIPPLES = { levels: 36, rows: 9 };
/** In levels of 255. */
const CLEAR = 5;
const SHADE_TINT = 8;
const DYED_TINT = 11;
const STRONG = 130;
const FAINT = 18;
/** No shadow beside a strand is darker than this share of the background. */
const DARKEST_SHADE = 0.3;
/** Between the tips of strands, none is darker than this. */
const LIGHT_SHADE = 0.6;
/** With only shadow between them, fewer strands than this may be the stripes of a border. */
const LEAST_STRANDS = 30;
/** The share of a fringe's rows that show gaps. */
const LEAST_RAGGED = 0.08;
/** As a share of its side. Anything wider is a part of the rug. */
const WIDEST_TASSEL = 0.06;
/** Across strands, a picture changes this many times as fast as along them. */
const STREAKED = 1.4;
/** A row with less than this share of strands lies beyond the tips. */
const TIPS_COVER = 0.004;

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
    let bold = 0;
    let strands = 0;
    let sideways = 0;
    let inwards = 0;
    let wasClear = true;
    let turns = 0;
    let slope = 0;
    for (let at = row * width; at < (row + 1) * width - 1; at++) {
      const clear = tests ? tests.distance(at) <= CLEAR : !data[at * 4 + 3];
      if (clear || (tests && tests.tint(at) <= SHADE_TINT && tests.light(at) > LIGHT_SHADE)) open++;
      if (!clear) covered++;
      if (tests ? tests.distance(at) > RIPPLES.levels : !clear) bold++;
      if (wasClear && !clear) strands++;
      wasClear = clear;
      const rise = data[at * 4 + 6]! - data[at * 4 + 2]!;
      if (Math.abs(rise) > CLEAR && rise * slope <= 0) [turns, slope] = [turns + 1, rise];
      sideways += apart(at, at + 1);
      inwards += apart(at, at + width);
    }
    const cover = covered / width;
    const isSparse = strands > 1 && cover > 0.01 && cover < 0.85 && cover / strands < WIDEST_TASSEL;
    const streaked = sideways > Math.max(width, inwards * STREAKED);
    const isBold = bold > covered / 3;
    const ragged =
      (isSparse && sideways > inwards * (isBold ? STREAKED / 2 : STREAKED)) ||
      (streaked && open > width / 10 && turns > 2 * LEAST_STRANDS);
    return { cover, isBold, ragged, stringy: ragged || streaked, step: inwards / width };
  });
}

/** The rows in which those that count outnumber the others most. */
function longestRun(rows: boolean[]): { from: number; to: number; score: number } {
  let best = { from: 0, to: 0, score: 0 };
  let from = 0;
  let score = 0;
  rows.forEach((counts, row) => {
    if (score <= 0) [from, score] = [row, 0];
    score += counts ? 1 : -1;
    if (score > best.score) best = { from, to: row + 1, score };
  });
  return best;
}

/** The rows of a fringe's tips and of the body's edge. `shorter` is the body's shorter side, in rows. */
function fringeRows(lines: Line[], shorter: number): { tips: number; root: number } | undefined {
  // Strands start at the outside. Streaks behind a solid edge are a pattern.
  const depth = Math.max(LEAST_ROWS, Math.round(shorter * REACH.shadow));
  const solid = lines.findIndex((_, row) =>
    lines.slice(row, row + depth).every(({ cover, stringy }) => cover > 0.9 && !stringy),
  );
  const outer = solid < 0 ? lines : lines.slice(0, solid);
  // If the streaks go on into the rug, only the gaps tell where the fringe ends.
  const run = (['stringy', 'ragged'] as const)
    .map((kind) => longestRun(outer.map((line) => line[kind])))
    .find(({ from, to, score }) => {
      const ragged = lines.slice(from, to).filter((line) => line.ragged).length;
      const isFaint = lines.slice(from, to).filter((line) => line.isBold).length < (to - from) / 2;
      const isDeep = score >= Math.max(isFaint ? RIPPLES.rows : LEAST_ROWS, shorter * REACH.least);
      return isDeep && ragged >= Math.max(2, score * LEAST_RAGGED) && to <= lines.length - LEAST_ROWS;
    });
  if (!run) return undefined;
  const { from, to, score } = run;
  // Knots may lie between the strands and the body, whose edge is the first clear step after them.
  const near = range(to - 2, Math.min(lines.length, to + 3 + Math.round((to - from) / 2)));
  const steepest = Math.max(...near.map((row) => lines[row]!.step));
  const usual = median(lines.slice(from, to).map(({ step }) => step));
  const edge = near.find((row) => lines[row]!.step >= Math.max(steepest / 2, usual * 1.5));
  const root = edge === undefined ? to : edge + 1;
  // A caption or a logo does not touch the rug.
  if (median(lines.slice(root, root + LEAST_ROWS).map(({ cover }) => cover)) < 0.7) return undefined;
  const tips = lines.findLastIndex(({ cover }, row) => row < from && (cover < TIPS_COVER || row < from - score / 2));
  return { tips: Math.max(0, tips), root };
}

/** Which pixels are strands, and not the background or the shadows on it. */
function strandTest(strip: Pixels, { distance, brightness, light, tint }: BackgroundTests): (at: number) => boolean {
  const places = range(0, strip.width * strip.height);
  const marked = places.filter((at) => distance(at) > CLEAR);
  const dye = quantile(marked.map(tint), 0.75);
  const isLighter = (at: number): boolean => light(at) > 1 && distance(at) > 2 * CLEAR;
  if (dye >= DYED_TINT)
    return (at) => tint(at) >= Math.min(dye * 0.6, 2 * DYED_TINT) || isLighter(at) || light(at) < DARKEST_SHADE;

  // They have the background's hue, so their brightness must tell.
  const strongest = quantile(marked.map(distance), 0.9);
  if (strongest > STRONG) return (at) => distance(at) > strongest / 2;
  if (marked.filter(isLighter).length > marked.length / 5) return isLighter;
  // White on white: strands are the light streaks among their shadows, unless those are the background itself.
  const means = byRow(strip, brightness).map(mean);
  const relief = (at: number): number => brightness(at) - means[Math.floor(at / strip.width)]!;
  const areShaded = median(places.filter((at) => relief(at) > 1).map(distance)) > CLEAR;
  return areShaded ? (at) => relief(at) > 1 && distance(at) > CLEAR / 2 : (at) => distance(at) > CLEAR;
}

/** Makes all but the strands transparent, and returns their colour. The rest gets it too, or filtering draws a halo. */
function keepStrands(strip: Pixels, background?: Rgb): Rgb {
  const { data, width, height } = strip;
  const isStrand = background
    ? strandTest(strip, backgroundTests(strip, background))
    : (at: number) => data[at * 4 + 3]! > 0;
  const places = range(0, width * height);
  const kept = places.map(isStrand);
  const colour = medianColour(
    strip,
    places.filter((at) => kept[at]),
  );
  const hidden = [...colour, 0];
  for (const at of places) if (!kept[at]) data.set(hidden, at * 4);
  return colour;
}

/** Without the rows beyond the tips, where there was only shadow. */
function fromTips(strip: Pixels): Pixels {
  const { data, width, height } = strip;
  const alphas = byRow(strip, (at) => data[at * 4 + 3]! / 255).map(mean);
  const first = Math.max(0, alphas.findIndex((alpha) => alpha > TIPS_COVER) - 1);
  return { data: data.subarray(first * width * 4), width, height: height - first };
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
  if (!first.some(Boolean)) return undefined;
  // An arc is measured well only about the right centre.
  const start = core.round ? trimmed(core, first) : core;
  const rows = core.round ? measure(start) : first;
  const body = trimmed(start, rows);
  const reaches = rows.map((found) => (found ? (found.root - found.tips) * step : 0));
  const fringes = SIDES.filter((side) => reaches[side]).map((side) => {
    const past = (next: number): number => (body.round || side % 2 ? 0 : reaches[next % 4]! / body.size[0]);
    const along: Point = [-past(side + 3), 1 + past(side + 1)];
    const strip = stripOf(photo, body, side, { out: [reaches[side]!, 0], along, step, background: colour });
    const dye = keepStrands(strip, colour);
    const pixels = fromTips(strip);
    return { side, reach: pixels.height * step, along, pixels, dye };
  });
  const faint = colour !== undefined && fringes.some(({ dye }) => contrast(dye, colour) < FAINT);
  return fringes.length ? { body, fringes, faint } : undefined;
}
