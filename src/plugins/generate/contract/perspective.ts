// What a camera does to a rectangle.

type Point = [number, number];
type Triple = [number, number, number];

/** Takes (u, v) of the unit square to the point `u * across + v * down + origin`, divided by its third part. */
export interface Projection {
  across: Triple;
  down: Triple;
  origin: Triple;
}

/** Focal lengths, as shares of the photo's longer side. A phone's main camera is the usual one. */
const FOCAL = { least: 0.45, usual: 0.8, most: 3 };
/** A side that recedes by less than this says nothing of the focal length. */
const LEAST_RECEDING = 0.03;
/** A photo may have been cropped, so a focal length that is worked out may be off by this factor. */
const FOCAL_DOUBT = 1.3;

/** Heckbert's mapping of a square to a quad, whose points run clockwise from the top left. */
export function projectionOf(quad: Point[]): Projection {
  const [[x0, y0], [x1, y1], [x2, y2], [x3, y3]] = quad as [Point, Point, Point, Point];
  const skewX = x0 - x1 + x2 - x3;
  const skewY = y0 - y1 + y2 - y3;
  const area = (x1 - x2) * (y3 - y2) - (x3 - x2) * (y1 - y2);
  const g = (skewX * (y3 - y2) - (x3 - x2) * skewY) / area;
  const h = ((x1 - x2) * skewY - skewX * (y1 - y2)) / area;
  return {
    across: [x1 - x0 + g * x1, y1 - y0 + g * y1, g],
    down: [x3 - x0 + h * x3, y3 - y0 + h * y3, h],
    origin: [x0, y0, 1],
  };
}

/**
 * The width over the height of the rectangle that a quad shows, in a photo of `size`. Two vanishing points give the
 * focal length, and so the proportions. A trapezoid has one, and leaves a range. The nearest of the `stated`
 * proportions, either way round, wins if it is within `slack` of what is possible.
 */
export function proportionsOf(quad: Point[], size: Point, stated: number[], slack: number): number {
  const side = Math.max(...size);
  const { across, down } = projectionOf(quad.map(([x, y]) => [(x - size[0] / 2) / side, (y - size[1] / 2) / side]));
  const length = ([x, y, z]: Triple, focal: number): number => Math.hypot(x, y, z * focal);
  const logAt = (focal: number): number => Math.log(length(across, focal) / length(down, focal));

  const measured = Math.sqrt(-(across[0] * down[0] + across[1] * down[1]) / (across[2] * down[2]));
  const isKnown =
    Math.min(Math.abs(across[2]), Math.abs(down[2])) > LEAST_RECEDING &&
    measured >= FOCAL.least &&
    measured <= FOCAL.most;
  const likely = logAt(isKnown ? measured : FOCAL.usual);
  const range = (isKnown ? [measured / FOCAL_DOUBT, measured * FOCAL_DOUBT] : [FOCAL.least, FOCAL.most]).map(logAt);
  const possible = stated
    .flatMap((ratio) => [Math.log(ratio), -Math.log(ratio)])
    .filter((each) => each >= Math.min(...range) - slack && each <= Math.max(...range) + slack);
  return Math.exp(possible.toSorted((a, b) => Math.abs(a - likely) - Math.abs(b - likely))[0] ?? likely);
}
