// The frame that a photo shows, as a moulding of that width and look.
import { clamp, type Rgb } from '../../../../pipeline/images/colour';
import { imageOf, wordsOf, type Pixels } from '../../../../pipeline/images/pixels';
import { changeOf } from './print';
import type { Point } from '../polygon';
import { medianOf, sizeWithin, type Insets } from '../profiles';
import { photoTexture, type Image } from '../textures';
import type { FoundFrame } from './find-frame';
import { openingOf, type Frame } from './frame';

const TEXTURE_SIDE = 1024;
/** The share of a moulding, at each edge, that may be mixed with what lies beside it. */
const MIXED = 0.14;

/** The photo without its picture, which leaves a small file. */
async function mouldingOf(pixels: Pixels, opening: Insets): Promise<Image> {
  const { width, height } = pixels;
  const copy = { width, height, data: Uint8Array.from(pixels.data) };
  const words = wordsOf(copy);
  const [top, right, bottom, left] = opening;
  const colour = words[(top >> 1) * width + (width >> 1)]!;
  for (let y = top; y < height - bottom; y++) words.fill(colour, y * width + left, (y + 1) * width - right);
  return { ...(await photoTexture(copy, TEXTURE_SIDE)), name: 'Frame' };
}

/** In the frame's shade at the top, and clear of it at the bottom. */
async function boardOf(colour: Rgb): Promise<Image> {
  const side = 32;
  const shades = Array.from({ length: side * side }, (_, at) => 1 - 0.2 * (1 - Math.floor(at / side) / side) ** 3);
  const data = Uint8Array.from(shades.flatMap((shade) => [...colour.map((value) => Math.round(value * shade)), 255]));
  const board = imageOf({ data, width: side, height: side }).removeAlpha();
  return { name: 'Mat board', bytes: await board.webp({ lossless: true }).toBuffer() };
}

/**
 * A shop cuts one moulding for all sizes, so its width is that in the size which is most like the photo. The mat takes
 * up what another size's proportions leave over. `picture` is the size of the print, in pixels.
 */
export async function photoFrame(
  pixels: Pixels,
  { opening, mat }: FoundFrame,
  picture: Point,
  allSides: Point[],
): Promise<Frame> {
  const whole: Point = [pixels.width, pixels.height];
  const nearest = allSides.toSorted((a, b) => changeOf(whole, a) - changeOf(whole, b))[0]!;
  const moulding = medianOf(opening) * Math.min(nearest[0] / whole[0], nearest[1] / whole[1]);
  const within = sizeWithin(pixels, opening);
  const [top, right, bottom, left] = opening;
  return {
    finish: { picture: await mouldingOf(pixels, opening), roughness: 0.55, edges: 'clamp' },
    // Each side of the moulding shows the same side of the photo's.
    uvOf:
      (sides, width) =>
      ({ point, inward }) =>
        [0, 1].map((axis) => {
          const place = axis ? -point[1] : point[0];
          const [first, last] = (axis ? [top, bottom] : [left, right]).map((depth) => depth / whole[axis]!) as Point;
          if (Math.abs(inward[axis]!) < 0.5) return 0.5 + (place / sides[axis]!) * (1 - MIXED * (first + last));
          const inwards = MIXED + (1 - 2 * MIXED) * clamp((sides[axis]! / 2 - Math.abs(place)) / width, 0, 1);
          return place < 0 ? inwards * first : 1 - inwards * last;
        }) as Point,
    mat: mat && (await boardOf(mat.colour)),
    framingOf(sides) {
      const width = Math.min(moulding, Math.min(...sides) / 6);
      const room = openingOf(sides, width);
      if (!mat) return { width, window: room, centre: [0, 0] };
      const scale = Math.min(room[0] / within[0], room[1] / within[1]);
      const [above, after, below, before] = mat.window.map((depth, side) => (depth - opening[side]!) * scale) as Insets;
      return {
        width,
        window: [picture[0] * scale, picture[1] * scale],
        centre: [(before - after) / 2, (below - above) / 2],
      };
    },
  };
}
