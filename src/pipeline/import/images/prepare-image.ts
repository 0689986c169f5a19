import sharp from 'sharp';
import { baseName } from '../../../contracts/files';
import type { Message } from '../../../contracts/message';
import { viewOf } from '../../glb';
import { decodedOnce, imageOf, MAX_SIDE, openImage, rawPixels, type Pixels } from '../../images/pixels';
import { checkImageSize, checkLimit } from '../../limits';
import { imageMessages } from '../../messages';
import { Refusal } from '../../refusal';
import { importMessages, warningMessages } from '../messages';
import type { Source } from '../source';
import { decodeKtx2 } from './ktx2';
import { decodeTga, tgaSize } from './tga';

/** An image that browsers and the exporters can decode. */
export interface WebImage {
  bytes: Uint8Array;
  type: string;
}

/** Only these reach sharp, which would also run an SVG. */
const SIGNATURES = {
  png: /^.PNG/s,
  jpeg: /^\xff\xd8/,
  webp: /^RIFF....WEBP/s,
  avif: /^....ftypavi/s,
  gif: /^GIF8/,
  tiff: /^(II\*|MM.\*)/s,
  bmp: /^BM/,
  ktx2: /^.KTX 20/s,
};
type Format = keyof typeof SIGNATURES | 'tga';
const KEPT: Format[] = ['png', 'jpeg', 'webp', 'avif'];

const headOf = (bytes: Uint8Array): string => Buffer.from(bytes.subarray(0, 400)).toString('latin1');

async function sizeOf(format: Format, bytes: Uint8Array): Promise<{ width: number; height: number }> {
  const view = viewOf(bytes);
  if (format === 'tga') return tgaSize(bytes)!;
  if (format === 'ktx2') return { width: view.getUint32(20, true), height: view.getUint32(24, true) };
  if (format === 'bmp') return { width: Math.abs(view.getInt32(18, true)), height: Math.abs(view.getInt32(22, true)) };
  return sharp(bytes, { limitInputPixels: false }).metadata();
}

/** Some tools write an alpha channel of zeros where they mean none. */
function withUsableAlpha(pixels: Pixels): Pixels {
  if (pixels.data.some((byte, at) => at % 4 === 3 && byte > 0)) return pixels;
  return { ...pixels, data: pixels.data.map((byte, at) => (at % 4 === 3 ? 255 : byte)) };
}

async function decodeBmp(bytes: Uint8Array): Promise<Pixels> {
  const { data, width, height } = (await import('bmp-ts')).decode(Buffer.from(bytes), { toRGBA: true });
  return { data, width, height };
}

export async function pngOf(pixels: Pixels): Promise<WebImage> {
  return { bytes: await imageOf(pixels).png({ compressionLevel: 3 }).toBuffer(), type: 'image/png' };
}

async function convert(format: Format, bytes: Uint8Array): Promise<WebImage> {
  if (KEPT.includes(format)) return { bytes, type: `image/${format}` };
  if (format === 'ktx2') return pngOf(await decodeKtx2(bytes));
  if (format === 'tga' || format === 'bmp')
    return pngOf(withUsableAlpha(format === 'tga' ? decodeTga(bytes) : await decodeBmp(bytes)));
  return {
    bytes: await openImage(bytes).toColourspace('srgb').png({ compressionLevel: 3 }).toBuffer(),
    type: 'image/png',
  };
}

export function formatOf(bytes: Uint8Array): Format | undefined {
  const names = Object.keys(SIGNATURES) as (keyof typeof SIGNATURES)[];
  return names.find((key) => SIGNATURES[key].test(headOf(bytes))) ?? (tgaSize(bytes) && 'tga');
}

function faultOf(bytes: Uint8Array): Message {
  if (/<svg|<\?xml/i.test(headOf(bytes))) return imageMessages.svg();
  return formatOf(bytes) ? imageMessages.damaged() : imageMessages.unknownFormat();
}

/** An image that a user gave for a texture, upright and in sRGB as their own viewer shows it. Throws a `Refusal`. */
export async function uploadedTexture(path: string, bytes: Uint8Array): Promise<WebImage> {
  const file = baseName(path);
  const format = formatOf(bytes);
  try {
    if (!format) throw new Error('Unknown format');
    checkImageSize(await sizeOf(format, bytes), (figures) => imageMessages.tooLarge({ file, ...figures }));
    const image = await convert(format, bytes);
    const { orientation = 1, space, icc } = await sharp(image.bytes).metadata();
    // Only a photo's profile counts: a data map in a PNG is often tagged with one by accident.
    const photo = orientation > 1 || space === 'cmyk' || (format === 'jpeg' && icc);
    const plain = photo ? await pngOf(await rawPixels(sharp(image.bytes, { autoOrient: true }))) : image;
    await decodedOnce(plain.bytes);
    return plain;
  } catch (error) {
    throw error instanceof Refusal ? error : new Refusal(imageMessages.unusable({ file, cause: faultOf(bytes) }));
  }
}

/**
 * Detects the format from the content. An image that cannot be read is a warning, and one past a limit is a refusal.
 * `name` is the texture's name or, if it has none, a function that describes it.
 */
export async function prepareImage(
  source: Source,
  name: string | (() => Message),
  bytes: Uint8Array,
): Promise<WebImage | undefined> {
  const label = typeof name === 'string' ? () => name : name;
  const format = formatOf(bytes);
  try {
    if (!format) throw new Error('Unknown format');
    const { width, height } = await sizeOf(format, bytes);
    const kept = Math.min(width * height, MAX_SIDE ** 2);
    checkImageSize({ width, height }, (figures) =>
      importMessages.textureTooLarge({ file: source.name, texture: label(), ...figures }),
    );
    checkLimit(source.path, 'texturePixels', source.countPixels(bytes, kept));
    const image = await convert(format, bytes);
    // Count it under its new bytes, so that it is not counted again when it is prepared a second time.
    source.countPixels(bytes, 0);
    source.countPixels(image.bytes, kept);
    await decodedOnce(image.bytes);
    return image;
  } catch (error) {
    if (error instanceof Refusal) throw error;
    source.warn(warningMessages.textureUnusable({ texture: label(), cause: faultOf(bytes) }));
    if (typeof name === 'string') source.addMissing(name);
    return undefined;
  }
}
