import type { Document, Texture } from '@gltf-transform/core';
import { EXTTextureAVIF, EXTTextureWebP } from '@gltf-transform/extensions';
import { pixelsOf } from '../images/pixels';
import type { Source } from './source';

const SIGNATURES: Record<string, RegExp> = {
  png: /^.PNG/s,
  jpeg: /^\xff\xd8/,
  webp: /^RIFF....WEBP/s,
  avif: /^....ftypavi/s,
};

async function prepare(source: Source, texture: Texture): Promise<void> {
  const bytes = texture.getImage();
  if (!bytes?.length) return texture.dispose();
  const head = Buffer.from(bytes.subarray(0, 16)).toString('latin1');
  const format = Object.keys(SIGNATURES).find((name) => SIGNATURES[name]!.test(head));
  if (format && (await pixelsOf(texture).catch(() => undefined)))
    return void texture.setMimeType(`image/${format}`).setURI('');
  source.warnings.add(`The texture ${texture.getName() || 'without a name'} cannot be read, and is left out.`);
  texture.dispose();
}

/** Leaves only textures that browsers and the exporters can decode, each under its true type. */
export async function prepareTextures(source: Source, document: Document): Promise<void> {
  await Promise.all(
    document
      .getRoot()
      .listTextures()
      .map((texture) => prepare(source, texture)),
  );
  const types = new Set(
    document
      .getRoot()
      .listTextures()
      .map((texture) => texture.getMimeType()),
  );
  if (types.has('image/webp')) document.createExtension(EXTTextureWebP).setRequired(true);
  if (types.has('image/avif')) document.createExtension(EXTTextureAVIF).setRequired(true);
}
