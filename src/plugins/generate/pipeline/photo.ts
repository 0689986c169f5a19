import type { Sharp } from 'sharp';
import { baseName } from '../../../contracts/files';
import { LINEAR_OF_BYTE, srgbByte } from '../../../pipeline/images/colour';
import { checkJpeg, openPhoto } from '../../../pipeline/images/open-image';
import { rawPixels, type Pixels } from '../../../pipeline/images/pixels';
import { formatOf } from '../../../pipeline/import/images/prepare-image';
import { Refusal } from '../../../pipeline/refusal';
import { photoMessages } from './messages';

export interface Photo {
  name: string;
  bytes: Uint8Array;
}

const READABLE = ['jpeg', 'png', 'webp', 'avif', 'tiff', 'gif'];
/** A phone's 108-megapixel mode fits. */
const MAX_PIXELS = 120_000_000;
const MIN_SIDE = 16;

/** Display P3, named by its code in an AVIF's `colr` box or a PNG's `cICP` chunk. sharp reads profiles only. */
const P3_BY_CODE = /colrnclx\0\f|\0\0\0.cICP\f/s;
const P3_TO_SRGB = [1.22494, -0.22494, 0, -0.04206, 1.04206, 0, -0.01964, -0.07864, 1.09827];

function fromP3({ data }: Pixels): void {
  for (let at = 0; at < data.length; at += 4) {
    const [red, green, blue] = [0, 1, 2].map((channel) => LINEAR_OF_BYTE[data[at + channel]!]!) as [
      number,
      number,
      number,
    ];
    for (let row = 0; row < 3; row++)
      data[at + row] = srgbByte(
        P3_TO_SRGB[row * 3]! * red + P3_TO_SRGB[row * 3 + 1]! * green + P3_TO_SRGB[row * 3 + 2]! * blue,
      );
  }
}

/** Decodes a photo upright and in sRGB, once `prepare` has seen its upright size. Throws a `Refusal`. */
export async function decodePhoto(
  { name, bytes }: Photo,
  prepare: (image: Sharp, size: { width: number; height: number }) => void,
): Promise<Pixels> {
  const file = baseName(name);
  if (!bytes.length) throw new Refusal(photoMessages.empty({ file }));
  const head = Buffer.from(bytes.subarray(0, 4096)).toString('latin1');
  if (!READABLE.includes(formatOf(bytes) ?? '')) {
    const isHeic = /^....ftyp(hei|mif)/s.test(head);
    throw new Refusal(photoMessages[isHeic ? 'heic' : 'unknownFormat']({ file }));
  }
  try {
    const image = openPhoto(bytes);
    const { width, height, icc, depth, autoOrient } = await image.metadata();
    if (width * height > MAX_PIXELS)
      throw new Refusal(photoMessages.tooManyPixels({ file, width, height, millions: MAX_PIXELS / 1e6 }));
    if (Math.min(width, height) < MIN_SIDE) throw new Refusal(photoMessages.tooFewPixels({ file, width, height }));
    await checkJpeg(bytes);
    prepare(image, autoOrient);
    // sharp takes a 16-bit photo with a profile to P3, and leaves it there unless it is told otherwise.
    const pixels = await rawPixels(icc && depth === 'ushort' ? image.withIccProfile('srgb') : image);
    if (!icc && P3_BY_CODE.test(head)) fromP3(pixels);
    return pixels;
  } catch (error) {
    throw error instanceof Refusal ? error : new Refusal(photoMessages.damaged({ file }));
  }
}

/** The whole photo, within `maxSide`. */
export const readPhoto = (photo: Photo, maxSide: number, turn = 0): Promise<Pixels> =>
  decodePhoto(photo, (image) =>
    image.rotate(turn).resize(maxSide, maxSide, { fit: 'inside', withoutEnlargement: true }),
  );
