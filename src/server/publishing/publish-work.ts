import type { Document } from '@gltf-transform/core';
import type { Vector } from '../../contracts/facts';
import type { PresentedSlices, ReleaseFiles, ReleaseVariant } from '../../contracts/release';
import { readSettings, readSlice, storedSlice, type Slice } from '../../core';
import { centreOf, modelBounds, sizeOf } from '../../pipeline/geometry/surfaces';
import { exportAll, type Progress } from '../../pipeline/export/export-all';
import { readGlb } from '../../pipeline/io';
import { posterOptionsOf } from '../../pipeline/poster/options';
import { renderPoster, thumbnailOf } from '../../pipeline/poster/poster';
import type { Work } from '../jobs/job-kind';
import { loadBakes, loadPluginModels } from '../plugins';
import { contentHash, keys } from '../storage-keys';
import { PartStore } from './part-store';
import type { PublishPayload, PublishResult } from './publish-job';

interface Built {
  parts: Omit<ReleaseFiles, 'poster'>;
  size: Vector;
  centre: Vector;
  warnings: string[];
}

async function buildParts(store: PartStore, model: Document, progress: Progress): Promise<Built> {
  const bounds = modelBounds(model);
  const { web, android, ios, warnings } = await exportAll(model, progress);
  return {
    parts: {
      geometry: await store.add(web.geometry, 'glb'),
      textures: await Promise.all(web.textures.map(({ file, content }) => store.add(content, '', file))),
      web: await store.add(web.glb, 'glb'),
      android: await store.add(android, 'glb'),
      ios: ios && (await store.add(ios, 'usdz')),
    },
    size: sizeOf(bounds),
    centre: centreOf(bounds),
    warnings,
  };
}

export const work: Work<PublishPayload, PublishResult> = async (payload, { files, plugins, progress }) => {
  const { companyId, modelId, name, source, document } = payload;
  const [{ slices }, bakes] = await Promise.all([loadPluginModels(plugins), loadBakes(plugins)]);
  const store = new PartStore(files, payload);

  const presented = (scope: Slice['scope'], variant: number): PresentedSlices => {
    const shown = slices.filter((slice) => slice.scope === scope && !slice.baked);
    return Object.fromEntries(
      shown.map((slice) => [slice.key, { plugin: slice.plugin, value: readSlice(document, slice, variant) }]),
    );
  };

  const buildVariant = async (index: number, report: Progress) => {
    const edited = bakes.filter(({ slice }) => storedSlice(document, slice, index));
    const inputs = [source.file, edited.map(({ slice }) => [slice.key, readSlice(document, slice, index)])];
    const bake = async (): Promise<Document> => {
      const model = await readGlb(await files.read(keys.draft(payload, source.file)));
      const context = { facts: source.facts, readFile: (file: string) => files.read(keys.draft(payload, file)) };
      for (const each of edited) await each.apply(model, readSlice(document, each.slice, index), context);
      return model;
    };
    let baked: Promise<Document> | undefined;
    // A missing USDZ is not remembered, so that publishing again tries again.
    const built = await store.once(
      inputs,
      async () => buildParts(store, await (baked ??= bake()), report),
      ({ parts }) => Boolean(parts.ios),
    );

    report('poster', 0.9);
    const options = posterOptionsOf(readSettings(document, slices, index), built.centre);
    const pictures = await store.once([inputs, options], async () => {
      const poster = await renderPoster(await (baked ??= bake()), options);
      const small = await thumbnailOf(poster);
      const thumbnail = `${contentHash(small)}.jpeg`;
      await files.write(keys.draft(payload, thumbnail), small);
      return { poster: await store.add(poster, 'jpeg'), thumbnail };
    });
    const variant: ReleaseVariant = {
      index,
      background: `#${options.background ?? 'ffffff'}`,
      slices: presented('variant', index),
      parts: { ...built.parts, poster: pictures.poster },
    };
    return { ...built, variant, thumbnail: pictures.thumbnail };
  };

  const results = [];
  for (const [at, { index }] of document.variants.entries()) {
    results.push(await buildVariant(index, (step, done) => progress(step, (at + done) / document.variants.length)));
  }
  const { size, thumbnail } = results[0]!;
  return {
    release: {
      format: 1,
      companyId,
      modelId,
      name,
      size,
      slices: presented('model', 0),
      variants: results.map(({ variant }) => variant),
    },
    thumbnail,
    warnings: [...new Set(results.flatMap(({ warnings }) => warnings))],
  };
};
