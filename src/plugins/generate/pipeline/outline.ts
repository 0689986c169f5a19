// The outline of what a mask shows.
import { flood, type Mask } from './background';
import {
  boxOf,
  convexHull,
  fitted,
  isQuadrilateral,
  leanOf,
  rotated,
  signedArea,
  smoothed,
  thinned,
  type Point,
} from './polygon';
import { bodyAround, type Body } from './sides';

/** In the mask's pixels. */
export interface Outline {
  shape: 'rectangle' | 'ellipse' | 'irregular';
  points: Point[];
  /** Radians by which a rectangle lies askew. */
  lean: number;
  /** Whether it is irregular in the way of a rectangle that is seen at an angle. */
  slanted?: boolean;
}

/** As a share of the photo. Anything smaller is a speck or a stray mark, not the product. */
const LEAST_PRODUCT = 0.04;
/** A piece counts when it has this share of the largest: a pale stripe may cut a rug in two, but a logo is no part of it. */
const LEAST_PIECE = 0.1;
const RECTANGLE_FILL = 0.96;
const SLANTED_FILL = 0.85;
const ELLIPSE_STRAY = 0.03;
const ELLIPSE_FILL = 0.965;
const LEAST_LEAN = 0.003;
/** As a share of the photo's longer side: anything narrower may be a strand or a tassel. */
const WIDEST_STRAND = 0.04;
/** What is left of a fringe may make a shape this much less regular. */
const ROUGH = 0.07;
const SMOOTHING = 12;
const TOLERANCE = 0.25;

function piecesOf(mask: Mask): number[][] {
  const pieces: number[][] = [];
  for (let at = mask.data.indexOf(1); at >= 0; at = mask.data.indexOf(1, at))
    pieces.push(flood(mask, [at], 2, () => true));
  const sorted = pieces.toSorted((a, b) => b.length - a.length);
  return sorted.filter(({ length }) => length >= sorted[0]!.length * LEAST_PIECE);
}

/** Walks along the pixels' edges, from the piece's first pixel, which is its top left one. */
function trace({ data, width, height }: Mask, first: number): Point[] {
  const inside = (x: number, y: number): boolean =>
    x > 0 && y > 0 && x < width && y < height && data[Math.floor(y) * width + Math.floor(x)]! > 0;
  const start: Point = [first % width, Math.floor(first / width)];
  const points: Point[] = [];
  let [x, y] = start;
  let dx = 1;
  let dy = 0;
  do {
    points.push([x, y]);
    x = x + dx;
    y = y + dy;
    if (!inside(x + (dx - dy) / 2, y + (dy + dx) / 2)) [dx, dy] = [-dy, dx];
    else if (inside(x + (dx + dy) / 2, y + (dy - dx) / 2)) [dx, dy] = [dy, -dx];
  } while (x !== start[0] || y !== start[1]);
  return points;
}

const fillOf = (points: Point[]): number => signedArea(fitted(points, [1, 1]));

/** How far a hull strays from the ellipse in its box, as a share of the radius. */
const strayOf = (hull: Point[]): number =>
  Math.max(...fitted(hull, [2, 2]).map((point) => Math.abs(Math.hypot(...point) - 1)));

/** Undefined when the mask is nearly empty. */
function contoursOf(source: Mask): { contours: Point[][]; area: number; hull: Point[] } | undefined {
  const mask = { ...source, data: source.data.slice() };
  const contours = piecesOf(mask).map(([first]) => trace(mask, first!));
  const area = contours.reduce((sum, contour) => sum + signedArea(contour), 0);
  return area < mask.data.length * LEAST_PRODUCT ? undefined : { contours, area, hull: convexHull(contours.flat()) };
}

/** Without the runs of fewer than `least` pixels, in rows and then in columns. */
function withoutStrands({ data: source, width, height }: Mask, least: number): Mask {
  const data = source.slice();
  const thin = (start: number, count: number, step: number): void => {
    for (let at = 0, run = 0; at <= count; at++) {
      if (at < count && data[start + at * step]) run++;
      else {
        if (run < least) for (; run; run--) data[start + (at - run) * step] = 0;
        run = 0;
      }
    }
  };
  for (let row = 0; row < height; row++) thin(row * width, width, 1);
  for (let column = 0; column < width; column++) thin(column, height, width);
  // A thin bridge, such as a shadow, may have held strands together.
  for (let row = 0; row < height; row++) thin(row * width, width, 1);
  return { data, width, height };
}

/** The rectangle or ellipse that is left without loose strands and tassels, if it is roughly one. */
export function coreOf(mask: Mask): Body | undefined {
  const found = contoursOf(withoutStrands(mask, WIDEST_STRAND * Math.max(mask.width, mask.height)));
  if (!found || (found.contours.length === 1 && found.area < signedArea(found.hull) * (1 - 1.5 * ROUGH)))
    return undefined;
  const tilt = leanOf(found.hull);
  const round = fillOf(rotated(found.hull, -tilt)) < RECTANGLE_FILL - ROUGH;
  if (round && strayOf(found.hull) > ELLIPSE_STRAY + ROUGH) return undefined;
  const lean = round || Math.abs(tilt) < LEAST_LEAN ? 0 : tilt;
  return bodyAround(found.hull, lean, round);
}

/** Undefined when the mask is nearly empty. With `traced`, no regular shape is looked for. */
export function outlineOf(mask: Mask, traced: boolean): Outline | undefined {
  const found = contoursOf(mask);
  if (!found) return undefined;
  const { contours, area, hull } = found;
  if (!traced) {
    const lean = leanOf(hull);
    const upright = rotated(hull, -lean);
    if (fillOf(upright) >= RECTANGLE_FILL)
      return { shape: 'rectangle', points: hull, lean: Math.abs(lean) < LEAST_LEAN ? 0 : lean };
    const pixel = 2 / Math.min(...boxOf(hull).size);
    const whole = contours.length > 1 || area / signedArea(hull) >= ELLIPSE_FILL - pixel;
    if (strayOf(hull) <= ELLIPSE_STRAY + pixel && fillOf(hull) >= (Math.PI / 4) * ELLIPSE_FILL && whole)
      return { shape: 'ellipse', points: hull, lean: 0 };
  }
  const slanted = !traced && area >= signedArea(hull) * RECTANGLE_FILL && isQuadrilateral(hull, SLANTED_FILL);
  return { shape: 'irregular', points: thinned(smoothed(contours[0]!, SMOOTHING), TOLERANCE), lean: 0, slanted };
}
