// Seamless textures for the sample, from noise.
import { noise } from '../images/noise';
import { imageOf } from '../images/pixels';

const SIDE = 512;
const THREADS = 64;

function jpeg(colourAt: (u: number, v: number) => number[]): Promise<Uint8Array> {
  const data = new Uint8ClampedArray(SIDE * SIDE * 4).fill(255);
  for (let pixel = 0; pixel < SIDE * SIDE; pixel++)
    data.set(colourAt((pixel % SIDE) / SIDE, Math.floor(pixel / SIDE) / SIDE), pixel * 4);
  return imageOf({ data: new Uint8Array(data.buffer), width: SIDE, height: SIDE })
    .removeAlpha()
    .jpeg({ quality: 92, chromaSubsampling: '4:4:4' })
    .toBuffer();
}

export function walnut(): Promise<Uint8Array> {
  return jpeg((u, v) => {
    const rings = 0.5 + 0.5 * Math.sin((v * 22 + noise(u, v, 2, 5) * 3.2) * 2 * Math.PI);
    const tone = 0.62 + 0.2 * rings + 0.22 * noise(u, v, 6, 200) + 0.2 * noise(u, v, 2, 9);
    return [128, 82, 50].map((channel) => channel * tone);
  });
}

/** The height of a plain weave, whose threads vary in thickness. */
function weave(u: number, v: number): number {
  const warp = Math.sin(u * THREADS * Math.PI);
  const weft = Math.sin(v * THREADS * Math.PI);
  const over = warp * weft;
  return Math.max(
    Math.abs(warp) * (0.6 + 0.4 * over) * (0.6 + noise(u, v, THREADS, 10)),
    Math.abs(weft) * (0.6 - 0.4 * over) * (0.6 + noise(u, v, 10, THREADS)),
  );
}

/** Nearly white, so that the material's own colour dyes it. */
export function woolColour(): Promise<Uint8Array> {
  return jpeg((u, v) => Array<number>(3).fill(186 + 42 * weave(u, v) + 22 * noise(u, v, 48, 48)));
}

export function woolNormals(): Promise<Uint8Array> {
  const step = 1 / SIDE;
  return jpeg((u, v) => {
    const normal = [weave(u - step, v) - weave(u + step, v), weave(u, v + step) - weave(u, v - step), 1.3];
    return normal.map((part) => 127.5 + (127.5 * part) / Math.hypot(...normal));
  });
}
