import { createHash } from 'node:crypto';
import type { Document } from '@gltf-transform/core';
import { EXTTextureWebP } from '@gltf-transform/extensions';
import { cloneDocument, dedup, meshopt, weld } from '@gltf-transform/functions';
import { MeshoptEncoder } from 'meshoptimizer/encoder';
import { imageOf, pixelsOf } from '../images/pixels';
import { splitGlb, type WebFiles } from './web-parts';

const WEBP_QUALITY = 88;

/** The model for browsers: meshopt geometry and WebP textures. */
export async function exportWeb(source: Document): Promise<WebFiles> {
  const document = cloneDocument(source);
  const originals = source.getRoot().listTextures();
  await Promise.all(
    document
      .getRoot()
      .listTextures()
      .map(async (texture, at) => {
        const content = await imageOf(await pixelsOf(originals[at]!))
          .webp({ quality: WEBP_QUALITY, smartSubsample: true, exact: true })
          .toBuffer();
        texture
          .setImage(content)
          .setMimeType('image/webp')
          .setURI(`${createHash('sha256').update(content).digest('hex').slice(0, 24)}.webp`);
        document.createExtension(EXTTextureWebP).setRequired(true);
      }),
  );
  await document.transform(dedup(), weld(), meshopt({ encoder: MeshoptEncoder }));
  return splitGlb(document);
}
