import type { Document } from '@gltf-transform/core';
import type { Colour } from '../../contracts/conversion';
import { clamp } from '../images/colour';
import { imageOf, type Pixels } from '../images/pixels';
import { FILL } from './camera';
import { dominantColours } from './colours';
import type { Environment } from './light';
import type { PosterOptions } from './options';
import { render } from './render';

export interface Poster {
  jpeg: Uint8Array;
  /** The square around the product, for a thumbnail: the viewer's framing leaves room to turn it. */
  closeUp: Uint8Array;
  /** With nothing behind the product and its shadow. */
  clear: Pixels;
  colours: Colour[];
}

function squareAround({ data, width }: Pixels): { left: number; top: number; width: number; height: number } {
  let left = width;
  let right = 0;
  let top = width;
  let bottom = 0;
  for (let y = 0; y < width; y++) {
    for (let x = 0; x < width; x++) {
      if (!data[(y * width + x) * 4 + 3]) continue;
      left = Math.min(left, x);
      right = Math.max(right, x + 1);
      top = Math.min(top, y);
      bottom = y + 1;
    }
  }
  const side = right ? Math.min(width, Math.ceil(Math.max(right - left, bottom - top) / FILL)) : width;
  const start = (from: number, to: number): number => clamp(Math.round((from + to - side) / 2), 0, width - side);
  return { left: start(left, right), top: start(top, bottom), width: side, height: side };
}

/** `onDrawn` is called when what is left is encoding on other threads. */
export async function renderPoster(
  document: Document,
  options: PosterOptions = {},
  environment?: Environment,
  onDrawn?: () => void,
): Promise<Poster> {
  const picture = await render(document, options, environment);
  onDrawn?.();
  const [jpeg, closeUp] = await Promise.all([
    imageOf(picture).removeAlpha().jpeg({ quality: 85 }).toBuffer(),
    imageOf(picture).extract(squareAround(picture)).removeAlpha().jpeg({ quality: 95 }).toBuffer(),
  ]);
  return { jpeg, closeUp, clear: { ...picture, data: picture.clear }, colours: dominantColours(picture) };
}
