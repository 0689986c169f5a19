import type { Texture } from '@gltf-transform/core';
import sharp, { type Sharp } from 'sharp';
import { collectGarbage } from '../collect-garbage';
import { lanes } from '../lanes';
import { LINEAR_OF_BYTE, type Rgba } from './colour';
import { DecodedImages } from './decoded-images';
import { openImage } from './open-image';

/** 8-bit RGBA, top row first, not premultiplied. Shared between callers, so never changed in place. */
export interface Pixels {
  data: Uint8Array;
  width: number;
  height: number;
}

/** The largest texture side that all phones support. */
export const MAX_SIDE = 2048;
/** No export keeps more than this. */
export const LARGEST_SIDE = 4096;

export const imageOf = ({ data, width, height }: Pixels): Sharp => sharp(data, { raw: { width, height, channels: 4 } });

export async function rawPixels(image: Sharp): Promise<Pixels> {
  const { data, info } = await image
    .toColourspace('srgb')
    .ensureAlpha()
    .raw({ depth: 'uchar' })
    .toBuffer({ resolveWithObject: true });
  return { data, width: info.width, height: info.height };
}

/** The same bytes, a pixel at a time: red in the lowest byte. Loops over these run several times as fast. */
export function wordsOf({ data }: Pixels): Uint32Array {
  const aligned = data.byteOffset % 4 ? new Uint8Array(data) : data;
  return new Uint32Array(aligned.buffer, aligned.byteOffset, aligned.length / 4);
}

export function isOpaque(pixels: Pixels): boolean {
  const words = wordsOf(pixels);
  for (let at = 0; at < words.length; at++) if (words[at]! >>> 24 !== 255) return false;
  return true;
}

export async function resized(pixels: Pixels, width: number, height: number): Promise<Pixels> {
  if (width === pixels.width && height === pixels.height) return pixels;
  // Resized separately, or sharp premultiplies. That is slow, and a texture's alpha is often unused or other data.
  const alone = async (image: Sharp, channels: 1 | 3): Promise<Pixels> => {
    const raw = { width: pixels.width, height: pixels.height, channels };
    return rawPixels(sharp(await image.raw().toBuffer(), { raw }).resize(width, height, { fit: 'fill' }));
  };
  if (isOpaque(pixels)) return alone(imageOf(pixels).removeAlpha(), 3);
  const [colour, alpha] = await Promise.all([
    alone(imageOf(pixels).removeAlpha(), 3),
    alone(imageOf(pixels).extractChannel(3), 1),
  ]);
  for (let at = 0; at < colour.data.length; at += 4) colour.data[at + 3] = alpha.data[at]!;
  return colour;
}

export function within(pixels: Pixels, maxSide: number): Promise<Pixels> {
  const scale = Math.min(1, maxSide / Math.max(pixels.width, pixels.height));
  return resized(pixels, Math.max(1, Math.round(pixels.width * scale)), Math.max(1, Math.round(pixels.height * scale)));
}

const decoded = new DecodedImages();
const files = new WeakMap<Pixels, Uint8Array>();

/** The file that `decodedOnce` made these pixels from. Undefined for pixels that were changed since. */
export const fileOf = (pixels: Pixels): Uint8Array | undefined => files.get(pixels);

/** An image's pixels at no more than `maxSide`, decoded once however many exports ask, as far as memory allows. */
export function decodedOnce(bytes: Uint8Array, maxSide = MAX_SIDE): Promise<Pixels> {
  return decoded.get(bytes, maxSide, async () => {
    const pixels = await decode(bytes, maxSide);
    files.set(pixels, bytes);
    return pixels;
  });
}

/** One such image may take half a gigabyte until it is scaled down, so they are decoded in turn. */
const HUGE_PIXELS = LARGEST_SIDE ** 2;
const inTurn = lanes(1);
const inThrees = lanes(3);

/** Runs work that holds all pixels of an image of this size. */
export function withRoomFor<T>({ width, height }: Omit<Pixels, 'data'>, work: () => Promise<T>): Promise<T> {
  return (width * height > HUGE_PIXELS ? inTurn : inThrees)(() => work().finally(collectGarbage));
}

