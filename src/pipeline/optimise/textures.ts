// Chooses each web texture's size, format and quality by trying them and measuring the error that would show.
import type { Texture } from '@gltf-transform/core';
import { openImage } from '../images/open-image';
import { originalOf, type Original } from '../images/original';
import {
  decode,
  imageOf,
  isOpaque,
  LARGEST_SIDE,
  MAX_SIDE,
  pixelsOf,
  rawPixels,
  resized,
  within,
  type Pixels,
} from '../images/pixels';
import { polishOf } from './polish';
import { withMargin, clearUnused } from './texture-cleanup';
import { visibleError } from './texture-error';
import { halvingError, sampleTiles } from './texture-samples';
import { isColour, type Usage } from './texture-usage';

export type EncodedTexture = Pick<Original, 'content' | 'format'>;

/** A close-up: the model's diagonal spans this many pixels. Detail finer than that is not kept. */
export const CLOSE_UP_PIXELS = 2400;
/** How much larger that is than a usual view. */
const CLOSE_UP_ZOOM = 2;
/** The price of an error of 1, in bytes. A loss of 0.01 in SSIM costs a hundredth of it. */
const BYTES_PER_ERROR = 1.1e6;
/** The largest error for a colour map, however little of the model it covers. Other maps may have twice as much. */
const MAX_ERROR = 0.12;
/** Under one, because shoppers look at small parts, such as labels, for more than their share of the area. */
const SHARE_POWER = 0.7;
/** How many times more an error in a map other than colour counts on a perfect mirror. */
const MIRROR_GAIN = 60;
/** Past this, the bytes double for little that shows. */
const MAX_MIRROR_GAIN = 6;
const HALVING_ERROR = 0.004;
const QUALITIES = [26, 34, 42, 50, 58, 66, 74, 82, 90];
const FIRST_TRY = 4;
/** Up to this size, a lossless file is tried too. It wins for logos and palettes. */
const LOSSLESS_PIXELS = 256 * 256;
const FEW_COLOURS = 64;

function avif(pixels: Pixels, quality: number, effort: number): Promise<Uint8Array> {
  const image = isOpaque(pixels) ? imageOf(pixels).removeAlpha() : imageOf(pixels);
  return image.avif({ quality, effort, tune: 'psnr' }).toBuffer();
}

function hasFewColours({ data }: Pixels): boolean {
  const colours = new Set<number>();
  for (let at = 0; at < data.length && colours.size <= FEW_COLOURS; at += 4)
    colours.add((data[at]! << 16) | (data[at + 1]! << 8) | data[at + 2]!);
  return colours.size <= FEW_COLOURS;
}

interface Trial {
  quality: number;
  error: number;
  /** The bytes, plus the error priced in bytes. */
  cost: number;
}

/** Steps through the qualities while the cost falls. `price` is the bytes that an error of 1 is worth. */
async function bestQuality(pixels: Pixels, kept: Uint8Array, gains: number[], price: number): Promise<Trial> {
  const { sample, scale } = sampleTiles(pixels, kept);
  const attempt = async (step: number): Promise<Trial> => {
    const quality = QUALITIES[step];
    if (!quality) return { quality: 0, error: 1, cost: Infinity };
    const content = await avif(sample, quality, 0);
    const error = visibleError(sample, await rawPixels(openImage(content)), gains);
    return {
      quality,
      error,
      cost:
        content.length * scale +
        error * price +
        Math.max(0, error - MAX_ERROR * (isColour(gains) ? 1 : 2)) * BYTES_PER_ERROR,
    };
  };
  let best = await attempt(FIRST_TRY);
  for (const direction of [1, -1]) {
    for (let step = FIRST_TRY + direction, next; (next = await attempt(step)).cost < best.cost; step += direction)
      best = next;
    if (best.quality !== QUALITIES[FIRST_TRY]) break;
  }
  return best;
}

/** No larger than a close-up shows, and then halved for as long as that changes nothing visible. */
async function fittingPixels(texture: Texture, { gains }: Usage, sideNeeded: number): Promise<Pixels> {
  const side = 2 ** Math.ceil(Math.log2(Math.max(256, sideNeeded)));
  const needsFullSize = side > MAX_SIDE && Math.max(...(texture.getSize() ?? [0])) > MAX_SIDE && isColour(gains);
  let pixels = needsFullSize
    ? await decode(texture.getImage()!, LARGEST_SIDE)
    : await within(await pixelsOf(texture), side);
  while (Math.min(pixels.width, pixels.height) >= 512 && !hasFewColours(pixels)) {
    if ((await halvingError(pixels, gains)) > HALVING_ERROR) break;
    pixels = await resized(pixels, pixels.width >> 1, pixels.height >> 1);
  }
  return pixels;
}

/** Marks a WebP texture as needing no further encoding. Models that hold it then share one file, whatever their size. */
export const markEncoded = (texture: Texture): Texture => texture.setExtras({ encoded: true });

export const isEncoded = (texture: Texture): boolean =>
  texture.getExtras().encoded === true && texture.getMimeType() === 'image/webp';

/** `diagonal` is the model's, in metres. `effort` is the AVIF encoder's. */
export async function encodeTexture(
  texture: Texture,
  usage: Usage,
  diagonal: number,
  effort: number,
): Promise<EncodedTexture> {
  const { gains, share, repeatsPerMetre } = usage;
  const sideNeeded = CLOSE_UP_PIXELS / (diagonal * repeatsPerMetre);
  const kept = withMargin(usage.covered);
  const pixels = clearUnused(await fittingPixels(texture, usage, sideNeeded), gains, kept);
  // Where texels are finer than a usual view's pixels, filtering hides much of their error.
  const fineness = (Math.sqrt(pixels.width * pixels.height) / sideNeeded) * CLOSE_UP_ZOOM;
  const polish = isColour(gains) ? 0 : Math.max(...(await Promise.all([...usage.materials].map(polishOf))));
  const price =
    BYTES_PER_ERROR *
    share ** SHARE_POWER *
    Math.min(1, 1 / fineness) *
    Math.min(MAX_MIRROR_GAIN, 1 + MIRROR_GAIN * polish ** 6);
  const { quality, error } = await bestQuality(pixels, kept, gains, price);
  let best: EncodedTexture = { content: await avif(pixels, quality, effort), format: 'avif' };
  if (pixels.width * pixels.height <= LOSSLESS_PIXELS || hasFewColours(pixels)) {
    const lossless = await imageOf(pixels).webp({ lossless: true, exact: true, effort: 2 }).toBuffer();
    if (lossless.length < best.content.length + error * price) best = { content: lossless, format: 'webp' };
  }

  const original = await originalOf(texture.getImage()!);
  const fits = original && Math.max(original.width, original.height) <= Math.max(MAX_SIDE, pixels.width, pixels.height);
  return fits && original.content.length <= best.content.length ? original : best;
}
