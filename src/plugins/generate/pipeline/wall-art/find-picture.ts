// Finds wall art in its photo: on a plain background, on a wall, or filling it.
import type { Corners } from '../../contract/corners';
import type { Rgb } from '../../../../pipeline/images/colour';
import { imageOf, isOpaque, rawPixels, type Pixels } from '../../../../pipeline/images/pixels';
import { findCorners } from '../find-corners';
import { findFrame, type FoundFrame } from './find-frame';
import type { Point } from '../polygon';
import {
  apart,
  cropped,
  eachSide,
  lightOf,
  middleColour,
  rowOf,
  shareOf,
  sizeWithin,
  type Insets,
} from '../profiles';
import { isSlanted, surroundingsOf } from '../surroundings';

export interface Picture {
  /** The product, with its frame if it has one. */
  pixels: Pixels;
  frame?: FoundFrame;
  /** Where it was cut out of a room, or set straight. */
  corners?: Corners;
}

/** In levels of 255: how far a plain background varies. */
const PLAIN = 6;
/** As a share of the product's longer side. */
const SHADOW_REACH = 0.05;
/** Proportions within this are the same. */
const SAME = 0.03;
const NO_INSETS: Insets = [0, 0, 0, 0];

const onWhite = (pixels: Pixels): Promise<Pixels> => rawPixels(imageOf(pixels).flatten({ background: '#fff' }));

/** Trims a transparent margin and the shadow in it, and flattens any other transparency onto white. */
export async function onPaper(photo: Pixels): Promise<Pixels> {
  if (isOpaque(photo)) return photo;
  const { data, width, height } = photo;
  const box: Insets = [height, width, height, width];
  let solid = 0;
  for (let at = 0; at < width * height; at++) {
    if (data[at * 4 + 3]! < 240) continue;
    const y = Math.floor(at / width);
    solid++;
    box[0] = Math.min(box[0], y);
    box[1] = Math.min(box[1], width - 1 - (at % width));
    box[2] = height - 1 - y;
    box[3] = Math.min(box[3], at % width);
  }
  // Only a picture that fills its box had a margin. A drawing on a transparent background keeps the space around it.
  const [across, down] = sizeWithin(photo, box);
  return onWhite(solid && solid > 0.98 * across * down ? cropped(photo, box) : photo);
}

/** The box around all that differs from a plain rim, where that is a rectangle with nothing beside it. */
function boxOnPlain(photo: Pixels): { box: Insets; hasShadow: boolean } | undefined {
  const rim = eachSide((side) => rowOf(photo, side, 0, NO_INSETS)).flat();
  const background = middleColour(rim);
  const differs = (colour: Rgb): boolean => apart(colour, background) > PLAIN;
  if (shareOf(rim, differs) > 0.02) return undefined;
  const outer = eachSide((side) => {
    const limit = (side % 2 ? photo.width : photo.height) / 2;
    let depth = 0;
    while (depth < limit && shareOf(rowOf(photo, side, depth, NO_INSETS, 128), differs) < 0.03) depth++;
    return depth;
  });
  const size = sizeWithin(photo, outer);
  if (Math.min(...size) < 16 || size[0] * size[1] < 0.04 * photo.width * photo.height) return undefined;

  const reach = Math.max(4, Math.round(SHADOW_REACH * Math.max(...size)));
  const ends = eachSide((side) => outer[side]! + Math.min(reach, Math.min(...size) / 4));
  const sides = eachSide((side) => edgeOf(photo, side, outer[side]!, reach, ends, background));
  const hasShadow = sides.some((side) => side?.shadow);
  // White paper shows its edge only where it casts a shadow.
  if (sides.filter(Boolean).length < (hasShadow ? 2 : 4)) return undefined;
  return { box: eachSide((side) => sides[side]?.depth ?? outer[side]!), hasShadow };
}

/** Where the product starts on one side, past a shadow: rows that are the background, and slowly darker. */
function edgeOf(photo: Pixels, side: number, from: number, reach: number, ends: Insets, background: Rgb) {
  const rows = Array.from({ length: reach + 3 }, (_, at) => rowOf(photo, side, from + at - 1, ends));
  const colours = rows.map(middleColour);
  const isShade = (at: number): boolean => {
    const colour = colours[at]!;
    const darker = lightOf(colours[at - 1]!) - lightOf(colour);
    const dimmed = background.map((value) => (value * lightOf(colour)) / lightOf(background)) as Rgb;
    const isEven = shareOf(rows[at]!, (each) => apart(each, colour) <= 2 * PLAIN) > 0.9;
    return isEven && darker > -4 && darker < 45 && lightOf(colour) > 0.3 * lightOf(background) && apart(colour, dimmed) <= 12;
  };
  let end = 1;
  while (end <= reach && isShade(end)) end++;
  const lights = colours.slice(0, end).map(lightOf);
  const darkening = lights.filter((light, at) => at > 0 && lights[at - 1]! - light > 0.6).length;
  // A grey frame or sky is as even as a shadow, but darkens at once.
  const shadow = end <= reach && darkening >= Math.max(2, (end - 1) / 3) && lightOf(background) - lights.at(-1)! > 2 * PLAIN;
  const covered = shareOf(rows[Math.min(3, reach)]!, (each) => apart(each, background) > PLAIN);
  if (!shadow && covered < 0.85) return undefined;
  return { depth: from + (shadow ? end : 1), shadow };
}

const misfit = ([width, height]: Point, proportions: number[]): number =>
  Math.min(...proportions.map((ratio) => Math.abs(Math.abs(Math.log(width / height)) - Math.abs(Math.log(ratio)))));

/**
 * A margin is the artwork's own unless something says otherwise: a frame, a shadow, or proportions that only the
 * picture within it has. `cutAt` sets what is between four corners straight.
 */
export async function findPicture(
  photo: Pixels,
  proportions: number[],
  mustCut: boolean,
  cutAt: (corners: Corners) => Promise<Pixels>,
): Promise<Picture> {
  const paper = await onPaper(photo);
  if (paper.width < photo.width || paper.height < photo.height) return { pixels: paper, frame: findFrame(paper, true) };
  const fitsBetter = ({ width, height }: Pixels): boolean =>
    misfit([width, height], proportions) < SAME && misfit([paper.width, paper.height], proportions) > 3 * SAME;

  const plain = boxOnPlain(paper);
  const own = findFrame(paper, false);
  if (plain) {
    const pixels = cropped(paper, plain.box);
    const isObject = mustCut || plain.hasShadow || fitsBetter(pixels);
    const frame = findFrame(pixels, isObject);
    // A black frame is as plain as a backdrop, and a white one has a mat inside it.
    const isRimTheFrame = own && !plain.hasShadow && !frame && !mustCut;
    if (!isRimTheFrame && (isObject || frame)) return { pixels, frame };
  }
  if (own) return { pixels: paper, frame: own };

  const corners = await findCorners(paper);
  if (!corners) return { pixels: paper };
  const pixels = await cutAt(corners);
  const { isSmooth } = surroundingsOf(paper, corners);
  const isStated = misfit([pixels.width, pixels.height], proportions) < SAME;
  const frame = findFrame(pixels, isStated || mustCut);
  const isSure = frame ? isSmooth || isStated : isSmooth && (fitsBetter(pixels) || (isStated && isSlanted(corners, paper)));
  return isSure || mustCut ? { pixels, frame, corners } : { pixels: paper };
}
