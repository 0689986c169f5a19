import type { Document } from '@gltf-transform/core';
import sharp from 'sharp';
import type { Part, ReleaseFiles, SceneFiles } from '../../../contracts/release';
import { exportWeb } from '../../../pipeline/export/web';
import type { WebFiles } from '../../../pipeline/export/web-parts';
import { previewOf } from '../../../pipeline/export/web-preview';
import { lightPosterOf } from '../../../pipeline/poster/pictures';
import { ENCODINGS } from '../../platform/http/encodings';
import { contentName } from '../../platform/storage-keys';
import { JOINED, type JoinRecipe } from '../parts/stored-part';
import type { PartStore } from './part-store';

type Pictures = Pick<ReleaseFiles, 'lightPoster' | 'swatch'>;
export type WebParts = Omit<ReleaseFiles, 'android' | 'ios' | 'poster' | 'clearPoster' | keyof Pictures>;

const SWATCH_SIDE = 96;

/** Also stores a copy in each encoding, so that serving it needs no compression. */
async function storeCompressed(store: PartStore, content: Uint8Array, extension: string): Promise<Part> {
  const part = await store.add(content, extension);
  await Promise.all(
    ENCODINGS.map(async ({ suffix, compress }) => store.add(await compress(content), '', part.file + suffix)),
  );
  return part;
}

async function storeScene(store: PartStore, files: Pick<WebFiles, 'scene' | 'geometry'>): Promise<SceneFiles> {
  const [scene, geometry] = await Promise.all([
    storeCompressed(store, files.scene, 'gltf'),
    storeCompressed(store, files.geometry.content, 'bin'),
  ]);
  return { scene, geometry };
}

/** Makes and stores what browsers load of a model. */
export async function storeWeb(model: Document, store: PartStore): Promise<WebParts> {
  const files = await exportWeb(model, store.textureCache);
  const [{ scene, geometry }, textures, light] = await Promise.all([
    storeScene(store, files),
    Promise.all(files.textures.map(({ file, content }) => store.add(content, '', file))),
    previewOf(files),
  ]);
  const web = { file: contentName(files.glb, 'glb'), bytes: files.glb.length };
  const recipe: JoinRecipe = { head: Buffer.from(files.head).toString('base64'), parts: [geometry, ...textures] };
  await store.add(Buffer.from(JSON.stringify(recipe)), '', web.file + JOINED);
  return { scene, geometry, textures, preview: light && (await storeScene(store, light)), web };
}

/** The small pictures that the viewer shows: the poster, and a swatch from a square that the product fills. */
export async function storePictures(poster: Uint8Array, closeUp: Uint8Array, store: PartStore): Promise<Pictures> {
  const [light, swatch] = await Promise.all([
    lightPosterOf(sharp(poster)),
    sharp(closeUp).resize(SWATCH_SIDE, SWATCH_SIDE).webp({ quality: 75 }).toBuffer(),
  ]);
  return { lightPoster: await store.add(light, 'avif'), swatch: await store.add(swatch, 'webp') };
}
