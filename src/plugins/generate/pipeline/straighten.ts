// Cuts four corners out of a photo, and sets what is between them straight.
import type { Corners } from '../contract/corners';
import { clamp } from '../../../pipeline/images/colour';
import { wordsOf, type Pixels } from '../../../pipeline/images/pixels';
import { projectionOf, proportionsOf } from '../contract/perspective';
import { decodePhoto, type Photo } from './photo';
import { around, boxOf, inset, type Point } from './polygon';

export interface Cut {
  corners: Corners;
  /** Of the product's sizes, either way round, and by how much the photo's may differ and still be one of them. */
  proportions: number[];
  slack: number;
  /** The share of the quad's longer side that is left off all round, for corners that are a little out. */
  trim: number;
  /** The product is the ellipse within the corners. */
  round?: boolean;
}

/** In pixels: the rim that mixes product and floor. */
const MIXED = 1.5;
/** The photo is read this much larger than the result, since sampling softens it. */
const SPARE = 1.25;
const EVEN = 0x00ff00ff;

/** Mixes two pixels by a weight out of 256, two channels at a time. */
const mix = (a: number, b: number, weight: number): number =>
  ((((a & EVEN) * (256 - weight) + (b & EVEN) * weight + 0x800080) >>> 8) & EVEN) |
  ((((a >>> 8) & EVEN) * (256 - weight) + ((b >>> 8) & EVEN) * weight + 0x800080) & ~EVEN);

function warped(source: Pixels, quad: Point[], [width, height]: Point, round = false): Pixels {
  const { across, down, origin } = projectionOf(quad);
  const from = wordsOf(source);
  const words = new Uint32Array(width * height);
  const row = source.width;
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      let u = (x + 0.5) / width;
      let v = (y + 0.5) / height;
      // Around a round product lies its own edge, and no floor.
      const reach = round ? 2 * Math.sqrt((u - 0.5) * (u - 0.5) + (v - 0.5) * (v - 0.5)) : 0;
      if (reach > 1) {
        u = 0.5 + (u - 0.5) / reach;
        v = 0.5 + (v - 0.5) / reach;
      }
      const scale = 1 / (u * across[2] + v * down[2] + 1);
      const column = (clamp((u * across[0] + v * down[0] + origin[0]) * scale - 0.5, 0, row - 1.001) * 256) | 0;
      const line = (clamp((u * across[1] + v * down[1] + origin[1]) * scale - 0.5, 0, source.height - 1.001) * 256) | 0;
      const at = (line >> 8) * row + (column >> 8);
      const upper = mix(from[at]!, from[at + 1]!, column & 255);
      words[y * width + x] = mix(upper, mix(from[at + row]!, from[at + row + 1]!, column & 255), line & 255);
    }
  }
  return { data: new Uint8Array(words.buffer), width, height };
}

/** The product as seen straight on, with as many pixels as the photo has for it, up to `maxSide`. */
export async function straighten(photo: Photo, cut: Cut, maxSide: number): Promise<Pixels> {
  let quad: Point[] = [];
  let sides: Point = [0, 0];
  const part = await decodePhoto(photo, (image, { width, height }) => {
    const given = cut.corners.map(([x, y]): Point => [x * width, y * height]);
    const lengths = given.map(([x, y], at) => Math.hypot(around(given, at + 1)[0] - x, around(given, at + 1)[1] - y));
    const ratio = proportionsOf(given, [width, height], cut.proportions, cut.slack);
    const upwards = Math.max(lengths[0]! / ratio, lengths[1]!, lengths[2]! / ratio, lengths[3]!);
    const shrink = Math.min(1, maxSide / Math.max(upwards, upwards * ratio));
    sides = [upwards * ratio, upwards].map((side) => Math.max(4, Math.round(side * shrink))) as Point;

    // Only the quad's box is kept, so that a small rug in a large photo has all its pixels.
    const { centre, size } = boxOf(given);
    const [left, top] = centre.map((middle, axis) => Math.max(0, Math.floor(middle - size[axis]! / 2))) as Point;
    const box = [width - left, height - top].map((room, axis) => Math.min(room, Math.ceil(size[axis]!) + 1)) as Point;
    const scale = Math.min(1, shrink * SPARE);
    const read = box.map((side) => Math.max(2, Math.round(side * scale))) as Point;
    image.extract({ left, top, width: box[0], height: box[1] }).resize(...read, { fit: 'fill' });

    const placed = given.map(([x, y]): Point => [((x - left) * read[0]) / box[0], ((y - top) * read[1]) / box[1]]);
    const trim = MIXED + cut.trim * Math.max(...lengths) * scale;
    quad = inset(placed, Math.min(trim, (Math.min(...lengths) * scale) / 20));
  });
  return warped(part, quad, sides, cut.round);
}
