// Proposes the corners of a rug on a floor, or of a picture on a wall.
import { areCornersUsable, type Corners } from '../contract/corners';
import { clamp } from '../../../pipeline/images/colour';
import { imageOf, rawPixels, type Pixels } from '../../../pipeline/images/pixels';
import { findQuad } from './find-quad';
import { meeting, slopesOf, type Slopes } from './lines';
import { around, boxOf, inwardOf, signedArea, type Point } from './polygon';
import { isUpright } from './surroundings';

const SIDE = 480;
/** As a share of the photo's longer side: how far a side may lean, and still run along the photo's. */
const UPRIGHT = 0.02;
/** The widest border, as a share of the photo's shorter side. */
const WIDEST_BORDER = 0.25;
/** A quad with this share of the photo leaves no floor or wall to speak of. */
const FILLING = 0.82;
/** In the small photo's pixels: how far inside and outside of a line its edge may be. */
const REACH = { inwards: 2, outwards: 5 };
/** As a share of the steepest within that reach. */
const CLEAR_STEP = 0.3;

/** How much of the change within a box is along x rather than y, from -1 to 1. */
function grainOf(slopes: Slopes, [left, top]: Point, [right, bottom]: Point): number {
  let across = 0;
  let down = 0;
  let noise = 1;
  for (let y = Math.ceil(top); y < bottom; y++) {
    for (let at = y * slopes.width + Math.ceil(left); at < y * slopes.width + right; at++) {
      across += Math.abs(slopes.x[at]!);
      down += Math.abs(slopes.y[at]!);
      noise += 0.5;
    }
  }
  return (across - down) / (across + down + noise);
}

/** Whether a quad is the inner edge of a border, in a photo that the product fills. */
function isInnerBorder(points: Point[], slopes: Slopes): boolean {
  const { width, height } = slopes;
  const slack = UPRIGHT * Math.max(width, height);
  if (signedArea(points) > FILLING * width * height) return true;
  if (!isUpright(points, slack)) return false;
  const { centre, size } = boxOf(points);
  const left = centre[0] - size[0] / 2;
  const top = centre[1] - size[1] / 2;
  const right = width - left - size[0];
  const bottom = height - top - size[1];
  const isEven = (a: number, b: number): boolean => Math.abs(a - b) <= slack + 0.2 * Math.min(a, b);
  // A poster has more room under its picture, and a border that was scaled with its rug is wider at the ends.
  const isRing =
    isEven(left, right) && (isEven(left, top) || (isEven(top, bottom) && isEven((left / width) * height, top)));
  if (!isRing || Math.min(left, top) > WIDEST_BORDER * Math.min(width, height)) return false;
  // A border's pattern turns at each corner, and floorboards do not.
  const grains = [
    grainOf(slopes, [left, 0], [width - right, top - 3]),
    grainOf(slopes, [left, height - bottom + 3], [width - right, height]),
    grainOf(slopes, [0, top], [left - 3, height - bottom]),
    grainOf(slopes, [width - right + 3, top], [width, height - bottom]),
  ];
  return !grains.every((grain) => grain * Math.sign(grains[0]!) > 0.2);
}

/** A side, moved to the outermost clear step in the photo itself. A binding's stripes merge in the small copy. */
function outermost({ data, width, height }: Pixels, from: Point, to: Point): { normal: Point; offset: number } {
  const normal = inwardOf(from, to);
  const scale = Math.max(width, height) / SIDE;
  const step = Math.max(1, scale / 3);
  const samples = 128;
  const first = -REACH.outwards * scale - step;
  const means = Array.from({ length: Math.ceil((REACH.inwards * scale - first) / step) + 2 }, (_, row) => {
    const mean = [0, 0, 0];
    for (let at = 0; at < samples; at++) {
      const along = 0.05 + (0.9 * at) / samples;
      const x = clamp(from[0] + (to[0] - from[0]) * along + normal[0] * (first + row * step), 0, width - 1);
      const y = clamp(from[1] + (to[1] - from[1]) * along + normal[1] * (first + row * step), 0, height - 1);
      for (const channel of mean.keys()) mean[channel]! += data[((y | 0) * width + (x | 0)) * 4 + channel]! / samples;
    }
    return mean;
  });
  const steps = means.slice(1).map((mean, row) => Math.hypot(...mean.map((value, at) => value - means[row]![at]!)));
  // A shadow darkens over many rows, and an edge at once.
  const crests = steps.map((each, at) => (each >= (steps[at + 1] ?? 0) ? each - 2 * (steps[at - 3] ?? steps[0]!) : 0));
  const clear = Math.max(...steps) * CLEAR_STEP;
  const row = crests.findIndex((each) => each >= clear && each > 2);
  return { normal, offset: from[0] * normal[0] + from[1] * normal[1] + (row < 0 ? 0 : first + (row + 0.5) * step) };
}

/** Undefined where no four edges stand out, and where the product fills its photo. */
export async function findCorners(pixels: Pixels): Promise<Corners | undefined> {
  const small = await rawPixels(
    imageOf(pixels).flatten({ background: '#fff' }).resize(SIDE, SIDE, { fit: 'inside', kernel: 'linear' }),
  );
  const slopes = slopesOf(small);
  const points = findQuad(small, slopes);
  if (!points || isInnerBorder(points, slopes)) return undefined;
  const { width, height } = pixels;
  const large = points.map(([x, y]): Point => [(x / slopes.width) * width, (y / slopes.height) * height]);
  const sides = large.map((point, at) => outermost(pixels, point, around(large, at + 1)));
  const share = (place: number, of: number): number => Number(clamp(place / of, 0, 1).toFixed(4));
  const corners = sides
    .map((side, at) => meeting(sides.at(at - 1)!, side))
    .map(([x, y]) => [share(x, width), share(y, height)]) as Corners;
  return areCornersUsable(corners) ? corners : undefined;
}
