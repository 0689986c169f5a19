import { TextureInfo } from '@gltf-transform/core';
import type { Transform } from '@gltf-transform/extensions';
import type { Triangles } from '../geometry/triangles';
import type { Pixels } from './pixels';

/** How a texture lies on a mesh: the UV set, and the 2x3 matrix of `KHR_texture_transform`, by rows. */
export interface Mapping {
  set: number;
  matrix: readonly [number, number, number, number, number, number];
  wrapS: number;
  wrapT: number;
}

export const { REPEAT, CLAMP_TO_EDGE, MIRRORED_REPEAT } = TextureInfo.WrapMode as Record<
  'REPEAT' | 'CLAMP_TO_EDGE' | 'MIRRORED_REPEAT',
  number
>;

export function mappingOf(info: TextureInfo): Mapping {
  const transform = info.getExtension<Transform>('KHR_texture_transform');
  const [scaleU, scaleV] = transform?.getScale() ?? [1, 1];
  const [moveU, moveV] = transform?.getOffset() ?? [0, 0];
  const cos = Math.cos(transform?.getRotation() ?? 0);
  const sin = Math.sin(transform?.getRotation() ?? 0);
  return {
    set: transform?.getTexCoord() ?? info.getTexCoord(),
    matrix: [cos * scaleU, sin * scaleV, moveU, -sin * scaleU, cos * scaleV, moveV],
    wrapS: info.getWrapS(),
    wrapT: info.getWrapT(),
  };
}

export const samePlace = (a: Mapping, b: Mapping): boolean =>
  a.set === b.set && a.matrix.every((value, at) => Math.abs(value - b.matrix[at]!) < 1e-6);

/** Where each vertex lands on the texture. A mesh without that UV set shows the texture's first pixel. */
export function mappedUvs({ attributes }: Triangles, { set, matrix: [a, b, c, d, e, f] }: Mapping): Float32Array {
  const uvs = attributes[`TEXCOORD_${set}`] ?? new Float32Array((attributes.POSITION.length / 3) * 2);
  const mapped = new Float32Array(uvs.length);
  for (let at = 0; at < uvs.length; at += 2) {
    mapped[at] = a * uvs[at]! + b * uvs[at + 1]! + c;
    mapped[at + 1] = d * uvs[at]! + e * uvs[at + 1]! + f;
  }
  return mapped;
}

/** Twice the area that a triangle takes of its texture, which is 1 by 1. Negative where it is mirrored. */
export function uvArea(indices: Uint32Array, uvs: Float32Array, triangle: number): number {
  const a = indices[triangle * 3]! * 2;
  const b = indices[triangle * 3 + 1]! * 2;
  const c = indices[triangle * 3 + 2]! * 2;
  return (uvs[b]! - uvs[a]!) * (uvs[c + 1]! - uvs[a + 1]!) - (uvs[c]! - uvs[a]!) * (uvs[b + 1]! - uvs[a + 1]!);
}

function wrap(texel: number, size: number, mode: number): number {
  if (texel >= 0 && texel < size) return texel;
  if (mode === CLAMP_TO_EDGE) return texel < 0 ? 0 : size - 1;
  const period = mode === MIRRORED_REPEAT ? size * 2 : size;
  const inPeriod = (((texel % period) + period) % period) | 0;
  return inPeriod < size ? inPeriod : period - 1 - inPeriod;
}

/** Writes the bilinear sample at (u, v) into `out`, as four numbers from 0 to 255. */
export function sample(
  { data, width, height }: Pixels,
  { wrapS, wrapT }: Mapping,
  u: number,
  v: number,
  out: Float32Array,
): void {
  const x = u * width - 0.5;
  const y = v * height - 0.5;
  const left = Math.floor(x) | 0;
  const top = Math.floor(y) | 0;
  const across = x - left;
  const down = y - top;
  const x0 = wrap(left, width, wrapS) * 4;
  const x1 = wrap(left + 1, width, wrapS) * 4;
  const y0 = wrap(top, height, wrapT) * width * 4;
  const y1 = wrap(top + 1, height, wrapT) * width * 4;
  for (let channel = 0; channel < 4; channel++) {
    const upper = data[y0 + x0 + channel]! * (1 - across) + data[y0 + x1 + channel]! * across;
    const lower = data[y1 + x0 + channel]! * (1 - across) + data[y1 + x1 + channel]! * across;
    out[channel] = upper + (lower - upper) * down;
  }
}

/** The directions in which u and v grow along a triangle: six numbers, two unit vectors. */
export function tangentFrame(
  { indices, attributes: { POSITION: p } }: Triangles,
  uvs: Float32Array,
  triangle: number,
  out: Float32Array,
): void {
  const a = indices[triangle * 3]!;
  const b = indices[triangle * 3 + 1]!;
  const c = indices[triangle * 3 + 2]!;
  const u1 = uvs[b * 2]! - uvs[a * 2]!;
  const v1 = uvs[b * 2 + 1]! - uvs[a * 2 + 1]!;
  const u2 = uvs[c * 2]! - uvs[a * 2]!;
  const v2 = uvs[c * 2 + 1]! - uvs[a * 2 + 1]!;
  const sign = Math.sign(u1 * v2 - u2 * v1);
  for (let axis = 0; axis < 3; axis++) {
    const first = p[b * 3 + axis]! - p[a * 3 + axis]!;
    const second = p[c * 3 + axis]! - p[a * 3 + axis]!;
    out[axis] = (first * v2 - second * v1) * sign;
    out[3 + axis] = (second * u1 - first * u2) * sign;
  }
  for (let at = 0; at < 6; at += 3) {
    const length = Math.sqrt(out[at]! ** 2 + out[at + 1]! ** 2 + out[at + 2]! ** 2) || 1;
    for (let axis = 0; axis < 3; axis++) out[at + axis]! /= length;
  }
}
