// Takes a rug out of its photo.
import type { Options } from '../contract/generation';
import { clamp, type Rgb } from '../../../pipeline/images/colour';
import { imageOf, isOpaque, rawPixels, wordsOf, type Pixels } from '../../../pipeline/images/pixels';
import { backgroundTests, medianColour, separate, type Separated } from './background';
import { hasLostEdge, hasPaleEdge, isStudio, marginOf } from './edge-doubts';
import { gapsOf, withEvenEdges } from './even-edges';
import { findFringes, type Fringe } from './fringes';
import { coreOf, outlineOf, type Outline } from './outline';
import { boxOf, crossings, ellipse, fitted, inset, rectangle, rotated, signedArea, type Point } from './polygon';
import { bodyAround, byRow, grown, placesAlong, SIDES, stripOf, wordOf, type Body } from './sides';
import { median } from './statistics';

export interface CutOut {
  /** The box of the rug's body, upright and opaque. Around the rug it has the edge's colour. */
  pixels: Pixels;
  shape: Outline['shape'];
  /** In pixels, with y downwards. */
  outline: Point[];
  edge: Rgb;
  fringes: Fringe[];
  /** Whether a background was removed. */
  removed: boolean;
  /** Whether some of the rug may have gone with it. */
  paleBorder: boolean;
  /** Whether it seems to be photographed at an angle. */
  slanted: boolean;
  /** Whether what was taken for a background may be the dark corners of a room, or furniture may be part of the outline. */
  ragged: boolean;
}

const MASK_SIDE = 640;
/** In the mask's pixels: the rim that mixes rug and background. */
const RIM = 1.5;
/** A rug that covers more of its photo than this leaves too little to tell a coloured background by. */
const MOST_SHARE = 0.9;
/** A shadow reaches this share of the shorter side, and darkens by these levels a pixel in a photo of this side. */
const SHADOW = { reach: 0.025, step: 3, side: 1000, tint: 5 };

const moved = (points: Point[], [x, y]: Point): Point[] => points.map((point) => [point[0] + x, point[1] + y]);

const separations = new WeakMap<Pixels, Promise<Separated | undefined>>();

/** Worked out once for each photo, on a small copy. */
function separationOf(photo: Pixels): Promise<Separated | undefined> {
  if (!separations.has(photo)) {
    const small = imageOf(photo).resize(MASK_SIDE, MASK_SIDE, {
      fit: 'inside',
      withoutEnlargement: true,
      kernel: 'linear',
    });
    separations.set(photo, rawPixels(small).then(separate));
  }
  return separations.get(photo)!;
}

/** Whether the photo's rim is plain or transparent. So is that of a rug with a plain border that fills its photo. */
export const hasPlainBackground = async (photo: Pixels): Promise<boolean> => (await separationOf(photo)) !== undefined;

/** In the photo's pixels. */
interface FoundRug extends Outline {
  /** The background's, unless that is transparent. */
  colour?: Rgb;
  /** How much of its edge is mixed with the background. */
  rim: number;
  fringes: Fringe[];
  paleBorder: boolean;
  ragged: boolean;
}

/** The outline stretched to the body's box. */
function fittedTo({ centre, size, lean = 0 }: Body, points: Point[]): Point[] {
  return moved(rotated(fitted(rotated(points, -lean), size), lean), centre);
}

/** A hard shadow is too steep for the mask. It has the background's hue, and darkens up to the rug's edge. */
function withoutShadow(photo: Pixels, body: Body, background: Rgb): Body {
  const step = Math.max(1, Math.max(...body.size) / SHADOW.side);
  const out: Point = [0, -Math.min(...body.size) * SHADOW.reach];
  const depths = SIDES.map((side) => {
    const strip = stripOf(photo, body, side, { out, along: body.round ? [0.4, 0.6] : [0.1, 0.9], step, background });
    const tests = backgroundTests(strip, background);
    const tints = byRow(strip, tests.tint).map(median);
    const levels = byRow(strip, tests.brightness).map(median);
    const isShadow = (row: number): boolean =>
      tints[row]! <= SHADOW.tint && (!row || levels[row]! < levels[row - 1]! - SHADOW.step);
    const end = levels.findIndex((_, row) => !isShadow(row));
    // Its darkest part is as wide as the shadow is offset, and ends where the rug's colour begins.
    const coloured = tints.findIndex((tint) => tint > SHADOW.tint);
    return end > 1 ? -Math.max(end, coloured <= 2 * end ? coloured : 0) * step : 0;
  });
  return grown(body, depths);
}

