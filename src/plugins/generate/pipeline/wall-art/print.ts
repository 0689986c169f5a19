// Lays artwork on areas of other proportions, and never stretches it.
import { formatSize, type Size } from '../../contract/dimensions';
import type { Note } from '../../contract/notes';
import type { Rgb } from '../../../../pipeline/images/colour';
import { imageOf, rawPixels, type Pixels } from '../../../../pipeline/images/pixels';
import { coarseNotes } from '../fit';
import type { Point } from '../polygon';
import { apart, middleColour, NO_INSETS, rowOf } from '../profiles';
import { photoTexture, type Image } from '../textures';

export interface Print {
  image: Image;
  /** In pixels, with any margin that was added. */
  size: Point;
  on(area: Point, size: Size): { uvAt(point: Point): Point; notes: Note[] };
}

/** In levels of 255: how far a plain margin varies. */
const PLAIN = 12;
/** As a share of the picture's shorter side. */
const LEAST_MARGIN = 0.01;
/** A margin is widened until the sheet is this many times the picture. */
const MOST_WIDENED = 3;
/** A frame's lip hides this much anyway, so it needs no warning. */
const UNNOTICED_CROP = 0.04;

/** The share of one shape that is left over when the other fills as much of it as it can. */
export const changeOf = (a: Point, b: Point): number =>
  1 - Math.exp(-Math.abs(Math.log((a[0] * b[1]) / (a[1] * b[0]))));

/** The paper, if that is all there is at both ends of an axis, and how far in it reaches at the narrower end. */
function marginOf(pixels: Pixels, axis: number): { colour: Rgb; depth: number } | undefined {
  const rowsAt = (depth: number): Rgb[] =>
    [1 - axis, 3 - axis].flatMap((side) => rowOf(pixels, side, depth, NO_INSETS, 200));
  const colour = middleColour(rowsAt(0));
  const step = Math.ceil((LEAST_MARGIN / 2) * Math.min(pixels.width, pixels.height));
  const limit = (axis ? pixels.height : pixels.width) / 2;
  let depth = 0;
  while (depth < limit && rowsAt(depth).filter((each) => apart(each, colour) > PLAIN).length < 2) depth += step;
  return depth > 2 * step ? { colour, depth: depth - step } : undefined;
}

/** One texture for all `areas`. A plain margin is widened to fill them, and a picture without one is cropped. */
export async function printOf(artwork: Pixels, areas: Point[], textureSide: number): Promise<Print> {
  const picture: Point = [artwork.width, artwork.height];
  const margins = [0, 1].map((axis) => marginOf(artwork, axis));
  // A photo is often padded to a square, so a margin may be cut down to the width of the other.
  const needed = picture.map((side, axis) => {
    const spare = (margins[axis]?.depth ?? 0) - (margins[1 - axis]?.depth ?? Infinity);
    return side - 2 * Math.max(0, spare);
  }) as Point;
  const metresPerPixel = (area: Point): number => {
    const scales = [area[0] / picture[0], area[1] / picture[1]];
    const most = Math.max(...scales);
    const whole = Math.min(most, area[0] / needed[0], area[1] / needed[1]);
    return margins[scales.indexOf(most)] ? Math.max(whole, most / MOST_WIDENED) : most;
  };
  const added = picture.map((side, axis) =>
    Math.max(0, ...areas.map((area) => Math.ceil((area[axis]! / metresPerPixel(area) - side) / 2 - 0.01))),
  ) as Point;
  let sheet = artwork;
  for (const [axis, by] of added.entries()) {
    const ends = axis ? { top: by, bottom: by } : { left: by, right: by };
    const [r, g, b] = margins[axis]?.colour ?? [];
    if (by) sheet = await rawPixels(imageOf(sheet).extend({ ...ends, background: { r, g, b } }));
  }
  const { width, height } = sheet;
  return {
    image: await photoTexture(sheet, textureSide),
    size: [width, height],
    on(area, size) {
      const scale = metresPerPixel(area);
      const lost = 1 - Math.min(1, area[0] / scale / needed[0]) * Math.min(1, area[1] / scale / needed[1]);
      const notes: Note[] = [];
      if (lost > UNNOTICED_CROP)
        notes.push({ about: 'cropped', size: formatSize(size), percent: Math.round(lost * 100) });
      notes.push(...coarseNotes(picture, scale, size));
      return { uvAt: ([x, y]) => [0.5 + x / scale / width, 0.5 - y / scale / height], notes };
    },
  };
}
