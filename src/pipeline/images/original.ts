import { openImage } from './open-image';
import { strippedAvif, strippedJpeg, strippedPng, strippedWebp } from './strip-metadata';

export interface Original {
  content: Uint8Array;
  format: 'jpeg' | 'png' | 'webp' | 'avif';
  width: number;
  height: number;
}

/** An image as it came, without its metadata. Undefined if not every viewer would show it as Plinth decodes it. */
export async function originalOf(bytes: Uint8Array): Promise<Original | undefined> {
  const { format, width, height, space, exif, xmp } = await openImage(bytes).metadata();
  const as = (name: Original['format'], content?: Uint8Array): Original | undefined =>
    content && { content, format: name, width, height };
  if (format === 'jpeg' && space !== 'cmyk') return as(format, strippedJpeg(bytes));
  if (format === 'png') return as(format, strippedPng(bytes));
  if (format === 'webp') return as(format, strippedWebp(bytes));
  if (format === 'heif')
    return as(
      'avif',
      strippedAvif(
        bytes,
        [exif, xmp].filter((each) => each !== undefined),
      ),
    );
  return undefined;
}
