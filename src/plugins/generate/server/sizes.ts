// Gives a model a variant for each size, and keeps users' edits to the sizes that it already had.
import { FIRST_SOURCE, type SceneDocument } from '../../../contracts/document';
import type { Listing } from '../../../contracts/outputs';
import {
  isEqual,
  nextIndex,
  readListing,
  upgradeDocument,
  variantIndices,
  variantOf,
  withoutStale,
  withRetired,
  writeListing,
  type Fields,
  type Slice,
} from '../../../core';
import type { Source, Upload } from '../../../server/domain/models/records';
import { needsOf } from '../../../server/domain/models/upload-files';
import type { MadeFrom } from '../contract/made-from';
import { placedAs, variantLike, withSize } from '../contract/with-size';
import type { AcceptedOrder } from './generations';
import { madeVariants, type SourceSummary } from './made-product';
import { madeFromIn, photoIdsOf } from './stored-recipe';
import { earlierSizes, labelled, matchSizes, type EarlierSize } from './match-sizes';

/** A model as it is stored. */
export interface StoredModel {
  name: string;
  categories: string[];
  document: SceneDocument;
  revision: number;
  upload: Upload;
  /** Its first source, once it has one. */
  source?: Source;
}

/** One size's source, and the name by which a variant may refer to it. */
export interface SizeSource {
  name: string;
  source: Source;
  /** It has a doubt that nobody has looked at. */
  inDoubt: boolean;
}

/** The sizes in the order given, unless a user has put the variants in another. New ones then come last. */
function orderOf(stored: SceneDocument, earlier: EarlierSize[], sized: number[], others: number[]): number[] {
  const before = earlier.map(({ index }) => index);
  const now = variantIndices(stored).filter((index) => variantOf(stored, index).discontinued === undefined);
  const untouched = before.filter((index) => now.includes(index)).every((index, at) => now[at] === index);
  const all = [...sized, ...others];
  return untouched ? all : [...new Set([...variantIndices(stored).filter((index) => all.includes(index)), ...all])];
}

/** Every photo stays listed under its own id, so that one that nothing shows stops counting and is cleared away. */
function needsAfter(upload: Upload, made: [name: string, madeFrom: MadeFrom][]): Upload['needs'] {
  const names = made.map(([name]) => name);
  return Object.fromEntries([
    ...Object.entries(needsOf(upload)).flatMap(([name, ids]) =>
      names.includes(name) ? ids.map((id) => [id, [id]]) : [[name, ids]],
    ),
    ...made.map(([name, madeFrom]) => [name, photoIdsOf(madeFrom)]),
  ]) as Upload['needs'];
}

/** Only what differs from last time, so that a user's own wording stays. */
const changed = (now: Partial<Listing>, before: Fields = {}): Partial<Listing> =>
  Object.fromEntries(Object.entries(now).filter(([field, value]) => value !== before[field]));

