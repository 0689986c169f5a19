// The one decoder of users' images, so that a file is accepted everywhere or nowhere.
import sharp, { type Sharp, type SharpOptions } from 'sharp';
import { MAX_IMAGE_PIXELS } from '../limits';
import { strippedJpeg } from './strip-metadata';

// A cache of decoded images only costs memory here, where each is decoded once.
sharp.cache(false);

/** By default sharp also refuses a JPEG with a stray byte between its headers, which every viewer shows. */
const open = (bytes: Uint8Array, options: SharpOptions): Sharp => sharp(bytes, { failOn: 'error', ...options });

/** A texture. glTF says to ignore its colour profile and EXIF rotation. */
export const openImage = (bytes: Uint8Array): Sharp =>
  open(bytes, { ignoreIcc: true, limitInputPixels: MAX_IMAGE_PIXELS });

/** A picture as its owner's viewer shows it: upright and in sRGB. Check its size before decoding it. */
export const openPhoto = (bytes: Uint8Array): Sharp => open(bytes, { autoOrient: true, limitInputPixels: false });

/** libjpeg's warnings that mean lost pixels. It fills them in with grey or noise. */
const LOST_PIXELS = /premature end|bad Huffman|bad arithmetic|instead of RST/i;

/** Throws for a JPEG whose pixels are damaged. Other damage, and that of other formats, fails as it is decoded. */
export async function checkJpeg(bytes: Uint8Array): Promise<void> {
  // Decoding stops at the first warning, so the harmless ones are removed first.
  const jpeg = strippedJpeg(bytes);
  if (!jpeg) return;
  const image = open(jpeg, { failOn: 'warning', limitInputPixels: false });
  try {
    const { height } = await image.metadata();
    await image.extract({ left: 0, top: 0, width: 1, height }).raw().toBuffer();
  } catch (error) {
    if (LOST_PIXELS.test((error as Error).message)) throw error;
  }
}
