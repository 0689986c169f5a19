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

/** libvips has one error text for all threads, and any other image's work may clear it before it is read. */
const READINGS = 5;
let checksInTurn: Promise<string> = Promise.resolve('');

/** libjpeg's first warning, or nothing. */
async function warningIn(jpeg: Uint8Array): Promise<string> {
  for (let reading = 0; reading < READINGS; reading++) {
    const image = open(jpeg, { failOn: 'warning', limitInputPixels: false });
    try {
      const { height } = await image.metadata();
      await image.extract({ left: 0, top: 0, width: 1, height }).raw().toBuffer();
      return '';
    } catch (error) {
      if ((error as Error).message.includes('VipsJpeg')) return (error as Error).message;
    }
  }
  return '';
}

/** Throws for a JPEG whose pixels are damaged. Other damage, and that of other formats, fails as it is decoded. */
export async function checkJpeg(bytes: Uint8Array): Promise<void> {
  // Decoding stops at the first warning, so the harmless ones are removed first.
  const jpeg = strippedJpeg(bytes);
  if (!jpeg) return;
  const warning = await (checksInTurn = checksInTurn.then(() => warningIn(jpeg)));
  if (LOST_PIXELS.test(warning)) throw new Error(warning);
}
