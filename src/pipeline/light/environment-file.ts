// The file that the stage lights with: a cube map, filtered for each roughness, so that no visitor's GPU has to do it.
// Gzip of 16-bit words: the side, the number of levels, then three planes (green, red minus green, blue minus green)
// of half floats over all levels and faces, each as its difference from the one before.
import { gunzipSync, gzipSync } from 'node:zlib';
import { DataUtils } from 'three';
import type { Vector } from '../../contracts/facts';
import { toHalf } from '../half-float';
import { clamp } from '../images/colour';
import { blurred, type LightAlong, type Panorama } from './panorama';

const SIDES = [128, 64, 32, 16, 8];
/** Mantissa bits dropped at each level. Sharp reflections hide banding, and they are most of the bytes. */
const DROPPED_BITS = [6, 5, 3, 0, 0];

/** OpenGL's faces in order, with x mirrored as three.js expects of a cube map that it did not render. */
const FACES: ((u: number, v: number) => Vector)[] = [
  (u, v) => [-1, -v, -u],
  (u, v) => [1, -v, u],
  (u, v) => [-u, 1, v],
  (u, v) => [-u, -1, -v],
  (u, v) => [-u, -v, 1],
  (u, v) => [u, -v, -1],
];

export function encodeEnvironment(panorama: Panorama): Uint8Array {
  const planes: [number[], number[], number[]] = [[], [], []];
  SIDES.forEach((side, level) => {
    // The inverse of three.js's choice of level for a roughness.
    const lightAlong = blurred(panorama, 1 - Math.sqrt(1 - level / (SIDES.length - 1)));
    const step = 2 ** DROPPED_BITS[level]!;
    for (const face of FACES) {
      for (let texel = 0; texel < side * side; texel++) {
        const towards = face(
          (((texel % side) + 0.5) * 2) / side - 1,
          ((Math.floor(texel / side) + 0.5) * 2) / side - 1,
        );
        const light = lightAlong(towards.map((part) => part / Math.hypot(...towards)) as Vector);
        const [red, green, blue] = light.map(
          (value) => Math.round(toHalf(Math.min(30_000, Math.max(0, value))) / step) * step,
        ) as Vector;
        [green, red - green, blue - green].forEach((value, plane) => planes[plane]!.push(value));
      }
    }
  });
  const differences = planes.flatMap((plane) => plane.map((value, at) => value - (plane[at - 1] ?? 0)));
  return gzipSync(Uint16Array.from([SIDES[0]!, SIDES.length].concat(differences)), { level: 9 });
}

/** The inverse of `FACES`: a direction's face, and its place there from -1 to 1. */
function placeOf([x, y, z]: Vector): [face: number, u: number, v: number] {
  const most = Math.max(Math.abs(x), Math.abs(y), Math.abs(z));
  if (Math.abs(x) === most) return [x < 0 ? 0 : 1, z / x, -y / most];
  if (Math.abs(y) === most) return [y > 0 ? 2 : 3, -x / most, z / y];
  return [z > 0 ? 4 : 5, -x / z, -y / most];
}

/** For each roughness, the light that the stage reads from a file. */
export function decodeEnvironment(file: Uint8Array): (roughness: number) => LightAlong {
  const words = new Uint16Array(new Uint8Array(gunzipSync(file)).buffer);
  const top = words[0]!;
  const levels = words[1]!;
  const count = (words.length - 2) / 3;
  const planes = [0, 1, 2].map((plane) => words.subarray(2 + plane * count, 2 + (plane + 1) * count));
  for (const plane of planes) for (let at = 1; at < count; at++) plane[at]! += plane[at - 1]!;
  const [green, red, blue] = planes as [Uint16Array, Uint16Array, Uint16Array];
  const lightAt = (at: number): number[] =>
    [red[at]!, 0, blue[at]!].map((more) => DataUtils.fromHalfFloat((green[at]! + more) & 0xffff));

  const sample = (level: number, direction: Vector, weight: number, out: number[]): void => {
    const side = top >> level;
    const [face, u, v] = placeOf(direction);
    const first = 8 * (top * top - side * side) + face * side * side;
    const [x, y] = [u, v].map((place) => clamp(((place + 1) * side - 1) / 2, 0, side - 1.001)) as [number, number];
    for (let corner = 0; corner < 4; corner++) {
      const share = (corner & 1 ? x % 1 : 1 - (x % 1)) * (corner & 2 ? y % 1 : 1 - (y % 1)) * weight;
      lightAt(first + ((y | 0) + (corner >> 1)) * side + (x | 0) + (corner & 1)).forEach(
        (light, channel) => (out[channel]! += light * share),
      );
    }
  };
  return (roughness) => (direction) => {
    const place = (levels - 1) * roughness * (2 - roughness);
    const level = Math.min(levels - 2, Math.floor(place));
    const light = [0, 0, 0];
    sample(level, direction, level + 1 - place, light);
    sample(level + 1, direction, place - level, light);
    return light;
  };
}