async function findRug(photo: Pixels, options: Options, proportions: number[]): Promise<FoundRug | undefined> {
  const separated = options.background === 'keep' ? undefined : await separationOf(photo);
  if (!separated) return undefined;
  const { mask, colour } = separated;
  const traced = options.shape === 'irregular';
  const whole = outlineOf(mask, traced);
  if (!whole) return undefined;
  const margin = options.background === 'auto' && colour ? marginOf(colour, mask, whole, proportions) : 'background';
  if (margin === 'border') return undefined;

  const enlarged = ([x, y]: Point): Point => [(x * photo.width) / mask.width, (y * photo.height) / mask.height];
  const core = traced ? undefined : coreOf(mask);
  const fringed =
    core && findFringes(photo, { ...core, centre: enlarged(core.centre), size: enlarged(core.size) }, colour);
  const rough = whole.points.map(enlarged);
  const found = fringed?.body ?? bodyAround(rough, whole.lean, whole.shape === 'ellipse');
  const shape = fringed ? (found.round ? 'ellipse' : 'rectangle') : whole.shape;
  const body = colour && shape !== 'irregular' ? withoutShadow(photo, found, colour) : found;
  const lean = body.lean ?? 0;
  const points = fittedTo(body, fringed ? rotated((body.round ? ellipse : rectangle)([1, 1]), lean) : rough);
  const rim = enlarged([RIM, RIM])[0];
  const isPale = colour !== undefined && hasPaleEdge(photo, points, colour, rim);
  const isCut = colour !== undefined && !fringed && hasLostEdge(photo, body, colour);
  const share = Math.abs(signedArea(rough)) / (photo.width * photo.height);
  const paleBorder = margin === 'either' || isPale || isCut || fringed?.faint === true;
  return {
    shape,
    points,
    lean,
    slanted: !fringed && whole.slanted,
    colour,
    rim,
    fringes: fringed?.fringes ?? [],
    paleBorder,
    ragged: colour !== undefined && !traced && (shape === 'irregular' || (!isStudio(colour) && share > MOST_SHARE)),
  };
}

function edgeColour(pixels: Pixels, outline: Point[]): Rgb {
  const { width, height, data } = pixels;
  const places = placesAlong(pixels, inset(outline, Math.max(width, height) / 250));
  const solid = places.filter((at) => data[at * 4 + 3]! > 127);
  // Take the sample nearest to the median, because the median of two colours may be neither of them.
  const middle = medianColour(pixels, solid.length ? solid : places);
  const colours = solid.map((at) => [...data.subarray(at * 4, at * 4 + 3)] as Rgb);
  const distance = (colour: Rgb): number => Math.hypot(...colour.map((value, channel) => value - middle[channel]!));
  return colours.toSorted((a, b) => distance(a) - distance(b))[0] ?? middle;
}

/** Paints over the background, so that none of it shows at the rim when the texture is filtered. */
function fillOutside(pixels: Pixels, outline: Point[], edge: Rgb): void {
  const { width, height } = pixels;
  const words = wordsOf(pixels);
  const colour = wordOf(edge);
  for (let y = 0; y < height; y++) {
    const stops = [0, ...crossings(outline, y + 0.5), width].map((x) => y * width + Math.round(clamp(x, 0, width)));
    for (let at = 0; at < stops.length; at += 2) words.fill(colour, stops[at], stops[at + 1]);
  }
}

/** `proportions` are those of the product's sizes, the longer side over the shorter. */
export async function cutOut(photo: Pixels, options: Options, proportions: number[]): Promise<CutOut> {
  const whole: Point = [photo.width, photo.height];
  const found = await findRug(photo, options, proportions);
  const {
    shape = 'rectangle',
    lean = 0,
    rim = 0,
    fringes = [],
    paleBorder = false,
    slanted = false,
    ragged = false,
  } = found ?? {};
  const points = found?.points ?? moved(rectangle(whole), [whole[0] / 2, whole[1] / 2]);

  const upright = lean
    ? await rawPixels(imageOf(photo).rotate((-lean * 180) / Math.PI, { background: '#0000' }))
    : photo;
  const centred = rotated(moved(points, [-whole[0] / 2, -whole[1] / 2]), -lean);
  const placed = moved(centred, [upright.width / 2, upright.height / 2]);
  const { centre, size } = boxOf(placed);
  const [[left, width], [top, height]] = [upright.width, upright.height].map((limit, axis) => {
    const [from, to] = [-1, 1].map((sign) =>
      Math.round(clamp(centre[axis]! + sign * (size[axis]! / 2 - rim), 0, limit)),
    );
    return [from!, Math.max(1, to! - from!)];
  }) as [Point, Point];
  const outline = moved(placed, [-left, -top]);

  const edge = edgeColour(upright, inset(placed, rim));
  const background = { r: edge[0], g: edge[1], b: edge[2] };
  const box = await rawPixels(imageOf(upright).extract({ left, top, width, height }));
  const gaps = found && shape === 'rectangle' && !paleBorder ? gapsOf(box, rim, found.colour) : undefined;
  const flat = isOpaque(box) ? box : await rawPixels(imageOf(box).flatten({ background }));
  if (found) fillOutside(flat, inset(outline, rim), edge);
  const pixels = gaps ? withEvenEdges(flat, gaps) : flat;
  return { pixels, shape, outline, edge, fringes, removed: found !== undefined, paleBorder, slanted, ragged };
}
