// Gives a model a variant for each size, and keeps users' edits to the sizes that it already had.
import { compareStructural } from 'mobx';
import { formatSize } from '../../contracts/dimensions';
import type { SceneDocument } from '../../contracts/document';
import type { Kind, ProductSize } from '../../contracts/generation';
import { carryOver, nextIndex, readSettings, variantOf, writeSettings, type Fields, type Slice } from '../../core';
import type { Source, Upload } from '../models/records';
import type { AcceptedOrder } from './generations';

type LabelledSize = Required<ProductSize>;

/** What the last generation wrote, to tell it from a user's edits. */
interface Generated {
  kind: Kind;
  name: string;
  productUrl: string;
  variants: (LabelledSize & { index: number })[];
}

declare module '../models/records' {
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
  source?: SourceSummary;
}

/** One size's source, and the name by which a variant may refer to it. */
export interface SizeSource {
  name: string;
  source: Source;
}

type EarlierVariant = Generated['variants'][number];

const SAME_VARIANT: ((size: LabelledSize, earlier: EarlierVariant) => boolean)[] = [
  ({ sku }, earlier) => sku !== '' && sku === earlier.sku,
  ({ name }, earlier) => name === earlier.name,
  ({ size }, earlier) => compareStructural(size, earlier.size),
  ({ sku }, earlier) => !sku || !earlier.sku,
];

/** For each size, the earlier variant that matches it. */
function matches(sizes: LabelledSize[], earlier: EarlierVariant[]): (EarlierVariant | undefined)[] {
  const found: (EarlierVariant | undefined)[] = sizes.map(() => undefined);
  for (const same of SAME_VARIANT)
    sizes.forEach((size, at) => (found[at] ??= earlier.find((each) => !found.includes(each) && same(size, each))));
  return found;
}

/** Only what differs from last time, so that a user's own wording stays. */
const changed = (now: Fields, before: Fields = {}): Fields =>
  Object.fromEntries(Object.entries(now).filter(([field, value]) => value !== before[field]));

export function withSizes(
  model: StoredModel,
  order: AcceptedOrder,
  sources: SizeSource[],
  earlierSources: Record<string, SourceSummary>,
  slices: readonly Slice[],
): Pick<StoredModel, 'name' | 'document' | 'upload'> & { source: Source } {
  const { generated: last } = model.upload;
  const { kind } = order.recipe;
  const sizes = order.recipe.sizes.map(({ size, name, sku = '' }) => ({ size, name: name || formatSize(size), sku }));
  const stored = model.document;
  const earlier =
    last?.variants.filter(({ index }) => stored.variants.some((variant) => variant.index === index)) ?? [];
  const found = matches(sizes, earlier);

  // Every model has a variant 0. When its size is gone, the first one takes its place.
  const first = Math.max(
    0,
    found.findIndex((each) => each?.index === 0),
  );
  let free = nextIndex(stored);
  const indices = found.map((each, at) => (at === first ? 0 : (each?.index ?? free++)));
  const usersOwn = stored.variants.filter(({ index }) => index !== 0 && !earlier.some((each) => each.index === index));
  const sized = found.map((each, at) => ({ ...variantOf(stored, each?.index ?? 0), index: indices[at]! }));
  let document: SceneDocument = { ...stored, variants: [...sized, ...usersOwn] };

  sized.forEach(({ index, source: shown }, at) => {
    const { name, source } = sources[at]!;
    const size = sizes[at]!;
    const before = found[at];
    const from = (shown ? earlierSources[shown] : model.source) ?? source;
    // A size whose file and index are unchanged keeps everything, including its pinned poster.
    if (from.file !== source.file || before?.index !== index)
      document = carryOver(document, slices, {
        variant: index,
        source: index ? name : undefined,
        from: from.facts,
        to: source.facts,
      }).document;
    document = writeSettings(document, slices, index, {
      ...changed({ variantName: size.name, sku: size.sku }, before && { variantName: before.name, sku: before.sku }),
      // A scale that was meant for another size would now be wrong.
      ...(!compareStructural(size.size, before?.size) && { modelScale: [1, 1, 1] }),
    });
  });

  const productUrl = order.productUrl ?? last?.productUrl ?? '';
  const name = !last || last.name === model.name ? order.name : model.name;
  const ownUrl = last && readSettings(stored, slices, 0).productUrl !== last.productUrl;
  document = writeSettings(document, slices, 0, {
    name,
    categories: model.categories,
    ...(!ownUrl && { productUrl }),
    ...(last?.kind !== kind && { verticalPlacement: kind === 'wall-art' }),
  });

  const upload: Upload = {
    ...model.upload,
    entry: order.photo.path,
    sources: [...new Set(document.variants.flatMap(({ source }) => source ?? []))],
    generated: {
      kind,
      name: order.name,
      productUrl,
      variants: sizes.map((size, at) => ({ ...size, index: indices[at]! })),
    },
  };
  return { name, document, upload, source: sources[first]!.source };
}
