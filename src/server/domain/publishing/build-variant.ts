// Makes one variant's published files. Each is built only when what it is made from has changed.
import { meanScale } from '../../../contracts/affine';
import type { Finding } from '../../../contracts/audit';
import type { Colour } from '../../../contracts/conversion';
import type { Message } from '../../../contracts/message';
import { statedSizeOf } from '../../../contracts/outputs';
import type { Part, ReleaseVariant } from '../../../contracts/release';
import {
  arBy,
  listingBy,
  ownFilesBy,
  posterBy,
  presentSlice,
  readSlice,
  variantOf,
  type Fields,
  type Slice,
} from '../../../core';
import { findingsOf } from '../../../pipeline/audit/findings';
import { measureGlb, type GlbFigures } from '../../../pipeline/audit/measure';
import { traitsOf } from '../../../pipeline/audit/traits';
import { exportAr } from '../../../pipeline/export/ar/export-ar';
import { centreOf, sizeOf } from '../../../pipeline/geometry/surfaces';
import { imageOf } from '../../../pipeline/images/pixels';
import { posterOptionsOf } from '../../../pipeline/poster/options';
import { lightPosterOf, thumbnailOf } from '../../../pipeline/poster/pictures';
import { renderPoster } from '../../../pipeline/poster/poster';
import type { FileStore } from '../../platform/files/file-store';
import type { LoadedBake } from '../../platform/plugins/plugins';
import { keys } from '../../platform/storage-keys';
import { clearName, keepDraft } from '../models/drafts';
import { readSource } from '../models/sources';
import { bakedModel } from './baked-model';
import type { Draft } from './draft';
import { loadEnvironment } from './load-environment';
import { publishMessages } from './messages';
import { PartStore } from './part-store';
import type { PluginAudit } from './plugin-findings';
import { storePictures, storeWeb } from './store-web';

export interface BuiltVariant {
  variant: Omit<ReleaseVariant, 'slices'>;
  /** A slice as this variant shows it. */
  present(slice: Slice): Fields;
  thumbnail: string;
  colours: Colour[];
  findings: Finding[];
  warnings: Message[];
}

export interface Builder {
  draft: Draft;
  files: FileStore;
  slices: Slice[];
  bakes: LoadedBake[];
  audit?: PluginAudit;
  /** Names the step that is under way, and how much of the variant is done. */
  progress(step: string, done: number): void;
  /** Called when its poster is drawn, and what is left is mostly encoding on other threads. */
  onDrawn?: () => void;
}

/** The user's own file, if a slice names one. It replaces the file that Plinth would make. */
async function ownPart(store: PartStore, file?: string | null): Promise<Part | undefined> {
  return file ? store.addDraft(file) : undefined;
}

export async function buildVariant(builder: Builder, index: number): Promise<BuiltVariant> {
  const { draft, files, slices, bakes, audit, progress } = builder;
  const store = new PartStore(files, draft);
  const { inputs, source, model: baked, sourceToWorld: place } = await bakedModel(draft, index, files, bakes);
  const originalName = variantOf(draft.document, 0).source;
  const isAlike = originalName === variantOf(draft.document, index).source;
  const original = isAlike ? source : originalName ? await readSource(files, draft, originalName) : draft.source;
  const read = <T extends Fields>(slice: Slice<T>): T => readSlice(draft.document, slice, index);
  const present = (slice: Slice): Fields =>
    presentSlice(slice, { facts: source.facts, original: original.facts, read });
  const listing = listingBy(slices, present);
  const ownFiles = ownFilesBy(slices, present);
  for (const file of slices.flatMap((slice) => (!slice.outside && slice.files?.(read(slice))) || []))
    await store.addDraft(file);

  progress('web', 0.05);
  const { traits, sourceToWorld } = await store.once([inputs, 'traits'], async () => ({
    traits: await traitsOf(await baked()),
    sourceToWorld: await place(),
  }));
  const web = await store.once([inputs, 'web'], async () => {
    const model = await baked();
    let left = model.getRoot().listTextures().length;
    const share = 0.5 / left;
    return storeWeb(model, new PartStore(files, draft, () => progress('web', 0.55 - share * Math.max(0, --left))));
  });

  progress('ar', 0.6);
  const placement = arBy(slices, present);
  const buildAr = async () => {
    const { android, ios, iosError } = await exportAr(await baked(), placement, store.textureCache);
    const parts = { android: await store.add(android, 'glb'), ios: ios && (await store.add(ios.usdz, 'usdz')) };
    return { ...parts, iosFigures: ios?.figures, iosError };
  };
  // A missing USDZ is not cached, so that publishing again tries again.
  const ar = await store.once([inputs, placement], buildAr, ({ ios }) => ios !== undefined);
  const ios = (await ownPart(store, ownFiles.usdz)) ?? ar.ios;

  progress('poster', 0.85);
  const look = posterOptionsOf(posterBy(slices, present), centreOf(traits.bounds), sourceToWorld);
  const { thumbnail, colours, ...made } = await store.once([inputs, look], async () => {
    const drawn = await renderPoster(await baked(), look, await loadEnvironment(files, draft, look), builder.onDrawn);
    return {
      poster: await store.add(drawn.jpeg, 'jpeg'),
      clearPoster: await store.add(await lightPosterOf(imageOf(drawn.clear)), 'avif'),
      thumbnail: await keepDraft(files, draft, await thumbnailOf(drawn.closeUp), 'jpeg'),
      colours: drawn.colours,
    };
  });

  const poster = (await ownPart(store, ownFiles.poster)) ?? made.poster;
  const clear = keys.draft(draft, clearName(poster.file));
  const pinnedClear = async (): Promise<Part | undefined> =>
    (await files.size(clear)) ? store.add(await files.read(clear), 'avif') : undefined;
  const clearPoster = poster === made.poster ? made.clearPoster : await pinnedClear();
  const pictures = await store.once(['pictures', poster.file], async () => {
    const picture = await store.read(poster);
    return storePictures(
      picture,
      poster === made.poster ? await files.read(keys.draft(draft, thumbnail)) : picture,
      store,
    );
  });

  const measure = (part: Part): Promise<GlbFigures> =>
    store.once(['figures', part.file], async () => measureGlb(await store.read(part)));
  const findings = findingsOf({
    traits,
    conversion: source.conversion,
    stated: statedSizeOf(listing),
    resized: Math.abs(meanScale(sourceToWorld) - 1) > 1e-3,
    web: await measure(web.web),
    android: await measure(ar.android),
    ios: ios === ar.ios ? ar.iosFigures : ios,
  });
  // Shoppers are told a rug's size without its fringes.
  const size = traits.bodySize ?? sizeOf(traits.bounds);
  if (audit) findings.push(...(await audit.findingsOf(index, { facts: source.facts, size, model: baked })));

  return {
    variant: {
      index,
      parts: { ...web, android: ar.android, ios, poster, clearPoster, ...pictures },
      name: listing.variantName ?? '',
      sku: listing.sku ?? '',
      sourceToWorld,
      size,
      background: `#${look.background ?? 'ffffff'}`,
    },
    present,
    thumbnail,
    colours,
    findings,
    warnings: ios ? [] : [publishMessages.noUsdz({ cause: ar.iosError! })],
  };
}
