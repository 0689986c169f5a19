import type { Vector } from '../../../contracts/facts';
import type { Box, Layout } from './layout';

/** A long lens, so that what is nearer does not look much larger. */
export const FOV = 28;
/** How much of the picture the room takes. The rest is for the caption and the controls. */
const FILL = { width: 0.82, height: 0.69 };
const CENTRING_ROUNDS = 4;

const dot = (a: Vector, b: Vector): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

const cornersOf = ({ min, max }: Box): Vector[] =>
  [min, max].flatMap(([x]) => [min, max].flatMap(([, y]) => [min, max].map(([, , z]): Vector => [x, y, z])));

/** The points that must be in the picture. */
export function outlineOf({ room, wall, reach, figure }: Layout, figureHeight: number): Vector[] {
  const edges = cornersOf(room).filter(([, y, z]) => y === 0 || (wall && z === 0));
  return [...edges, ...cornersOf(reach), [figure[0], figureHeight, figure[2]]];
}

/** What to look at, and from how far, for the points to fill the middle of a picture of this shape. */
export function frame(
  points: Vector[],
  { phi, theta }: Layout['view'],
  aspect: number,
): { target: Vector; radius: number } {
  const back: Vector = [Math.sin(phi) * Math.sin(theta), Math.cos(phi), Math.sin(phi) * Math.cos(theta)];
  const right: Vector = [Math.cos(theta), 0, -Math.sin(theta)];
  const up: Vector = [-Math.cos(phi) * Math.sin(theta), Math.sin(phi), -Math.cos(phi) * Math.cos(theta)];
  const seen = points.map((point): Vector => [dot(point, right), dot(point, up), dot(point, back)]);
  const slope = Math.tan((FOV * Math.PI) / 360);
  const slopes = [slope * aspect * FILL.width, slope * FILL.height];
  const middleOf = (values: number[]): number => (Math.min(...values) + Math.max(...values)) / 2;
  const middle = [0, 1, 2].map((axis) => middleOf(seen.map((point) => point[axis]!))) as Vector;
  const eyeDepth = (): number =>
    Math.max(
      ...seen.flatMap((point) => slopes.map((each, axis) => point[2] + Math.abs(point[axis]! - middle[axis]!) / each)),
    );
  // The distance and the middle depend on each other through perspective.
  for (let round = 0; round < CENTRING_ROUNDS; round++) {
    const eye = eyeDepth();
    for (const axis of [0, 1] as const)
      middle[axis] +=
        (eye - middle[2]) * middleOf(seen.map((point) => (point[axis] - middle[axis]) / (eye - point[2])));
  }
  const target = [0, 1, 2].map((axis) => dot(middle, [right[axis]!, up[axis]!, back[axis]!])) as Vector;
  return { target, radius: eyeDepth() - middle[2] };
}
