// A software renderer, so that a poster needs no browser and no GPU.
import { setImmediate } from 'node:timers/promises';
import type { Document } from '@gltf-transform/core';
import { interpolate, rasterise } from '../geometry/rasterise';
import { boundsOf, surfacesOf } from '../geometry/surfaces';
import { linearOfHex, srgbByte } from '../images/colour';
import { looksOf } from '../images/look';
import type { Pixels } from '../images/pixels';
import { bestView, frame } from './camera';
import { floorShadow } from './floor-shadow';
import type { PosterOptions } from './options';
import { createShader } from './shader';
import { SurfacePoint } from './surface-point';

/** Edges are found at twice the size each way, but each triangle is lit only once a pixel. */
const FINE = 2;
const SOLID_ENOUGH = 0.95;
const INVISIBLE = 0.02;
/** A flat product in the colour of its background, such as a white canvas, gets this background instead. */
const CONTRAST = '9aa3b8';
const LEAST_CONTRAST = 24;
/** Image encoders wait on the event loop, so it gets a turn after this many pixels. */
const PIXELS_A_TURN = 16_384;
/** Turns the editor's shadow intensity into a share of the floor's linear light. */
const SHADOW_GAIN = 2;

/** What is nearest at each sample. `point` is -1 where nothing is. */
class Layer {
  readonly nearness: Float32Array;
  readonly point: Int32Array;
  readonly triangle: Int32Array;

  constructor(samples: number) {
    this.nearness = new Float32Array(samples);
    this.point = new Int32Array(samples).fill(-1);
    this.triangle = new Int32Array(samples);
  }
}

/** The nearest solid surface, and the nearest see-through one. */
function findVisible(points: SurfacePoint[], side: number): { solid: Layer; veil?: Layer } {
  const solid = new Layer(side * side);
  const veil = points.some(({ look }) => look.alphaMode === 'BLEND') ? new Layer(side * side) : undefined;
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
          if (alphaMode === 'BLEND' && opacity < SOLID_ENOUGH) layer = veil!;
          if (nearness <= layer.nearness[at]!) return;
        }
        layer.nearness[at] = nearness;
        layer.point[at] = id;
        layer.triangle[at] = triangle;
      },
    );
  });
  return { solid, veil };
}

/** The picture on its background. Alpha says how much of each pixel the product covers. */
export async function render(document: Document, options: PosterOptions): Promise<Pixels> {
  const { side = 1024, background = 'ffffff', exposure = 1, shadowOpacity = 0.2 } = options;
  const surfaces = [...surfacesOf(document)];
  const looks = await looksOf(surfaces.map(({ material }) => material));
  const bounds = boundsOf(surfaces);
  const camera = frame(
    surfaces,
    bounds,
    side * FINE,
    options.direction?.some(Boolean) ? options.direction : bestView(surfaces, bounds),
  );
  const points = surfaces.map(
    (surface, at) => new SurfacePoint(surface, looks.get(surface.material)!, camera.projected[at]!, FINE * FINE),
  );
  const { solid, veil } = findVisible(points, side * FINE);
  const [shade, shadowAt, backdrop] = [createShader(exposure), floorShadow(surfaces, bounds), linearOfHex(background)];
  const [ray, sum] = [new Float32Array(3), new Float32Array(4)];

  /** Lights a layer's samples, and reuses the last colour for the same triangle in the same pixel. */
  const lighter = (layer: Layer) => {
    const colour = new Float32Array(4);
    let [lastPixel, lastSample] = [-1, 0];
    return (pixel: number, at: number, x: number, y: number): Float32Array => {
      if (
        pixel === lastPixel &&
        layer.triangle[at] === layer.triangle[lastSample] &&
        layer.point[at] === layer.point[lastSample]
      )
        return colour;
      const point = points[layer.point[at]!]!;
      camera.ray(x, y, ray);
      shade(point, point.moveTo(layer.triangle[at]!, x, y), ray, colour);
      colour[3] = layer === solid ? 1 : point.opacity();
      lastPixel = pixel;
      lastSample = at;
      return colour;
    };
  };
  const [lightSolid, lightVeil] = [lighter(solid), veil && lighter(veil)];

  const data = new Uint8Array(side * side * 4);
  for (let pixel = 0; pixel < side * side; pixel++) {
    if (pixel % PIXELS_A_TURN === 0) await setImmediate();
    const left = (pixel % side) * FINE;
    const top = Math.floor(pixel / side) * FINE;
    camera.ray(left + FINE / 2, top + FINE / 2, ray);
    const toFloor = (bounds.min[1] - camera.eye[1]) / ray[1]!;
    const floor =
      toFloor > 0
        ? Math.max(
            0,
            1 -
              shadowOpacity *
                SHADOW_GAIN *
                shadowAt(camera.eye[0] + ray[0]! * toFloor, camera.eye[2] + ray[2]! * toFloor),
          )
        : 1;
    sum.fill(0);
    for (let sample = 0; sample < FINE * FINE; sample++) {
      const x = left + (sample % FINE);
      const y = top + Math.floor(sample / FINE);
      const at = y * side * FINE + x;
      const under = solid.point[at]! < 0 ? undefined : lightSolid(pixel, at, x + 0.5, y + 0.5);
      const over =
        veil && veil.nearness[at]! > solid.nearness[at]! ? lightVeil!(pixel, at, x + 0.5, y + 0.5) : undefined;
      for (let channel = 0; channel < 3; channel++) {
        const behind = under ? under[channel]! : backdrop[channel]! * floor;
        sum[channel]! += over ? behind + (over[channel]! - behind) * over[3]! : behind;
      }
      sum[3]! += under ? 1 : over ? over[3]! : 0;
    }
    for (let channel = 0; channel < 3; channel++) data[pixel * 4 + channel] = srgbByte(sum[channel]! / FINE ** 2);
    data[pixel * 4 + 3] = (sum[3]! * 255) / FINE ** 2;
  }
  const blank =
    background !== CONTRAST &&
    data.every((value, at) => at % 4 === 3 || Math.abs(value - data[at % 4]!) < LEAST_CONTRAST);
  return blank ? render(document, { ...options, background: CONTRAST }) : { data, width: side, height: side };
}
