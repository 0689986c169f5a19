// Finds a picture that was shot straight on against a plain backdrop, and tells its shadow from it.
import type { Rgb } from '../../../../pipeline/images/colour';
import type { Pixels } from '../../../../pipeline/images/pixels';
import {
  apart,
  eachSide,
  lightOf,
  middleColour,
  NO_INSETS,
  rowOf,
  shareOf,
  sizeWithin,
  type Insets,
} from '../profiles';

/** In levels of 255: how far a plain backdrop varies. */
const PLAIN = 5;
const SHADOW = {
  /** As a share of the product's longer side. */
  reach: 0.06,
  /** The most that it darkens from row to row, in levels and as a share of all that it does. */
  step: 45,
  steepest: 0.46,
  /** The share of the light that it keeps. */
  darkest: 0.3,
  tint: 22,
};
/** In pixels. */
const RIPPLES = 16;

/** What lies at one side of the box, and for how many rows before the product starts. */
interface Edge {
  kind: 'shadow' | 'straight' | 'blank' | 'ragged';
  depth: number;
}

/** `rows` run inwards from the last row of the backdrop. A shadow is the backdrop's colour, and slowly darker. */
function edgeOf(rows: Rgb[][], backdrop: Rgb): Edge {
  const colours = rows.map(middleColour);
  const lights = colours.map(lightOf);
  const isShade = (at: number): boolean => {
    const darker = lights[at - 1]! - lights[at]!;
    const quickest = at < 3 ? Infinity : 2.5 * (lights[at - 2]! - lights[at - 1]!) + 2 * PLAIN;
    const dimmed = backdrop.map((value) => (value * lights[at]!) / lightOf(backdrop)) as Rgb;
    const isEven = shareOf(rows[at]!, (each) => Math.abs(lightOf(each) - lights[at]!) <= 2 * PLAIN) > 0.9;
    const isGentle =
      darker > -4 && darker < Math.min(SHADOW.step, quickest) && lights[at]! > SHADOW.darkest * lightOf(backdrop);
    return isEven && isGentle && apart(colours[at]!, dimmed) <= SHADOW.tint;
  };
  let end = 1;
  while (end < rows.length && isShade(end)) end++;
  // A grey frame or sky is as even as a shadow, but darkens at once and then no more.
  const span = Math.max(3, Math.round(rows.length / 8));
  const isLevel = (light: number, at: number): boolean =>
    at + span < end && light < lights[0]! - 2 * PLAIN && light - lights[at + span]! < 2;
  const level = lights.findIndex(isLevel);
  const depth = level < 0 ? end : level + 1;
  const steps = lights.slice(1, depth).map((light, at) => lights[at]! - light);
  const drop = lights[0]! - lights[depth - 1]!;
  if (drop > 2 * PLAIN && Math.max(...steps) < SHADOW.steepest * drop) return { kind: 'shadow', depth };
  const covered = rows.slice(1, 4).map((row) => shareOf(row, (each) => apart(each, backdrop) > PLAIN));
  if (Math.max(...covered) > 0.85) return { kind: 'straight', depth: 1 };
  return { kind: Math.max(...covered) ? 'ragged' : 'blank', depth: 0 };
}

/** The colour of a photo's rim, if that is plain. */
export function backdropOf(photo: Pixels): Rgb | undefined {
  const rim = eachSide((side) => rowOf(photo, side, 0, NO_INSETS)).flat();
  const colour = middleColour(rim);
  return shareOf(rim, (each) => apart(each, colour) > PLAIN) > 0.02 ? undefined : colour;
}

/** The box around all that differs from the backdrop, where that is a rectangle with no caption beside it. */
export function boxOnBackdrop(photo: Pixels, backdrop: Rgb): { box: Insets; hasShadow: boolean } | undefined {
  const differs = (colour: Rgb): boolean => apart(colour, backdrop) > PLAIN;
  const outer = eachSide((side) => {
    const limit = (side % 2 ? photo.width : photo.height) / 2;
    let depth = 0;
    while (depth < limit && !rowOf(photo, side, depth, NO_INSETS, 256).some(differs)) depth++;
    return depth;
  });
  const size = sizeWithin(photo, outer);
  if (Math.min(...size) < 16 || size[0] * size[1] < 0.04 * photo.width * photo.height) return undefined;

  const reach = Math.max(6, Math.round(SHADOW.reach * Math.max(...size)));
  const ends = eachSide((side) => outer[side]! + Math.min(reach, Math.min(...size) / 4));
  const edges = eachSide((side) => {
    const rows = Array.from({ length: reach }, (_, at) => rowOf(photo, side, outer[side]! + at - 1, ends));
    // JPEG leaves faint ripples before an edge.
    const isFaint = (row: Rgb[]): boolean =>
      !differs(middleColour(row)) && row.every((each) => apart(each, backdrop) < 6 * PLAIN);
    const first = rows.findIndex((row) => !isFaint(row));
    const skipped = first > 1 && first <= RIPPLES ? first - 1 : 0;
    const { kind, depth } = edgeOf(rows.slice(skipped), backdrop);
    return { kind, depth: outer[side]! + skipped + depth };
  });
  const count = (wanted: Edge['kind']): number => edges.filter(({ kind }) => kind === wanted).length;
  // White paper shows its edge only where it casts a shadow.
  if (count('ragged') || count('blank') > (count('shadow') ? 2 : 0)) return undefined;
  return { box: eachSide((side) => edges[side]!.depth), hasShadow: count('shadow') > 0 };
}
