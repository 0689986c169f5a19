import { interpolate, rasterise } from '../geometry/rasterise';
import { centreOf, sizeOf, type Bounds } from '../geometry/surfaces';
import type { Triangles } from '../geometry/triangles';

const SIDE = 128;
/** The shadow's square, in widths of the product. */
const SPREAD = 1.8;

function blur(values: Float32Array, radius: number): Float32Array {
  let result = values;
  // Three box blurs each way come close to a Gaussian. Each pass also transposes.
  for (let pass = 0; pass < 6; pass++) {
    const from = result;
    result = from.map((_, at) => {
      const [row, column] = [at % SIDE, Math.floor(at / SIDE)];
      let sum = 0;
      for (let other = Math.max(0, column - radius); other <= Math.min(SIDE - 1, column + radius); other++)
        sum += from[row * SIDE + other]!;
      return sum / (2 * radius + 1);
    });
  }
  return result;
}

/** How much the product darkens the floor at (x, z), from 0 to 1: wide and soft, and tight where it touches. */
export function floorShadow(meshes: readonly Triangles[], bounds: Bounds): (x: number, z: number) => number {
  const [width, height, depth] = sizeOf(bounds);
  const [centreX, , centreZ] = centreOf(bounds);
  const scale = SIDE / (Math.max(width, depth) * SPREAD);
  const lowest = new Float32Array(SIDE * SIDE).fill(Infinity);
  for (const {
    indices,
    attributes: { POSITION },
  } of meshes) {
    const points = POSITION.map(
      (value, at) =>
        (at % 3 === 0 ? (value - centreX) * scale : (POSITION[at - (at % 3) + 2]! - centreZ) * scale) + SIDE / 2,
    );
    rasterise(indices, points, 3, { width: SIDE, height: SIDE }, (pixel, triangle, second, third) => {
      lowest[pixel] = Math.min(
        lowest[pixel]!,
        interpolate(POSITION, 3, 1, indices, triangle, second, third) - bounds.min[1],
      );
    });
  }
  const reach = Math.max(height, 0.3 * Math.max(width, depth));
  const within = (distance: number): Float32Array => lowest.map((gap) => Math.max(0, 1 - gap / distance) ** 2);
  const [soft, tight] = [blur(within(reach), 4), blur(within(reach * 0.1), 1)];
  const shade = soft.map((value, at) => Math.min(1, value + tight[at]! * 0.8));

  return (x, z) => {
    const column = (x - centreX) * scale + SIDE / 2 - 0.5;
    const row = (z - centreZ) * scale + SIDE / 2 - 0.5;
    if (!(column >= 0 && row >= 0 && column < SIDE - 1 && row < SIDE - 1)) return 0;
    const at = (row | 0) * SIDE + (column | 0);
    const across = column - (column | 0);
    const upper = shade[at]! * (1 - across) + shade[at + 1]! * across;
    return upper + (shade[at + SIDE]! * (1 - across) + shade[at + SIDE + 1]! * across - upper) * (row - (row | 0));
  };
}
