// Takes a rug out of its photo.
import type { Options } from '../contract/generation';
import { clamp, type Rgb } from '../../../pipeline/images/colour';
import { imageOf, rawPixels, wordsOf, type Pixels } from '../../../pipeline/images/pixels';
import { medianColour, separate, type Separated } from './background';
import { outlineOf, type Outline } from './outline';
import { around, boxOf, crossings, inset, rectangle, rotated, type Point } from './polygon';

export interface CutOut {
  /** The rug's box, upright and opaque. Around the rug it has the edge's colour. */
  pixels: Pixels;
  shape: Outline['shape'];
  /** In pixels, with y downwards. */
  outline: Point[];
  edge: Rgb;
  /** Whether a background was removed. */
  removed: boolean;
}

const MASK_SIDE = 640;
/** In the mask's pixels: the rim that mixes rug and background. */
const FRINGE = 1.5;
const EDGE_SAMPLES = 400;
const SAME_PROPORTIONS = 0.02;

const moved = (points: Point[], [x, y]: Point): Point[] => points.map((point) => [point[0] + x, point[1] + y]);

/**
 * A photo that the rug fills may have a plain border, which looks like a background. Shops shoot on white or grey. On
 * any other colour, the stated proportions decide.
 */
function isBorder(colour: Rgb, photo: Pixels, { points }: Outline, proportions: number[]): boolean {
  const misfit = (sides: Point): number =>
    Math.min(...proportions.map((ratio) => Math.abs(Math.log(Math.max(...sides) / Math.min(...sides) / ratio))));
  const { size, centre } = boxOf(points);
  const whole = misfit([photo.width, photo.height]);
  const inner = misfit(size);
  const spread = Math.max(...colour) - Math.min(...colour);
  const darkest = Math.min(...colour);
  if (spread <= 10 && darkest >= 100) return false;
  const margins = [photo.width - size[0], photo.height - size[1]] as const;
  const centred = Math.hypot(centre[0] - photo.width / 2, centre[1] - photo.height / 2) < 3;
  const even = centred && Math.abs(margins[0] - margins[1]) < 3 && margins[0] > 3;
  const small = size[0] * size[1] < photo.width * photo.height * 0.3;
  return whole < SAME_PROPORTIONS && (whole < inner - SAME_PROPORTIONS / 2 || ((even || small) && spread > 40));
}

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

async function findRug(
  photo: Pixels,
  options: Options,
  proportions: number[],
): Promise<(Outline & { fringe: number }) | undefined> {
  if (options.background === 'keep') return undefined;
  const separated = await separationOf(photo);
  if (!separated) return undefined;
  const small = { ...separated.mask, data: separated.mask.data.slice() };
  const outline = outlineOf(small, options.shape === 'irregular');
  if (!outline) return undefined;
  if (options.background === 'auto' && separated.colour && isBorder(separated.colour, small, outline, proportions))
    return undefined;
  const across = photo.width / small.width;
  const down = photo.height / small.height;
  return { ...outline, points: outline.points.map(([x, y]) => [x * across, y * down]), fringe: FRINGE * across };
}

function edgeColour(pixels: Pixels, outline: Point[]): Rgb {
  const { width, height, data } = pixels;
  const ring = inset(outline, Math.max(width, height) / 250);
  const step = (2 * (width + height)) / EDGE_SAMPLES;
  const places = ring.flatMap(([x, y], at) => {
    const [toX, toY] = around(ring, at + 1);
    const count = Math.ceil(Math.hypot(toX - x, toY - y) / step);
    return Array.from({ length: count }, (_, part) => {
      const column = x + ((toX - x) * part) / count;
      const row = y + ((toY - y) * part) / count;
      return Math.floor(clamp(row, 0, height - 1)) * width + Math.floor(clamp(column, 0, width - 1));
    });
  });
  const solid = places.filter((at) => data[at * 4 + 3]! > 127);
  // Take the sample nearest to the median, because the median of two colours may be neither of them.
  const middle = medianColour(pixels, solid.length ? solid : places);
  const colours = solid.map((at) => [...data.subarray(at * 4, at * 4 + 3)] as Rgb);
  const distance = (colour: Rgb): number => Math.hypot(...colour.map((value, channel) => value - middle[channel]!));
  return colours.toSorted((a, b) => distance(a) - distance(b))[0] ?? middle;
}

/** Paints over the background, so that none of it shows at the rim when the texture is filtered. */
function fillOutside(pixels: Pixels, outline: Point[], [red, green, blue]: Rgb): void {
  const { width, height } = pixels;
  const words = wordsOf(pixels);
  const colour = red | (green << 8) | (blue << 16) | (255 << 24);
  for (let y = 0; y < height; y++) {
    const stops = [0, ...crossings(outline, y + 0.5), width].map((x) => y * width + Math.round(clamp(x, 0, width)));
    for (let at = 0; at < stops.length; at += 2) words.fill(colour, stops[at], stops[at + 1]);
  }
}

/** `proportions` are those of the product's sizes, the longer side over the shorter. */
export async function cutOut(photo: Pixels, options: Options, proportions: number[]): Promise<CutOut> {
  const whole: Point = [photo.width, photo.height];
  const found = await findRug(photo, options, proportions);
  const { shape = 'rectangle', lean = 0, fringe = 0 } = found ?? {};
  const points = found?.points ?? moved(rectangle(whole), [whole[0] / 2, whole[1] / 2]);

  const upright = lean
    ? await rawPixels(imageOf(photo).rotate((-lean * 180) / Math.PI, { background: '#0000' }))
    : photo;
  const centred = rotated(moved(points, [-whole[0] / 2, -whole[1] / 2]), -lean);
  const placed = moved(centred, [upright.width / 2, upright.height / 2]);
  const { centre, size } = boxOf(placed);
  const [[left, width], [top, height]] = [upright.width, upright.height].map((limit, axis) => {
    const [from, to] = [-1, 1].map((sign) =>
      Math.round(clamp(centre[axis]! + sign * (size[axis]! / 2 - fringe), 0, limit)),
    );
    return [from!, Math.max(1, to! - from!)];
  }) as [Point, Point];
  const outline = moved(placed, [-left, -top]);

  const edge = edgeColour(upright, inset(placed, fringe));
  const background = { r: edge[0], g: edge[1], b: edge[2] };
  const pixels = await rawPixels(imageOf(upright).extract({ left, top, width, height }).flatten({ background }));
  if (found) fillOutside(pixels, inset(outline, fringe), edge);
  return { pixels, shape, outline, edge, removed: found !== undefined };
}