export async function decode(bytes: Uint8Array, maxSide: number): Promise<Pixels> {
  const image = openImage(bytes);
  const { hasAlpha, ...size } = await image.metadata();
  // Without alpha, sharp can shrink while it decodes, and the full image is seldom in memory.
  if (!hasAlpha) image.resize(maxSide, maxSide, { fit: 'inside', withoutEnlargement: true, fastShrinkOnLoad: false });
  return withRoomFor(size, async () => within(await rawPixels(image), maxSide));
}

export const pixelsOf = (texture: Texture, maxSide?: number): Promise<Pixels> =>
  decodedOnce(texture.getImage()!, maxSide);

const sizes = new WeakMap<Uint8Array, [number, number]>();

export const sidesOf = (texture: Texture): [number, number] =>
  sizes.getOrInsertComputed(texture.getImage()!, () => texture.getSize() ?? [MAX_SIDE, MAX_SIDE]);

/** How many pixels these textures have in all, when each is scaled down to `maxSide`. */
export const pixelsWithin = (textures: readonly Texture[], maxSide: number): number =>
  textures
    .map(sidesOf)
    .reduce((sum, [width, height]) => sum + width * height * Math.min(1, maxSide / Math.max(width, height)) ** 2, 0);

const histograms = new WeakMap<Pixels, Uint32Array>();

/** 256 counts for each channel. */
function histogramOf(pixels: Pixels): Uint32Array {
  if (!histograms.has(pixels)) {
    const words = wordsOf(pixels);
    const counts = new Uint32Array(1024);
    for (let at = 0; at < words.length; at++) {
      const word = words[at]!;
      counts[word & 255]!++;
      counts[256 | ((word >>> 8) & 255)]!++;
      counts[512 | ((word >>> 16) & 255)]!++;
      counts[768 | (word >>> 24)]!++;
    }
    histograms.set(pixels, counts);
  }
  return histograms.get(pixels)!;
}

/** The mean of each of `channels` from 0 to 1, and whether any of them varies visibly. */
export function summarise(pixels: Pixels, srgb: boolean, channels: readonly number[]): { mean: Rgba; varies: boolean } {
  const mean: Rgba = [1, 1, 1, 1];
  let varies = false;
  for (const channel of channels) {
    const counts = histogramOf(pixels).subarray(channel * 256, channel * 256 + 256);
    const level = (byte: number): number => (srgb && channel < 3 ? LINEAR_OF_BYTE[byte]! : byte / 255);
    mean[channel] = counts.reduce((sum, count, byte) => sum + count * level(byte), 0) / (pixels.width * pixels.height);
    varies ||= counts.findLastIndex(Boolean) - counts.findIndex(Boolean) > 2;
  }
  return { mean, varies };
}

/** White where there is no texture. */
export async function meanOf(texture: Texture | null | undefined, srgb: boolean): Promise<Rgba> {
  return texture ? summarise(await pixelsOf(texture), srgb, [0, 1, 2, 3]).mean : [1, 1, 1, 1];
}

/** New pixels, with each byte replaced. `from` says which channels red, green and blue are read from. */
export function mapChannels(
  pixels: Pixels,
  map: (byte: number, channel: number) => number,
  from: readonly number[] = [0, 1, 2],
): Pixels {
  const table = Uint8ClampedArray.from({ length: 1024 }, (_, at) => map(at & 255, at >> 8));
  const words = wordsOf(pixels);
  const mapped = new Uint32Array(words.length);
  const red = from[0]! * 8;
  const green = from[1]! * 8;
  const blue = from[2]! * 8;
  for (let at = 0; at < words.length; at++) {
    const word = words[at]!;
    mapped[at] =
      table[(word >>> red) & 255]! |
      (table[256 | ((word >>> green) & 255)]! << 8) |
      (table[512 | ((word >>> blue) & 255)]! << 16) |
      (table[768 | (word >>> 24)]! << 24);
  }
  return { ...pixels, data: new Uint8Array(mapped.buffer) };
}
