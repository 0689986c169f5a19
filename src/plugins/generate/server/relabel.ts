// Gives a model that was made from a photo the SKUs and the address that its product has now.
import { compareStructural } from 'mobx';
import type { Actor } from '../../../contracts/actor';
import type { SceneDocument } from '../../../contracts/document';
import { definedFields } from '../contract/generation';
import type { PresentedSlices, Release } from '../../../contracts/release';
import { readListing, variantIndices, writeListing, type Fields, type Slice } from '../../../core';
import { documentOf, findModel, lockModel, refOf, type ModelRow } from '../../../server/domain/models/records';
import { currentDocument, saveChecked } from '../../../server/domain/models/scene';
import { labelsOf } from '../../../server/domain/models/search-text';
import { countUploads, uploadIn } from '../../../server/domain/models/upload-files';
import { blockingPlugins } from '../../../server/domain/publishing/blocking-rules';
import { draftOf } from '../../../server/domain/publishing/draft';
import { changeLive, readRelease, type NewRelease } from '../../../server/domain/publishing/live';
import { publishJob } from '../../../server/domain/publishing/publish-job';
import { skuClash } from '../../../server/domain/skus/duplicates';
import type { Backend } from '../../../server/platform/backend';
import type { Database } from '../../../server/platform/database/connect';
import { enqueue } from '../../../server/platform/queue/queue';
import type { ModelRef } from '../../../server/platform/storage-keys';
import { details } from '../../details/model';
import { variant as variantSlice } from '../../variants/model';

export interface Labels {
  productUrl?: string;
  variants: { index: number; sku: string; storeIds: string[] }[];
}

export type LabelContext = Backend;

function withLabels(
  document: SceneDocument,
  slices: Slice[],
  skus: Map<number, string>,
  productUrl?: string,
): SceneDocument {
  return variantIndices(document).reduce(
    (next, index) => writeListing(next, slices, index, { sku: skus.get(index), productUrl }),
    document,
  );
}

function withLiveLabels(release: Release, skus: Map<number, string>, productUrl?: string): Release {
  const set = <T extends Fields>(
    slices: PresentedSlices,
    { key }: Slice<T>,
    fields: NoInfer<Partial<T>>,
  ): PresentedSlices =>
    slices[key]
      ? { ...slices, [key]: { ...slices[key], value: { ...slices[key].value, ...definedFields(fields) } } }
      : slices;
  return {
    ...release,
    slices: set(release.slices, details, { productUrl }),
    variants: release.variants.map((variant) => {
      const sku = skus.get(variant.index) ?? variant.sku;
      return { ...variant, sku, slices: set(set(variant.slices, details, { productUrl }), variantSlice, { sku }) };
    }),
  };
}

/** Rules that block Publish run only in a job. If the draft has other changes too, the labels wait with those. */
async function publishIfSame(
  backend: Backend,
  saved: ModelRow,
  relabelled: SceneDocument,
  actor: Actor,
): Promise<void> {
  const draft = await draftOf(backend, saved);
  if (!compareStructural(draft.document, relabelled)) return;
  const request = {
    revision: saved.revision,
    publishedBy: '',
    actor,
    turn: saved.published_turn,
    unattended: { added: [] },
  };
  await enqueue(backend.database, publishJob, { ...draft, ...request });
}

/** No file depends on these labels, so the live release is copied with them. Nothing else of the draft goes live. */
async function relabelLive(
  transaction: Database,
  context: LabelContext,
  { before, saved }: { before: ModelRow; saved: ModelRow },
  { variants, productUrl }: Labels,
  actor: Actor,
): Promise<boolean> {
  const { plugins, settings, features } = context;
  const live = await readRelease(transaction, saved.id, saved.release_id);
  if (!live) return true;
  const draft = documentOf(saved);
  // What a user typed in place of the store's value is theirs to publish.
  const asInStore = labelsOf(draft).filter(({ index, sku }) =>
    variants.some((each) => each.index === index && each.sku === sku),
  );
  const url = readListing(draft, plugins.slices, 0).productUrl === productUrl ? productUrl : undefined;
  const put = async (skus: Map<number, string>, revision: number): Promise<boolean> => {
    const release = withLiveLabels(live.release, skus, url);
    if (compareStructural(release, live.release)) return true;
    const document = withLabels(live.document, plugins.slices, skus, url);
    // Taking a SKU away is always allowed, as unpublishing is.
    const hasNewSku = release.variants.some(({ sku }, at) => sku && sku !== live.release.variants[at]!.sku);
    if (hasNewSku && (await blockingPlugins(transaction, plugins)).length) {
      if (await skuClash(transaction, refOf(saved), release.variants, live.release.variants)) return false;
      await publishIfSame({ ...context, database: transaction }, saved, document, actor);
      return true;
    }
    const make = (): NewRelease => ({ ...live, revision, release, document, publishedBy: '' });
    const change = {
      type: 'published',
      actor,
      turn: saved.published_turn,
      keep: settings.PLINTH_KEEP_RELEASES,
      make,
    } as const;
    return !(await changeLive({ features }, transaction, refOf(saved), change));
  };
  const revision = live.revision === before.revision ? saved.revision : live.revision;
  if (await put(new Map(asInStore.map(({ index, sku }) => [index, sku])), revision)) return true;
  // Another model still has one of the new SKUs. Letting go of the old ones allows two products to swap theirs.
  const stale = asInStore.filter(({ index, sku }) =>
    live.release.variants.some((each) => each.index === index && each.sku !== sku),
  );
  await put(new Map(stale.map(({ index }) => [index, ''])), revision);
  return false;
}

/** The company must be locked. False if another model still has one of the SKUs live, so that it is tried again later. */
export async function relabel(
  transaction: Database,
  context: LabelContext,
  model: ModelRef,
  labels: Labels,
  actor: Actor,
): Promise<boolean> {
  const { plugins } = context;
  const before = (await lockModel(transaction, model.modelId)) && (await findModel(transaction, model));
  const last = before && uploadIn(before).generated;
  if (!last) return true;
  const labelOf = (index: number): Labels['variants'][number] | undefined =>
    labels.variants.find((each) => each.index === index);
  const generated = {
    ...last,
    productUrl: labels.productUrl ?? last.productUrl,
    variants: last.variants.map((variant) => ({ ...variant, ...labelOf(variant.index) })),
  };
  if (!compareStructural(generated, last))
    await countUploads(transaction, model, { change: (upload) => ({ ...upload, generated }), force: true });

  const stored = currentDocument(context, before);
  const changed = generated.variants.filter(({ sku }, at) => sku !== last.variants[at]!.sku);
  const ownUrl = readListing(stored, plugins.slices, 0).productUrl !== last.productUrl;
  const skus = new Map(changed.map(({ index, sku }) => [index, sku]));
  const document = withLabels(stored, plugins.slices, skus, ownUrl ? undefined : labels.productUrl);
  const saved =
    document === stored
      ? before
      : await saveChecked({ ...context, database: transaction }, { sub: before.updated_by, actor }, before, {
          document,
          revision: before.revision,
        });
  return relabelLive(transaction, context, { before, saved }, labels, actor);
}
