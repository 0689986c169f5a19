// Gives a model a variant for each size, and keeps users' edits to the sizes that it already had.
import { compareStructural } from 'mobx';
import { formatSize, type Size } from '../contract/dimensions';
import { FIRST_SOURCE, type SceneDocument } from '../../../contracts/document';
import type { Facts } from '../../../contracts/facts';
import type { Kind, ProductSize } from '../contract/generation';
import { foldCase } from '../../../contracts/letter-case';
import type { Listing } from '../../../contracts/outputs';
import {
  carryOver,
  nextIndex,
  readListing,
  updateSlice,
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
import { placement } from '../../ar/model';
import { transform } from '../../transform/model';
import type { AcceptedOrder } from './generations';

/** `storeIds` are those of the store's variants that it stands for. */
type LabelledSize = Required<Pick<ProductSize, 'size' | 'name' | 'sku'>> & { storeIds?: string[] };

/** What the last generation wrote, to tell it from a user's edits. */
interface Generated {
  kind: Kind;
  name: string;
  productUrl: string;
  variants: (LabelledSize & { index: number })[];
}

declare module '../../../server/domain/models/records' {
  interface Upload {
    generated?: Generated;
  }
}

export type SourceSummary = Pick<Source, 'file' | 'facts'>;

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
}

type EarlierVariant = Generated['variants'][number];

type Rule = (size: LabelledSize, earlier: EarlierVariant) => boolean;

const byId: Rule = ({ storeIds = [] }, earlier) => storeIds.some((id) => earlier.storeIds?.includes(id));
const bySize: Rule = ({ size }, earlier) => compareStructural(size, earlier.size);
const bySku: Rule = ({ sku }, earlier) => sku !== '' && foldCase(sku) === foldCase(earlier.sku);
const byName: Rule = ({ name }, earlier) => name === earlier.name;
/** A person who types another size in place of one corrects it. */
const byPlace: Rule = ({ sku }, earlier) => !sku || !earlier.sku;
const skuWithoutId: Rule = (size, earlier) => !earlier.storeIds && bySku(size, earlier);

/** For each size, the earlier variant that matches it. */
function matches(
  sizes: LabelledSize[],
  earlier: EarlierVariant[],
  staying: number[] = [],
): (EarlierVariant | undefined)[] {
  const found: (EarlierVariant | undefined)[] = sizes.map(() => undefined);
  for (const same of sizes[0]!.storeIds ? [byId, bySize, skuWithoutId] : [bySku, byName, bySize, byPlace])
    sizes.forEach((size, at) => {
      const isFree = (each: EarlierVariant): boolean =>
        !found.includes(each) && (!staying.includes(each.index) || bySize(size, each));
      found[at] ??= earlier.find((each) => isFree(each) && same(size, each));
    });
  return found;
}

/** The sides that were ordered, on the axes that they were made along. A picture may have been turned to fit its photo. */
function statedSizeOf(kind: Kind, { width, length, height = 0 }: Size, { size }: Facts): Partial<Listing> {
  if (kind === 'furniture') return { statedWidth: width, statedHeight: height, statedDepth: length };
  const other = kind === 'rug' ? length : Math.max(length, height);
  const made = kind === 'rug' ? size[2] : size[1];
  const [statedWidth, side] = (size[0] - made) * (width - other) < 0 ? [other, width] : [width, other];
  return { statedWidth, statedHeight: kind === 'rug' ? 0 : side, statedDepth: kind === 'rug' ? side : 0 };
}

/** The sizes in the order given, unless a user has put the variants in another. New ones then come last. */
function orderOf(stored: SceneDocument, earlier: EarlierVariant[], sized: number[], others: number[]): number[] {
  const before = earlier.map(({ index }) => index);
  const now = variantIndices(stored).filter((index) => variantOf(stored, index).discontinued === undefined);
  const untouched = before.filter((index) => now.includes(index)).every((index, at) => now[at] === index);
  const all = [...sized, ...others];
  return untouched ? all : [...new Set([...variantIndices(stored).filter((index) => all.includes(index)), ...all])];
}

