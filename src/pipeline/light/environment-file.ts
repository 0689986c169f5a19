// The file that the stage lights with: a cube map, filtered for each roughness, so that no visitor's GPU has to do it.
// Gzip of 16-bit words: the side, the number of levels, then three planes (green, red minus green, blue minus green)
// of half floats over all levels and faces, each as its difference from the one before.
import { gzipSync } from 'node:zlib';
import type { Vector } from '../../contracts/facts';
import { toHalf } from '../half-float';
import { blurred, type Panorama } from './panorama';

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
