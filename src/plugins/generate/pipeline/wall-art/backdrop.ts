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
/** It reaches a share of the product's longer side, darkens by a step a row, and keeps a share of the light. */
const SHADOW = { reach: 0.06, step: 45, darkest: 0.3, tint: 12, leastRows: 3 };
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
    const dimmed = backdrop.map((value) => (value * lights[at]!) / lightOf(backdrop)) as Rgb;
    const isEven = shareOf(rows[at]!, (each) => apart(each, colours[at]!) <= 3 * PLAIN) > 0.9;
    const isGentle = darker > -4 && darker < SHADOW.step && lights[at]! > SHADOW.darkest * lightOf(backdrop);
    return isEven && isGentle && apart(colours[at]!, dimmed) <= SHADOW.tint;
  };
  let end = 1;
  while (end < rows.length && isShade(end)) end++;
  // A grey frame or sky is as even as a shadow, but darkens at once.
  const darkening = lights.slice(1, end).flatMap((light, at) => (lights[at]! - light > 0.6 ? [at + 1] : []));
  const last = darkening.findLast((row, at) => row <= 3 * (at + 1)) ?? 0;
  if (
    darkening.filter((row) => row <= last).length >= SHADOW.leastRows &&
    lightOf(backdrop) - lights[last]! > 2 * PLAIN
  )
    return { kind: 'shadow', depth: end - last <= SHADOW.leastRows ? end : last + 1 };
  const covered = rows.slice(1, 4).map((row) => shareOf(row, (each) => apart(each, backdrop) > PLAIN));
  if (Math.max(...covered) > 0.85) return { kind: 'straight', depth: 1 };
  return { kind: Math.max(...covered) ? 'ragged' : 'blank', depth: 0 };
}

/** The box around all that differs from a plain rim, where that is a rectangle with no caption beside it. */
export function boxOnBackdrop(photo: Pixels): { box: Insets; hasShadow: boolean } | undefined {
  const rim = eachSide((side) => rowOf(photo, side, 0, NO_INSETS)).flat();
  const backdrop = middleColour(rim);
  const differs = (colour: Rgb): boolean => apart(colour, backdrop) > PLAIN;
  if (shareOf(rim, differs) > 0.02) return undefined;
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
