import type { Document } from '@gltf-transform/core';
import sharp from 'sharp';
import { imageOf } from '../images/pixels';
import type { PosterOptions } from './options';
import { render } from './render';

const THUMBNAIL_SIDE = 300;

/** A JPEG of the product in the Plinth studio. */
export async function renderPoster(document: Document, options: PosterOptions = {}): Promise<Uint8Array> {
  return imageOf(await render(document, options))
    .removeAlpha()
    .jpeg({ quality: 85 })
    .toBuffer();
}

export function thumbnailOf(poster: Uint8Array): Promise<Uint8Array> {
  return sharp(poster)
    .resize(THUMBNAIL_SIDE, THUMBNAIL_SIDE)
    .jpeg({ quality: 90, chromaSubsampling: '4:4:4' })
    .toBuffer();
}
