import { baseName } from '../../../contracts/files';
import type { Message } from '../../../contracts/message';
import { viewOf } from '../../glb';
import { checkJpeg, openPhoto } from '../../images/open-image';
import {
  decode,
  decodedOnce,
  imageOf,
  LARGEST_SIDE,
  MAX_SIDE,
  rawPixels,
  within,
  withRoomFor,
  wordsOf,
  type Pixels,
} from '../../images/pixels';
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

const SMALL_FILE_BYTES = 1_000_000;
const prepared = new WeakSet<Uint8Array>();

const headOf = (bytes: Uint8Array): string => Buffer.from(bytes.subarray(0, 400)).toString('latin1');

async function sizeOf(format: Format, bytes: Uint8Array): Promise<{ width: number; height: number }> {
  const view = viewOf(bytes);
  if (format === 'tga') return tgaSize(bytes)!;
  if (format === 'ktx2') return { width: view.getUint32(20, true), height: view.getUint32(24, true) };
  if (format === 'bmp') return { width: Math.abs(view.getInt32(18, true)), height: Math.abs(view.getInt32(22, true)) };
  return openPhoto(bytes).metadata();
}

/** Some tools write an alpha channel of zeros where they mean none. It changes the pixels in place. */
function withUsableAlpha(pixels: Pixels): Pixels {
  const words = wordsOf(pixels);
  for (let at = 0; at < words.length; at++) if (words[at]! >>> 24) return pixels;
  for (let at = 3; at < pixels.data.length; at += 4) pixels.data[at] = 255;
  return pixels;
}

async function decodeBmp(bytes: Uint8Array): Promise<Pixels> {
  const { data, width, height } = (await import('bmp-ts')).decode(Buffer.from(bytes), { toRGBA: true });
  return { data, width, height };
}

export async function pngOf(pixels: Pixels): Promise<WebImage> {
  return { bytes: await imageOf(pixels).png({ compressionLevel: 3 }).toBuffer(), type: 'image/png' };
}

const DECODERS: Partial<Record<Format, (bytes: Uint8Array) => Promise<Pixels>>> = {
  ktx2: decodeKtx2,
  tga: async (bytes) => withUsableAlpha(decodeTga(bytes)),
  bmp: async (bytes) => withUsableAlpha(await decodeBmp(bytes)),
};

/** Throws for a damaged image. One in a format that browsers lack becomes a PNG, no larger than an export can use. */
async function convert(format: Format, bytes: Uint8Array): Promise<WebImage> {
  await checkJpeg(bytes);
  if (KEPT.includes(format)) return { bytes, type: `image/${format}` };
  const decoder = DECODERS[format];
  if (!decoder) return pngOf(await decode(bytes, LARGEST_SIDE));
  return pngOf(await withRoomFor(await sizeOf(format, bytes), async () => within(await decoder(bytes), LARGEST_SIDE)));
}

export function formatOf(bytes: Uint8Array): Format | undefined {
  const names = Object.keys(SIGNATURES) as (keyof typeof SIGNATURES)[];
  return names.find((key) => SIGNATURES[key].test(headOf(bytes))) ?? (tgaSize(bytes) && 'tga');
}

function faultOf(bytes: Uint8Array): Message {
  if (/<svg|<\?xml/i.test(headOf(bytes))) return imageMessages.svg();
  return formatOf(bytes) ? imageMessages.damaged() : imageMessages.unknownFormat();
}

/** By its description, which is ASCII or UTF-16. */
const isSrgb = (profile: Buffer): boolean =>
  /^(?!.*linear).*sRGB/is.test(profile.toString('latin1').replaceAll('\0', ''));

/** An image that a user gave for a texture, upright and in sRGB as their own viewer shows it. Throws a `Refusal`. */
export async function uploadedTexture(path: string, bytes: Uint8Array): Promise<WebImage> {
  const file = baseName(path);
  const format = formatOf(bytes);
  try {
    if (!format) throw new Error('Unknown format');
    checkImageSize(await sizeOf(format, bytes), (figures) => imageMessages.tooLarge({ file, ...figures }));
    const image = await convert(format, bytes);
    const { orientation = 1, space, icc } = await openPhoto(image.bytes).metadata();
    // Only a photo's profile counts: a data map in a PNG is often tagged with one by accident.
    const photo = orientation > 1 || space === 'cmyk' || (format === 'jpeg' && icc && !isSrgb(icc));
    const plain = photo ? await pngOf(await rawPixels(openPhoto(image.bytes))) : image;
    await decodedOnce(plain.bytes);
    return plain;
  } catch (error) {
    throw error instanceof Refusal ? error : new Refusal(imageMessages.unusable({ file, cause: faultOf(bytes) }));
  }
}

/** A texture's name or, if it has none, a function that describes it. */
type ImageName = string | (() => Message);

const labelOf = (name: ImageName): string | Message => (typeof name === 'string' ? name : name());

/** Counts an image towards the limits by its header alone. Returns the pixels counted, which are none if it is unreadable. */
export async function countImage(source: Source, name: ImageName, bytes: Uint8Array): Promise<number> {
  const format = formatOf(bytes);
  const size = format && (await sizeOf(format, bytes).catch(() => undefined));
  if (!size) return 0;
  checkImageSize(size, (figures) =>
    importMessages.textureTooLarge({ file: source.name, texture: labelOf(name), ...figures }),
  );
  const pixels = Math.min(size.width * size.height, MAX_SIDE ** 2);
  checkLimit(source.path, 'texturePixels', source.countPixels(bytes, pixels));
  return pixels;
}

/** An embedded image would keep the whole model's file in memory. */
const detached = (bytes: Uint8Array): Uint8Array =>
  bytes.buffer.byteLength > bytes.length + SMALL_FILE_BYTES ? new Uint8Array(bytes) : bytes;

/** Detects the format from the content. An image that cannot be read is a warning, and one past a limit is a refusal. */
export async function prepareImage(source: Source, name: ImageName, bytes: Uint8Array): Promise<WebImage | undefined> {
  const pixels = await countImage(source, name, bytes);
  try {
    if (!pixels) throw new Error('Unknown format');
    if (prepared.has(bytes)) return { bytes, type: `image/${formatOf(bytes)}` };
    const converted = await convert(formatOf(bytes)!, bytes);
    const image = { ...converted, bytes: detached(converted.bytes) };
    // Count it under its new bytes, so that it is not counted again when it is prepared a second time.
    source.countPixels(bytes, 0);
    source.countPixels(image.bytes, pixels);
    await decodedOnce(image.bytes);
    prepared.add(image.bytes);
    return image;
  } catch {
    source.warn(warningMessages.textureUnusable({ texture: labelOf(name), cause: faultOf(bytes) }));
    if (typeof name === 'string') source.addMissing(name);
    return undefined;
  }
}
