// Makes one variant's published files. Each is built only when what it is made from has changed.
import type { Document } from '@gltf-transform/core';
import type { Colour } from '../../contracts/conversion';
import type { Vector } from '../../contracts/facts';
import type { Part, ReleaseFiles } from '../../contracts/release';
import { readSettings, readSlice, storedSlice, type Fields, type Slice } from '../../core';
import type { Bake } from '../../pipeline/bake';
import { exportAr } from '../../pipeline/export/ar/export-ar';
import { exportWeb } from '../../pipeline/export/web';
import { centreOf, modelBounds, sizeOf } from '../../pipeline/geometry/surfaces';
import { readGlb } from '../../pipeline/io';
import { posterOptionsOf } from '../../pipeline/poster/options';
import { thumbnailOf } from '../../pipeline/poster/pictures';
import { renderPoster } from '../../pipeline/poster/poster';
import type { FileStore } from '../adapters/files/file-store';
import { keepDraft } from '../models/drafts';
import { keys } from '../storage-keys';
import { PartStore } from './part-store';
import type { PublishPayload } from './publish-job';

export interface BuiltVariant {
  parts: ReleaseFiles;
  size: Vector;
  background: string;
  thumbnail: string;
  colours: Colour[];
  warnings: string[];
}

export interface Builder {
  payload: PublishPayload;
  files: FileStore;
  slices: Slice[];
  bakes: Bake[];
  /** Names the step that is under way, and how much of the variant is done. */
  progress(step: string, done: number): void;
}

/** A file of the user's own that a setting names, in place of what Plinth would make. */
async function ownPart(
  { payload, files }: Builder,
  store: PartStore,
  settings: Fields,
  name: 'usdzFile' | 'posterFile',
): Promise<Part | undefined> {
  const file = settings[name];
  return typeof file === 'string' ? store.add(await files.read(keys.draft(payload, file)), '', file) : undefined;
}

export async function buildVariant(builder: Builder, index: number): Promise<BuiltVariant> {
  const { payload, files, slices, bakes, progress } = builder;
  const { source, document } = payload;
  const store = new PartStore(files, payload);
  const settings = readSettings(document, slices, index);
  const edited = bakes.filter(({ slice }) => storedSlice(document, slice, index));
  const inputs = [source.file, edited.map(({ slice }) => [slice.key, readSlice(document, slice, index)])];

  const readFile = (file: string): Promise<Uint8Array> => files.read(keys.draft(payload, file));
  const bake = async (): Promise<Document> => {
    const model = await readGlb(await readFile(source.file));
    for (const each of edited)
      await each.apply(model, readSlice(document, each.slice, index), { facts: source.facts, readFile });
    return model;
  };
  let baking: Promise<Document> | undefined;
  const baked = (): Promise<Document> => (baking ??= bake());

  progress('web', 0.1);
  const { bounds, ...web } = await store.once([inputs, 'web'], async () => {
    const { geometry, textures, glb } = await exportWeb(await baked());
    return {
      bounds: modelBounds(await baked()),
      geometry: await store.add(geometry, 'glb'),
      textures: await Promise.all(textures.map(({ file, content }) => store.add(content, '', file))),
      web: await store.add(glb, 'glb'),
    };
  });

  progress('ar', 0.6);
  const placement = { wall: settings.verticalPlacement === true };
  const buildAr = async () => {
    const { android, ios, iosError } = await exportAr(await baked(), placement);
    return { android: await store.add(android, 'glb'), ios: ios && (await store.add(ios.usdz, 'usdz')), iosError };
  };
  // A missing USDZ is not remembered, so that publishing again tries again.
  const ar = await store.once([inputs, placement], buildAr, ({ ios }) => ios !== undefined);
  const ios = (await ownPart(builder, store, settings, 'usdzFile')) ?? ar.ios;

  progress('poster', 0.85);
  const look = posterOptionsOf(settings, centreOf(bounds));
  const { poster, thumbnail, colours } = await store.once([inputs, look], async () => {
    const drawn = await renderPoster(await baked(), look);
    return {
      poster: await store.add(drawn.jpeg, 'jpeg'),
      thumbnail: await keepDraft(files, payload, await thumbnailOf(drawn.jpeg), 'jpeg'),
      colours: drawn.colours,
    };
  });

  return {
    parts: {
      ...web,
      android: ar.android,
      ios,
      poster: (await ownPart(builder, store, settings, 'posterFile')) ?? poster,
    },
    size: sizeOf(bounds),
    background: `#${look.background ?? 'ffffff'}`,
    thumbnail,
    colours,
    warnings: ios ? [] : [`The USDZ could not be made: ${ar.iosError}`],
  };
}
