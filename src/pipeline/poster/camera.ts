import { vec3 } from 'gl-matrix';
import type { Vector } from '../../contracts/facts';
import { defaultDirection, FRAME_MARGIN, FURTHEST, NEAREST } from '../../contracts/studio';
import { centreOf, sizeOf, type Bounds, type Surface } from '../geometry/surfaces';
import { faceNormals, type Triangles } from '../geometry/triangles';
import type { Lens } from './options';

/** In diagonals of the product: far enough for the mild perspective of a catalogue photo. */
const DISTANCE = 2.2;
/** How much of a catalogue picture's width or height the product takes. */
export const FILL = 0.82;
const LEAST_SHOWN = 0.03;
/** In radii. The renderer has no near-plane clipping, so the camera stays this far in front of the product, and zooms. */
const CLEARANCE = 0.05;
/** In picture widths: how near its edge a panned product may come. */
const EDGE = 0.03;

export interface Camera {
  eye: Vector;
  /** For each mesh and vertex: x and y in pixels, and one over the depth. */
  projected: Float32Array[];
  /** Writes the direction of the ray through a pixel into `out`. */
  ray(x: number, y: number, out: Float32Array): void;
}

/** The default view or, for a one-sided model that shows nothing from there, a view of the side that it has. */
export function bestView(surfaces: readonly Surface[], bounds: Bounds, wall?: boolean): Vector {
  const usual = defaultDirection(sizeOf(bounds), wall);
  const facing: Vector = [0, 0, 0];
  let whole = 0;
  let shown = 0;
  for (const surface of surfaces) {
    const normals = faceNormals(surface);
    const twoSided = surface.material?.getDoubleSided();
    for (let at = 0; at < normals.length; at += 3) {
      const towards = normals[at]! * usual[0] + normals[at + 1]! * usual[1] + normals[at + 2]! * usual[2];
      shown += twoSided ? Math.abs(towards) : Math.max(0, towards);
      whole += Math.abs(normals[at]!) + Math.abs(normals[at + 1]!) + Math.abs(normals[at + 2]!);
      for (let axis = 0; axis < 3; axis++) facing[axis]! += normals[at + axis]!;
    }
  }
  return shown > whole * LEAST_SHOWN || !facing.some(Boolean)
    ? usual
    : (vec3.scaleAndAdd(facing, vec3.normalize(facing, facing), usual, 0.4) as Vector);
}

/** How far the meshes reach from a point in a direction. */
function reachOf(meshes: readonly Triangles[], from: Vector, [x, y, z]: Vector): number {
  let reach = -Infinity;
  for (const { indices, attributes } of meshes) {
    const { POSITION: p } = attributes;
    for (const vertex of indices)
      reach = Math.max(reach, p[vertex * 3]! * x + p[vertex * 3 + 1]! * y + p[vertex * 3 + 2]! * z);
  }
  return reach - vec3.dot(from, [x, y, z]);
}

/** Where the viewer's camera starts, and its focal length in picture widths. */
function viewerStart(
  { fov, distance, minDistance }: Lens,
  radius: number,
  reach: number,
): { distance: number; zoom: number } {
  const half = (fov * Math.PI) / 360;
  const framed = (radius * FRAME_MARGIN) / Math.sin(half);
  const wanted = Math.min(framed * FURTHEST, Math.max(distance || framed, minDistance || radius * NEAREST));
  const outside = Math.max(wanted, reach + radius * CLEARANCE);
  return { distance: outside, zoom: outside / wanted / (2 * Math.tan(half)) };
}

/** Looks at the meshes from a direction: through a lens, or so that their outline fills the picture and is centred. */
export function frame(
  meshes: readonly Triangles[],
  bounds: Bounds,
  side: number,
  direction: Vector,
  lens?: Lens,
): Camera {
  const diagonal = Math.hypot(...sizeOf(bounds));
  const unit = (vector: vec3): Vector => vec3.normalize([0, 0, 0], vector) as Vector;
  const back = unit(direction);
  const target = lens?.target ?? centreOf(bounds);
  const start = lens && viewerStart(lens, diagonal / 2, reachOf(meshes, target, back));
  const right = back[0] || back[2] ? unit([back[2], 0, -back[0]]) : ([1, 0, 0] as Vector);
  const down = vec3.cross([0, 0, 0], right, back) as Vector;
  const eye = vec3.scaleAndAdd([0, 0, 0], target, back, start?.distance ?? diagonal * DISTANCE) as Vector;

  const low = [Infinity, Infinity] as number[];
  const high = [-Infinity, -Infinity] as number[];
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

  const zoom = side * (start?.zoom ?? FILL / Math.max(high[0]! - low[0]!, high[1]! - low[1]!));
  const shift = (axis: number): number => {
    if (!start) return side / 2 - (zoom * (low[axis]! + high[axis]!)) / 2;
    // A viewer is wider than the poster, so a pan stops short of cutting a product that fits.
    const least = side * EDGE - zoom * low[axis]!;
    const most = side * (1 - EDGE) - zoom * high[axis]!;
    return lens.target && least <= most ? Math.min(most, Math.max(least, side / 2)) : side / 2;
  };
  const shiftX = shift(0);
  const shiftY = shift(1);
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
