import { interpolate, rasterise } from '../geometry/rasterise';
import type { SurfacePoint } from './surface-point';

/** Edges are found at twice the poster's size each way. */
export const FINE = 2;
const SOLID_OPACITY = 0.95;
const INVISIBLE = 0.02;

/** What is nearest at each sample. `point` is -1 where nothing is. */
export class Layer {
  readonly nearness: Float32Array;
  readonly point: Int32Array;
  readonly triangle: Int32Array;

  constructor(samples: number) {
    this.nearness = new Float32Array(samples);
    this.point = new Int32Array(samples).fill(-1);
    this.triangle = new Int32Array(samples);
  }
}

/** A layer has 50 MB. Taking new ones for each of a product's posters keeps the garbage collector busy. */
let spare: WeakRef<Layer> | undefined;

function emptyLayer(samples: number): Layer {
  const layer = spare?.deref();
  spare = undefined;
  if (layer?.point.length !== samples) return new Layer(samples);
  layer.nearness.fill(0);
  layer.point.fill(-1);
  return layer;
}

/** Lets the next poster use a layer that nothing reads any more. */
export function recycle(layer: Layer): void {
  spare = new WeakRef(layer);
}

/** The nearest solid surface, and the nearest see-through one. */
export function findVisible(points: SurfacePoint[], side: number): { solid: Layer; transparent?: Layer } {
  const solid = emptyLayer(side * side);
  const transparent = points.some(({ look }) => look.alphaMode === 'BLEND') ? new Layer(side * side) : undefined;
  points.forEach((point, id) => {
    const {
      projected,
      look: { alphaMode, alphaCutoff, doubleSided },
      surface: { indices },
    } = point;
    rasterise(
      indices,
      projected,
      3,
      { width: side, height: side, cullBack: !doubleSided },
      (at, triangle, second, third) => {
        const nearness = interpolate(projected, 3, 2, indices, triangle, second, third);
        if (nearness <= solid.nearness[at]!) return;
        let layer = solid;
        if (alphaMode !== 'OPAQUE') {
          point.moveTo(triangle, (at % side) + 0.5, Math.floor(at / side) + 0.5);
          const opacity = point.opacity();
          if (opacity < (alphaMode === 'MASK' ? alphaCutoff : INVISIBLE)) return;
          if (alphaMode === 'BLEND' && opacity < SOLID_OPACITY) layer = transparent!;
          if (nearness <= layer.nearness[at]!) return;
        }
        layer.nearness[at] = nearness;
        layer.point[at] = id;
        layer.triangle[at] = triangle;
      },
    );
  });
  return { solid, transparent };
}
