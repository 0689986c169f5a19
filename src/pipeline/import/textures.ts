import type { Document } from '@gltf-transform/core';
import { EXTTextureAVIF, EXTTextureWebP } from '@gltf-transform/extensions';
import { mapImages } from '../images/map-images';
import { countImage, prepareImage } from './images/prepare-image';
import type { Source } from './source';
import { labelByUse } from './texture-label';

/** Leaves only textures that browsers and the exporters can decode, each with its correct MIME type. */
export async function prepareTextures(source: Source, document: Document): Promise<void> {
  const textures = document
    .getRoot()
    .listTextures()
    .map((texture, at) => ({
      texture,
      name: texture.getName() || (() => labelByUse(document, texture, at)),
      bytes: texture.getImage(),
    }));
  for (const { name, bytes } of textures) if (bytes?.length) await countImage(source, name, bytes);
  await mapImages(textures, async ({ texture, name, bytes }) => {
    const image = bytes?.length ? await prepareImage(source, name, bytes) : undefined;
    if (image) texture.setImage(image.bytes).setMimeType(image.type).setURI('');
    else texture.dispose();
  });
  const types = new Set(
    document
      .getRoot()
      .listTextures()
      .map((texture) => texture.getMimeType()),
  );
  if (types.has('image/webp')) document.createExtension(EXTTextureWebP).setRequired(true);
  if (types.has('image/avif')) document.createExtension(EXTTextureAVIF).setRequired(true);
}