export function withSizes(
  model: StoredModel,
  order: AcceptedOrder,
  allSources: SizeSource[],
  earlierSources: Record<string, SourceSummary>,
  slices: readonly Slice[],
): Pick<StoredModel, 'name' | 'document' | 'upload'> & { source: Source } {
  const { generated: last } = model.upload;
  const { kind } = order.recipe;
  const ordered = labelled(order.recipe.sizes, order.storeIds);
  const stored = upgradeDocument(model.document, slices);
  const sourceNamed = (name: string | undefined): SourceSummary | undefined =>
    name ? earlierSources[name] : model.source;
  const earlier = earlierSizes(last, madeVariants(stored, model.upload, sourceNamed), variantIndices(stored));
  // A sync does not bring back a size that a user deleted, unless there would be none.
  const deleted =
    (order.storeIds && last?.variants.filter(({ index }) => !variantIndices(stored).includes(index))) ?? [];
  const wanted = ordered.filter(({ size }) => !deleted.some((each) => isEqual(size, each.size)));
  const sizes = wanted.length ? wanted : ordered;
  const sources = allSources.filter((_, at) => sizes.includes(ordered[at]!));
  const recipes = madeFromIn(order).filter((_, at) => sizes.includes(ordered[at]!));
  const found = matchSizes(sizes, earlier, order.staying);
  let free = last ? nextIndex(stored) : 0;
  const indices = found.map((each) => each?.index ?? free++);
  // Every model has a variant 0, and links name it. When its size is gone, it stays, and is no longer published.
  const discontinued = indices.includes(0) ? [] : (last?.variants.filter(({ index }) => index === 0) ?? []);
  // Nor does a sync take away a size that a user added.
  const removable = order.storeIds ? (last?.variants ?? []) : earlier;
  const others = variantIndices(stored).filter(
    (index) => !indices.includes(index) && (!index || !removable.some((each) => each.index === index)),
  );
  // A size that was added in the editor has its place in a person's order, but none in a store's.
  const placed = order.storeIds ? earlier : (last?.variants ?? []);
  const variants = orderOf(stored, placed, indices, others).map((index) => ({
    ...variantLike(stored, variantIndices(stored).includes(index) ? index : 0, index),
    ...(index === 0 && !indices.includes(0) && { discontinued: true as const }),
  }));
  let document = withoutStale(stored, withRetired({ ...stored, variants }, stored), slices);
  if (discontinued.length) document = writeListing(document, slices, 0, { sku: '' });

  const copiesOf = ({ index, now }: EarlierSize, { size }: MadeFrom): number[] =>
    others.filter(
      (other) =>
        isEqual(now?.size, size) &&
        !earlier.some((each) => each.index === other) &&
        variantOf(stored, other).source === variantOf(stored, index).source,
    );
  indices.forEach((index, at) => {
    const { name, source, inDoubt } = sources[at]!;
    const madeFrom = recipes[at]!;
    const size = sizes[at]!;
    const before = found[at];
    const from = sourceNamed(variantOf(document, index).source) ?? source;
    const isSame = before && from.file === source.file;
    const replacement = isSame ? undefined : { source: index ? name : undefined };
    const change = { madeFrom, inDoubt, from: from.facts, to: source.facts, replacement, name: size.name };
    for (const each of [index, ...(before ? copiesOf(before, madeFrom) : [])])
      document = withSize(document, slices, { ...change, index: each }).document;
    const labels = { variantName: size.name, sku: size.sku };
    document = writeListing(
      document,
      slices,
      index,
      changed(labels, before && { variantName: before.name, sku: before.sku }),
    );
  });

  const productUrl = order.productUrl ?? last?.productUrl ?? '';
  const name = !last || last.name === model.name ? order.name : model.name;
  const ownUrl = last && readListing(stored, slices, 0).productUrl !== last.productUrl;
  document = writeListing(document, slices, 0, {
    name,
    categories: model.categories,
    ...(!ownUrl && { productUrl }),
  });
  if (!last) document = placedAs(document, slices, { kind });

  const made = indices.map((index, at): [string, MadeFrom] => [index ? sources[at]!.name : FIRST_SOURCE, recipes[at]!]);
  const upload: Upload = {
    ...model.upload,
    entry: order.photo.path,
    needs: needsAfter(model.upload, made),
    // An open editor may still name an earlier one. Those that stay unused are cleared away.
    sources: [
      ...new Set([...(model.upload.sources ?? []), ...document.variants.flatMap(({ source }) => source ?? [])]),
    ],
    generated: {
      kind,
      name: order.name,
      productUrl,
      options: order.asked,
      variants: [
        ...sizes.map((size, at) => ({ ...size, index: indices[at]! })),
        ...discontinued.map((each) => ({ ...each, sku: '' })),
        ...deleted.filter((each) => ordered.some((size) => !sizes.includes(size) && isEqual(size.size, each.size))),
      ],
    },
  };
  return { name, document, upload, source: sources[indices.indexOf(0)]?.source ?? model.source! };
}
