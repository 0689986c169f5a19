import type { Document } from '@gltf-transform/core';
import type { Colour } from '../../contracts/conversion';
import { imageOf } from '../images/pixels';
import { dominantColours } from './colours';
import type { PosterOptions } from './options';
import { render } from './render';

export interface Poster {
  jpeg: Uint8Array;
  colours: Colour[];
}

/** The product in the Plinth studio. */
export async function renderPoster(document: Document, options: PosterOptions = {}): Promise<Poster> {
  const picture = await render(document, options);
  return {
    jpeg: await imageOf(picture).removeAlpha().jpeg({ quality: 85 }).toBuffer(),
    colours: dominantColours(picture),
  };
}
