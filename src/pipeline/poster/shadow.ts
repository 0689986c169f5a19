import type { Vector } from '../../contracts/facts';
import {
  DEFAULT_SHADOW,
  SHADOW_SPREAD,
  TIGHT_BLUR,
  TIGHT_DARKNESS,
  TIGHT_REACH,
  WALL_DROP,
} from '../../contracts/studio';
import { interpolate, rasterise } from '../geometry/rasterise';
import { centreOf, sizeOf, type Bounds } from '../geometry/surfaces';
import type { Triangles } from '../geometry/triangles';
import type { PosterOptions } from './options';

/** The blur's deviation at full softness, as a share of the shadow's square. */
const WIDEST_BLUR = 0.036;

function blur(values: Float32Array, side: number, deviation: number): Float32Array {
  const radius = Math.round(Math.sqrt(deviation * deviation + 0.25) - 0.5);
  let result = values;
  // Three box blurs each way come close to a Gaussian. Each pass also transposes.
  for (let pass = 0; pass < 6; pass++) {
    const from = result;
    result = new Float32Array(from.length);
    for (let row = 0; row < side; row++) {
      let sum = 0;
      for (let column = -radius; column < side; column++) {
        if (column + radius < side) sum += from[row * side + column + radius]!;
        if (column > radius) sum -= from[row * side + column - radius - 1]!;
        if (column >= 0) result[column * side + row] = Math.max(0, sum) / (2 * radius + 1);
      }
    }
  }
  return result;
}

/**
 * The brightness of the floor or wall, from 0 to 1, where a ray from the eye meets it.
 * The shadow is wide and soft, and tight where the product touches.
 */
export function contactShadow(
  meshes: readonly Triangles[],
  bounds: Bounds,
  eye: Vector,
  { wall = false, shadowOpacity = DEFAULT_SHADOW.opacity, shadowSoftness = DEFAULT_SHADOW.softness }: PosterOptions,
): (ray: Float32Array) => number {
  const [normal, across] = wall ? ([2, 1] as const) : ([1, 2] as const);
  const size = sizeOf(bounds);
  const centre = centreOf(bounds);
  const level = bounds.min[normal];
  if (!shadowOpacity || eye[normal] <= level) return () => 1;
  const side = shadowSoftness < 0.5 ? 256 : 128;
  const width = Math.max(size[0], size[across]);
  const scale = side / (width * SHADOW_SPREAD);
  const lowest = new Float32Array(side * side).fill(Infinity);
  for (const {
    indices,
    attributes: { POSITION },
  } of meshes) {
    const points = POSITION.map(
      (value, at) =>
        (at % 3 === 0 ? value - centre[0] : POSITION[at - (at % 3) + across]! - centre[across]) * scale + side / 2,
    );
    rasterise(indices, points, 3, { width: side, height: side }, (pixel, triangle, second, third) => {
      lowest[pixel] = Math.min(
        lowest[pixel]!,
        interpolate(POSITION, 3, normal, indices, triangle, second, third) - level,
      );
    });
  }
  const reach = Math.max(size[normal], 0.3 * width);
  const within = (distance: number): Float32Array => lowest.map((gap) => Math.max(0, 1 - gap / distance) ** 2);
  const deviation = side * (0.0017 + WIDEST_BLUR * shadowSoftness);
  const soft = blur(within(reach), side, deviation);
  const tight = blur(within(reach * TIGHT_REACH), side, deviation * TIGHT_BLUR);
  // The stage darkens the colour as it is shown, not the linear light.
  const kept = soft.map((value, at) => Math.max(0, 1 - shadowOpacity * (value + tight[at]! * TIGHT_DARKNESS)) ** 2.2);

  return (ray) => {
    const distance = (level - eye[normal]) / ray[normal]!;
    const column = (eye[0] + ray[0]! * distance - centre[0]) * scale + side / 2 - 0.5;
    const row =
      (eye[across] + ray[across]! * distance - centre[across]) * scale + side * (wall ? 0.5 + WALL_DROP : 0.5) - 0.5;
    if (!(distance > 0 && column >= 0 && row >= 0 && column < side - 1 && row < side - 1)) return 1;
    const at = (row | 0) * side + (column | 0);
    const along = column - (column | 0);
    const upper = kept[at]! * (1 - along) + kept[at + 1]! * along;
    return upper + (kept[at + side]! * (1 - along) + kept[at + side + 1]! * along - upper) * (row - (row | 0));
  };
}
