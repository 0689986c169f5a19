import { vec3 } from 'gl-matrix';
import type { Vector } from '../../contracts/facts';
import { centreOf, sizeOf, type Bounds } from '../geometry/surfaces';
import type { Triangles } from '../geometry/triangles';

/** In diagonals of the product: far enough for the mild perspective of a catalogue photo. */
const DISTANCE = 2.2;
const FILL = 0.82;
/** Lower than this share of its width, a product is shown from higher up. */
const FLAT = 0.15;

export interface Camera {
  eye: Vector;
  /** For each mesh and vertex: x and y in pixels, and one over the depth. */
  projected: Float32Array[];
  /** Writes the direction of the ray through a pixel into `out`. */
  ray(x: number, y: number, out: Float32Array): void;
}

function threeQuarterView([width, height, depth]: Vector): Vector {
  return [0.5, height < Math.min(width, depth) * FLAT ? 1 : 0.28, 0.87];
}

/** Looks at the meshes from a direction, so that their outline fills the picture and is centred in it. */
export function frame(meshes: readonly Triangles[], bounds: Bounds, side: number, direction?: Vector): Camera {
  const unit = (vector: vec3): Vector => vec3.normalize([0, 0, 0], vector) as Vector;
  const back = unit(direction?.some(Boolean) ? direction : threeQuarterView(sizeOf(bounds)));
  const right = back[0] || back[2] ? unit([back[2], 0, -back[0]]) : ([1, 0, 0] as Vector);
  const down = vec3.cross([0, 0, 0], right, back) as Vector;
  const eye = vec3.scaleAndAdd([0, 0, 0], centreOf(bounds), back, Math.hypot(...sizeOf(bounds)) * DISTANCE) as Vector;

  const [low, high] = [
    [Infinity, Infinity],
    [-Infinity, -Infinity],
  ] as [number[], number[]];
  const projected = meshes.map(({ indices, attributes: { POSITION } }) => {
    const points = new Float32Array(POSITION.length);
    for (let at = 0; at < points.length; at += 3) {
      const x = POSITION[at]! - eye[0];
      const y = POSITION[at + 1]! - eye[1];
      const z = POSITION[at + 2]! - eye[2];
      const nearness = -1 / (x * back[0] + y * back[1] + z * back[2]);
      points[at] = (x * right[0] + y * right[1] + z * right[2]) * nearness;
      points[at + 1] = (x * down[0] + y * down[1] + z * down[2]) * nearness;
      points[at + 2] = nearness;
    }
    for (const vertex of indices) {
      for (let axis = 0; axis < 2; axis++) {
        low[axis] = Math.min(low[axis]!, points[vertex * 3 + axis]!);
        high[axis] = Math.max(high[axis]!, points[vertex * 3 + axis]!);
      }
    }
    return points;
  });

  const zoom = (side * FILL) / Math.max(high[0]! - low[0]!, high[1]! - low[1]!);
  const [shiftX, shiftY] = [0, 1].map((axis) => side / 2 - (zoom * (low[axis]! + high[axis]!)) / 2) as [number, number];
  for (const points of projected) {
    for (let at = 0; at < points.length; at += 3) {
      points[at] = points[at]! * zoom + shiftX;
      points[at + 1] = points[at + 1]! * zoom + shiftY;
    }
  }
  return {
    eye,
    projected,
    ray(x, y, out) {
      for (let axis = 0; axis < 3; axis++)
        out[axis] = (right[axis]! * (x - shiftX) + down[axis]! * (y - shiftY)) / zoom - back[axis]!;
    },
  };
}
