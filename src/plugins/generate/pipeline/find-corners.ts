// Proposes the corners of a rug on a floor, or of a picture on a wall.
import { areCornersUsable, type Corners } from '../contract/corners';
import { clamp } from '../../../pipeline/images/colour';
import { imageOf, rawPixels, type Pixels } from '../../../pipeline/images/pixels';
import { findQuad } from './find-quad';
import { slopesOf, type Slopes } from './lines';
import { boxOf, type Point } from './polygon';

const SIDE = 480;
/** As a share of the photo's longer side: how far a side may lean, and still run along the photo's. */
const UPRIGHT = 0.02;
/** The widest border, as a share of the photo's shorter side. */
const WIDEST_BORDER = 0.25;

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
  if (points.some((point, at) => Math.abs(point[1 - (at % 2)]! - points[(at + 1) % 4]![1 - (at % 2)]!) > slack))
    return false;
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

/** Undefined where no four edges stand out, and where the product fills its photo. */
export async function findCorners(pixels: Pixels): Promise<Corners | undefined> {
  const small = imageOf(pixels).flatten({ background: '#fff' }).resize(SIDE, SIDE, { fit: 'inside', kernel: 'linear' });
  const slopes = slopesOf(await rawPixels(small));
  const points = findQuad(slopes);
  if (!points || isInnerBorder(points, slopes)) return undefined;
  const share = (place: number, of: number): number => Number(clamp(place / of, 0, 1).toFixed(4));
  const corners = points.map(([x, y]) => [share(x, slopes.width), share(y, slopes.height)]) as Corners;
  return areCornersUsable(corners) ? corners : undefined;
}
