// What lies around four corners that were found, and how they stand.
import type { Corners } from '../contract/corners';
import type { Rgb } from '../../../pipeline/images/colour';
import type { Pixels } from '../../../pipeline/images/pixels';
import { around, inset, type Point } from './polygon';
import { apart, colourAt, middleColour, shareOf } from './profiles';

/** As a share of the photo's longer side: past a shadow. */
const CLEARANCE = 0.035;
const SAMPLES_A_SIDE = 40;
/** A hand-knotted rug's opposite sides differ by less than this. */
const SLANT = 0.06;

const placed = (corners: Corners, { width, height }: Pixels): Point[] =>
  corners.map(([x, y]) => [x * width, y * height]);

/** Whether each side of a quad runs along the photo's, to within `slack`. */
export const isUpright = (points: Point[], slack: number): boolean =>
  points.every((point, at) => Math.abs(point[1 - (at % 2)]! - around(points, at + 1)[1 - (at % 2)]!) <= slack);

/** Whether the camera looked at the product from one side. */
export function isSlanted(corners: Corners, photo: Pixels): boolean {
  const points = placed(corners, photo);
  const lengths = points.map(([x, y], at) => Math.hypot(around(points, at + 1)[0] - x, around(points, at + 1)[1] - y));
  return [0, 1].some((at) => Math.abs(Math.log(lengths[at]! / lengths[at + 2]!)) > SLANT);
}

/** Whether most of what lies around the corners is smooth, as a wall is, though its light may change. */
export function hangsOnWall(corners: Corners, photo: Pixels): boolean {
  const { width, height } = photo;
  const ring = inset(placed(corners, photo), -CLEARANCE * Math.max(width, height));
  const colours = ring.flatMap(([x, y], side) =>
    Array.from({ length: SAMPLES_A_SIDE }, (_, step): Rgb => {
      const [toX, toY] = around(ring, side + 1);
      return colourAt(photo, [x + ((toX - x) * step) / SAMPLES_A_SIDE, y + ((toY - y) * step) / SAMPLES_A_SIDE]);
    }),
  );
  const usual = middleColour(colours);
  return shareOf(colours, (colour, at) => apart(colour, colours.at(at - 1)!) <= 10 && apart(colour, usual) <= 60) > 0.7;
}
