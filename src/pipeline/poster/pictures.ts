import sharp, { type Sharp } from 'sharp';
import { baseName } from '../../contracts/files';
import { checkJpeg, openPhoto } from '../images/open-image';
import { checkImageSize } from '../limits';
import { imageMessages } from '../messages';
import { Refusal } from '../refusal';

const THUMBNAIL_SIDE = 300;
const MIN_POSTER_SIDE = 1024;
const MAX_POSTER_SIDE = 2048;
const LIGHT_POSTER_SIDE = 560;

export function thumbnailOf(poster: Uint8Array): Promise<Uint8Array> {
  return sharp(poster)
    .resize(THUMBNAIL_SIDE, THUMBNAIL_SIDE, { fit: 'contain', background: '#fff' })
    .jpeg({ quality: 90, chromaSubsampling: '4:4:4' })
    .toBuffer();
}

/** A poster in few bytes, to show while the 3D view loads. */
export function lightPosterOf(poster: Sharp): Promise<Uint8Array> {
  return poster
    .resize(LIGHT_POSTER_SIDE, LIGHT_POSTER_SIDE, { fit: 'inside' })
    .avif({ quality: 42, effort: 1 })
    .toBuffer();
}

/** The light poster of a PNG that has a clear background. Call it after `posterOfImage` has checked the file. */
export async function clearPosterOfImage(bytes: Uint8Array): Promise<Uint8Array | undefined> {
  return (await openPhoto(bytes).stats()).isOpaque ? undefined : lightPosterOf(openPhoto(bytes));
}

/** A user's PNG or JPEG as a poster. It is encoded anew, so that nothing but its pixels is ever published. */
export async function posterOfImage(path: string, bytes: Uint8Array): Promise<Uint8Array> {
  const file = baseName(path);
  const unreadable = new Refusal(imageMessages.notPngOrJpeg({ file }));
  if (!/^(.PNG|\xff\xd8)/s.test(Buffer.from(bytes.subarray(0, 4)).toString('latin1'))) throw unreadable;
  try {
    const image = openPhoto(bytes);
    const { width, height } = await image.metadata();
    checkImageSize({ width, height }, (figures) => imageMessages.tooLarge({ file, ...figures }));
    await checkJpeg(bytes);
    const side = Math.min(MAX_POSTER_SIDE, Math.max(MIN_POSTER_SIDE, width, height));
    return await image
      .resize(side, side, { fit: 'inside' })
      .flatten({ background: '#fff' })
      .jpeg({ quality: 88 })
      .toBuffer();
  } catch (error) {
    throw error instanceof Refusal ? error : unreadable;
  }
}
