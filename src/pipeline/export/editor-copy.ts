// What the editor opens of a model that is too large for a browser. Edits name nodes, materials and primitives by
// their index, so those stay as they are.
import type { Document, Texture } from '@gltf-transform/core';
import { copyDocument } from '../copy-document';
import { lookSideOf } from '../images/look-side';
import { mapImages } from '../images/map-images';
import { imageOf, isOpaque, pixelsOf, pixelsWithin, sidesOf } from '../images/pixels';
import { lightened } from '../optimise/lighten';

/** For all textures together: about half a gigabyte of graphics memory, and a slow download. */
const HEAVY_PIXELS = 100_000_000;
const HEAVY_BYTES = 50_000_000;
const SMALL_TEXTURE_BYTES = 200_000;

async function shrinkTextures(textures: Texture[], side: number): Promise<void> {
  await mapImages(textures, async (texture) => {
    if (Math.max(...sidesOf(texture)) <= side && texture.getImage()!.length <= SMALL_TEXTURE_BYTES) return;
    const pixels = await pixelsOf(texture, side);
    const opaque = isOpaque(pixels);
    const image = opaque
      ? imageOf(pixels).removeAlpha().jpeg({ quality: 85, chromaSubsampling: '4:4:4' })
      : imageOf(pixels).png({ compressionLevel: 3 });
    texture.setImage(await image.toBuffer()).setMimeType(opaque ? 'image/jpeg' : 'image/png');
  });
}

/** A copy with fewer triangles and smaller textures. Undefined for a model that needs none. */
export async function editorCopyOf(source: Document): Promise<Document | undefined> {
  const textures = source.getRoot().listTextures();
  const bytes = textures.reduce((sum, texture) => sum + texture.getImage()!.length, 0);
  const heavyTextures = bytes > HEAVY_BYTES || pixelsWithin(textures, Infinity) > HEAVY_PIXELS;
  const light = await lightened(source);
  if (!heavyTextures) return light === source ? undefined : light;
  const copy = copyDocument(light);
  await shrinkTextures(copy.getRoot().listTextures(), lookSideOf(source));
  return copy;
}
