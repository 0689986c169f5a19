// The photo as a texture, and the seamless ones for pile, yarn, cloth and wood.
import type { Rgb } from '../../../pipeline/images/colour';
import { noise } from '../../../pipeline/images/noise';
import { imageOf, resized, type Pixels } from '../../../pipeline/images/pixels';
import type { Point } from './polygon';
import { sum } from './statistics';

/** The final WebP. It is encoded once, so that all sizes share one file. */
export interface Image {
  name: string;
  bytes: Uint8Array;
}

type Field = (u: number, v: number) => number;

const TURN = 2 * Math.PI;
const RELIEF_TILE = 64;
/** Rows that keep one strip from bleeding into the next when the texture is filtered. */
const STRIP_PADDING = 8;

export async function photoTexture(pixels: Pixels, maxSide: number): Promise<Image> {
  const image = imageOf(pixels).removeAlpha().resize(maxSide, maxSide, { fit: 'inside', withoutEnlargement: true });
  return { name: 'Photo', bytes: await image.webp({ quality: 80, effort: 2 }).toBuffer() };
}

/** Strips one below the other, each as wide as the texture, and where each lies from top to bottom. */
export async function fringeTexture(strips: Pixels[], maxSide: number): Promise<{ image: Image; rows: Point[] }> {
  const widest = Math.max(...strips.map((strip) => strip.width));
  const width = Math.min(maxSide, widest);
  const padded = await Promise.all(
    strips.map(async (strip) => {
      const pixels = await resized(strip, width, Math.ceil((strip.height * width) / widest));
      const line = (row: number): Uint8Array => pixels.data.subarray(row * width * 4, (row + 1) * width * 4);
      const repeated = (row: number): Uint8Array[] => Array<Uint8Array>(STRIP_PADDING).fill(line(row));
      return Buffer.concat([...repeated(0), pixels.data, ...repeated(pixels.height - 1)]);
    }),
  );
  const ends = [0, ...padded.map((_, at) => sum(padded.slice(0, at + 1).map(({ length }) => length / width / 4)))];
  const height = ends.at(-1)!;
  const image = imageOf({ data: Buffer.concat(padded), width, height });
  return {
    image: { name: 'Fringe', bytes: await image.webp({ quality: 80, effort: 2, exact: true }).toBuffer() },
    rows: strips.map((_, at) => [(ends[at]! + STRIP_PADDING) / height, (ends[at + 1]! - STRIP_PADDING) / height]),
  };
}

function drawn(side: number, colourAt: (u: number, v: number) => number[]): Pixels {
  const data = new Uint8ClampedArray(side * side * 4).fill(255);
  for (let pixel = 0; pixel < side * side; pixel++)
    data.set(colourAt((pixel % side) / side, Math.floor(pixel / side) / side), pixel * 4);
  return { data: new Uint8Array(data.buffer), width: side, height: side };
}

function normalsOf(side: number, height: Field, steepness: number): Pixels {
  const step = 0.5 / side;
  return drawn(side, (u, v) => {
    const normal = [
      height(u - step, v) - height(u + step, v),
      height(u, v + step) - height(u, v - step),
      1 / steepness,
    ];
    return normal.map((part) => 127.5 + (127.5 * part) / Math.hypot(...normal));
  });
}

/** These are the same for every product, so a process draws each once. */
function once(name: string, draw: () => Pixels): () => Promise<Image> {
  let image: Promise<Image> | undefined;
  return () =>
    (image ??= imageOf(draw())
      .removeAlpha()
      .webp({ quality: 82, effort: 2, smartSubsample: true })
      .toBuffer()
      .then((bytes) => ({ name, bytes })));
}

/**
 * A normal map that lies on the photo's own UVs, since Quick Look draws one mapping for each material. It repeats one
 * tile, which a lossless file stores only once.
 */
async function relief(name: string, tile: Pixels, picture: Point, side: number): Promise<Image> {
  const [width, height] = picture.map((pixels) =>
    Math.max(4, Math.round((pixels / Math.max(...picture)) * side)),
  ) as Point;
  const whole = imageOf(tile)
    .removeAlpha()
    .extend({
      right: Math.max(0, width - tile.width),
      bottom: Math.max(0, height - tile.height),
      extendWith: 'repeat',
    });
  return { name, bytes: await whole.webp({ lossless: true, effort: 1, quality: 60 }).toBuffer() };
}

const tufts: Field = (u, v) =>
  noise(u, v, 29, 29) * 0.6 + noise(u + 0.31, v + 0.17, 41, 37) * 0.5 + noise(u, v, 11, 13) * 0.25;

export const pileNormals = (picture: Point, side: number): Promise<Image> =>
  relief('Pile', normalsOf(RELIEF_TILE, tufts, 0.8), picture, side);

/** The height of a plain weave of so many threads, which vary in thickness. */
const weave =
  (threads: number): Field =>
  (u, v) => {
    const warp = Math.sin(u * threads * Math.PI);
    const weft = Math.sin(v * threads * Math.PI);
    return Math.max(
      Math.abs(warp) * (0.6 + 0.4 * warp * weft) * (0.6 + noise(u, v, threads, 4)),
      Math.abs(weft) * (0.6 - 0.4 * warp * weft) * (0.6 + noise(u, v, 4, threads)),
    );
  };

const threads: Field = (u, v) => noise(u, v, 32, 5) + noise(u, v, 5, 32);

export const canvasNormals = (picture: Point, side: number): Promise<Image> =>
  relief('Canvas weave', normalsOf(RELIEF_TILE, threads, 0.2), picture, side);

/** Yarn wound over an edge at a slant: eight turns along u, and from the backing to the pile along v. */
const winding: Field = (u, v) => Math.abs(Math.sin((u * 8 + v) * Math.PI)) * (0.8 + 0.4 * noise(u, v, 8, 2));

export const yarnNormals = once('Yarn normals', () => normalsOf(64, winding, 1.5));

/** Grey, for the material's colour to dye. No viewer casts the shadow in the seam beside the pile, so it is drawn. */
export const yarn = once('Yarn', () =>
  drawn(64, (u, v) =>
    Array<number>(3).fill(255 * (0.76 + 0.24 * winding(u, v)) * (1 - 0.45 * Math.abs(2 * v - 1) ** 5)),
  ),
);

/** In the frame's shade at the top, and clear of it at the bottom. */
export const matBoard = once('Mat board', () =>
  drawn(32, (_, v) => [238, 235, 227].map((channel) => channel * (1 - 0.2 * (1 - v) ** 3))),
);

export const hessian = once('Hessian', () =>
  drawn(128, (u, v) => [204, 184, 150].map((channel) => channel * (0.66 + 0.3 * weave(16)(u, v)))),
);

/** The grain runs along u. */
const wood = (name: string, colour: Rgb, contrast: number): (() => Promise<Image>) =>
  once(name, () =>
    drawn(256, (u, v) => {
      const rings = Math.sin((v * 11 + noise(u, v, 2, 4) * 2.2) * TURN) / 2;
      const grain = 0.35 * rings + (noise(u, v, 10, 110) - 0.5) * 0.7 + (noise(u, v, 2, 7) - 0.5) * 0.6;
      return colour.map((channel, at) => channel * (1 + grain * contrast * (1 + at * 0.2)));
    }),
  );

export const oak = wood('Oak', [198, 160, 112], 0.2);
export const walnut = wood('Walnut', [98, 64, 42], 0.42);
