import { imageOf } from '../../../pipeline/images/pixels';
import { Refusal } from '../../../pipeline/refusal';
import { HttpError } from '../../../server/platform/errors/http-error';
import type { PhotoView } from '../contract/photo-view';
import { findCorners } from '../pipeline/find-corners';
import { readPhoto, type Photo } from '../pipeline/photo';

const SIDES = { thumbnail: 480, large: 1600 };

export async function drawPhoto({ photo, size }: { photo: Photo; size: keyof typeof SIDES }): Promise<PhotoView> {
  const pixels = await readPhoto(photo, SIDES[size]).catch((error: unknown) => {
    throw error instanceof Refusal ? new HttpError(400, error.detail) : error;
  });
  const webp = await imageOf(pixels).webp({ quality: 85, effort: 1 }).toBuffer();
  return {
    image: `data:image/webp;base64,${webp.toString('base64')}`,
    width: pixels.width,
    height: pixels.height,
    proposed: size === 'large' ? await findCorners(pixels) : undefined,
  };
}
