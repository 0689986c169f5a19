import type { Vector } from '../contracts/facts';
import { lathe, placed, rod, type Solid } from './solids';

/** Half the trunk's width at each height, as shares of the whole height. */
const TRUNK: [number, number][] = [
  [0, 0.465],
  [0.06, 0.472],
  [0.094, 0.51],
  [0.092, 0.56],
  [0.08, 0.62],
  [0.088, 0.69],
  [0.103, 0.76],
  [0.105, 0.8],
  [0.085, 0.827],
  [0.03, 0.845],
  [0.026, 0.89],
  [0, 0.89],
];

/** The limbs of one side: the lower end, the upper end, and the radius at each. */
const LIMBS: [Vector, Vector, number, number][] = [
  [[0.055, 0.285, 0.005], [0.048, 0.51, 0], 0.032, 0.047],
  [[0.06, 0.03, -0.008], [0.055, 0.285, 0.005], 0.02, 0.032],
  [[0.068, 0.015, 0.07], [0.06, 0.022, -0.01], 0.015, 0.022],
  [[0.13, 0.635, -0.005], [0.102, 0.795, 0], 0.022, 0.029],
  [[0.14, 0.485, 0.015], [0.13, 0.635, -0.005], 0.015, 0.022],
  [[0.139, 0.435, 0.02], [0.14, 0.475, 0.016], 0.012, 0.017],
];

/** A plain human figure, one unit tall, that stands on the origin and faces +z. */
export function humanFigure(): Solid[] {
  const limbs = [1, -1].flatMap((side) => {
    const onSide = ([x, y, z]: Vector): Vector => [x * side, y, z];
    return LIMBS.map(([lower, upper, ...radii]) => rod(onSide(lower), onSide(upper), ...radii));
  });
  const head = placed(rod([0, -0.2, 0], [0, 0.2, 0], 0.85, 1), [0.047, 0.055, 0.055], [0, 0.934, 0.004]);
  return [head, placed(lathe(TRUNK), [1, 1, 0.62]), ...limbs];
}