/** Every photo stays listed under its own id, so that one that nothing shows stops counting and is cleared away. */
function needsAfter(upload: Upload, document: SceneDocument, made: string[], photo: string): Upload['needs'] {
  const before = Object.entries(needsOf(upload));
  const isGone = ([name]: (typeof before)[number]): boolean =>
    made.includes(name) ||
    (upload.sources?.includes(name) === true && !document.variants.some(({ source }) => source === name));
  return Object.fromEntries([
    ...before.flatMap((entry) => (isGone(entry) ? entry[1].map((id) => [id, [id]]) : [entry])),
    ...made.map((name) => [name, [photo]]),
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
  const ordered = order.recipe.sizes.map(({ size, name, sku = '' }, at) => ({
    size,
    name: name || formatSize(size),
    sku,
    storeIds: order.storeIds?.[at],
  }));
  const stored = upgradeDocument(model.document, slices);
  const earlier = last?.variants.filter(({ index }) => variantIndices(stored).includes(index)) ?? [];
  // A sync does not bring back a size that a user deleted, unless there would be none.
  const deleted = (order.storeIds && last?.variants.filter((each) => !earlier.includes(each))) ?? [];
  const wanted = ordered.filter((size) => !deleted.some((each) => bySize(size, each)));
  const sizes = wanted.length ? wanted : ordered;
  const sources = allSources.filter((_, at) => sizes.includes(ordered[at]!));
  const found = matches(sizes, earlier, order.staying);
  let free = last ? nextIndex(stored) : 0;
  const indices = found.map((each) => each?.index ?? free++);
  // Every model has a variant 0, and links name it. When its size is gone, it stays, and is no longer published.
  const discontinued = indices.includes(0) ? [] : earlier.filter(({ index }) => index === 0);
  const others = variantIndices(stored).filter(
    (index) => !indices.includes(index) && (!index || !earlier.some((each) => each.index === index)),
  );
  const variants = orderOf(stored, earlier, indices, others).map((index) => {
    const { discontinued: _, ...like } = variantOf(stored, variantIndices(stored).includes(index) ? index : 0);
    return { ...like, index, ...(index === 0 && !indices.includes(0) && { discontinued: true as const }) };
  });
  let document = withoutStale(stored, withRetired({ ...stored, variants }, stored), slices);
  if (discontinued.length) document = writeListing(document, slices, 0, { sku: '' });

  indices.forEach((index, at) => {
    const { name, source } = sources[at]!;
    const size = sizes[at]!;
    const before = found[at];
    const { source: shown } = variantOf(document, index);
    const from = (shown ? earlierSources[shown] : model.source) ?? source;
    // A size whose file is unchanged keeps everything, including its pinned poster.
    if (from.file !== source.file || !before)
      document = carryOver(document, slices, {
        variant: index,
        source: index ? name : undefined,
        from: from.facts,
        to: source.facts,
      }).document;
    const resized = !compareStructural(size.size, before?.size);
    const { statedWidth } = readListing(document, slices, index);
    document = writeListing(document, slices, index, {
      ...changed({ variantName: size.name, sku: size.sku }, before && { variantName: before.name, sku: before.sku }),
      ...((resized || !statedWidth) && statedSizeOf(kind, size.size, source.facts)),
    });
    // A scale that was meant for another size would now be wrong.
    if (resized) document = updateSlice(document, slices, transform, index, { modelScale: [1, 1, 1] });
  });

  const productUrl = order.productUrl ?? last?.productUrl ?? '';
  const name = !last || last.name === model.name ? order.name : model.name;
  const ownUrl = last && readListing(stored, slices, 0).productUrl !== last.productUrl;
  document = writeListing(document, slices, 0, {
    name,
    categories: model.categories,
    ...(!ownUrl && { productUrl }),
  });
  if (last?.kind !== kind)
    document = updateSlice(document, slices, placement, 0, { verticalPlacement: kind === 'wall-art' });

  const made = indices.map((index, at) => (index ? sources[at]!.name : FIRST_SOURCE));
  const upload: Upload = {
    ...model.upload,
    entry: order.photo.path,
    needs: needsAfter(model.upload, document, made, order.photo.id),
    sources: [...new Set(document.variants.flatMap(({ source }) => source ?? []))],
    generated: {
      kind,
      name: order.name,
      productUrl,
      variants: [
        ...sizes.map((size, at) => ({ ...size, index: indices[at]! })),
        ...discontinued.map((each) => ({ ...each, sku: '' })),
        ...deleted.filter((each) => ordered.some((size) => !sizes.includes(size) && bySize(size, each))),
      ],
    },
  };
  return { name, document, upload, source: sources[indices.indexOf(0)]?.source ?? model.source! };
}
