// Decides what a sync does with one product. It changes nothing.
import type { Size } from '../../generate/contract/dimensions';
import { isFreeToChange, MAX_SIZES, type Kind, type Recipe } from '../../generate/contract/generation';
import { fold } from '../../../contracts/text';
import { skuKey } from '../../../server/platform/database/product-keys';
import { contentHash } from '../../../server/platform/storage-keys';
import type { Labels } from '../../generate/server/api';
import {
  productUrlOf,
  type SkipReason,
  type StoreProduct,
  type StoreSettings,
  type SyncAction,
} from '../contract/shopify';
import type { ListedVariant, Listing } from './catalogue';
import type { KnownModel, SkuIndex } from './library';
import { categoryOf, KIND_OF, sizesOf, wallArtOptions } from './recipe';

/** What shows for one of the store's variants. */
export interface Target {
  variantId: string;
  sku: string;
  modelId: string;
  variant: number | null;
}

export interface Link {
  kind: StoreProduct['link'] | null;
  modelId: string | null;
  url: string;
  targets: Target[];
  /** For a model that was made for the product: what its variants are called in the store. */
  labels?: Labels['variants'];
}

export interface Order {
  recipe: Recipe;
  /** For each size, the ids of the store's variants. */
  storeIds: string[][];
  photoUrl: string;
  /** A hash of the recipe's shapes. Names and SKUs are no reason to make a model again. */
  shapes: string;
  /** A hash of those and the photo's address. */
  stamp: string;
}

export interface GeneratedModel extends Pick<Order, 'shapes' | 'stamp'> {
  modelId: string;
  /** A hash of the photo's bytes. */
  photo: string;
}

export interface Plan {
  action: SyncAction;
  credits: number;
  /** Without one, the product's link stays as it is. */
  link?: Link;
  order?: Order;
  reason?: SkipReason;
  sizes: string[];
  leftOut: string[];
}

export interface CurrentLink {
  link: Link['kind'];
  modelId: string | null;
  made?: GeneratedModel;
}

export interface PlanContext {
  settings: StoreSettings;
  /** Those of the products' linked and generated models that still exist. */
  models: Map<string, KnownModel>;
  bySku: SkuIndex;
  /** Undefined for a kind that cannot be made. */
  priceOf(kind: Kind): number | undefined;
}

/** In metres. A longer print means that a bare 24x36 was in inches, although the store's unit is feet. */
const LONGEST_PICTURE = 5;

const FITS: Record<Kind, (size: Size) => boolean> = {
  rug: () => true,
  'wall-art': ({ width, length }) => Math.max(width, length) <= LONGEST_PICTURE,
  furniture: ({ height }) => height !== undefined,
};

/** Finds the model's variant for one of the store's, by SKU and else by name. Of several that fit, it takes the first. */
function variantFinder({ variants }: KnownModel): (variant: ListedVariant) => number | null {
  const lastFirst = [...variants.entries()].toReversed();
  const bySku = new Map(lastFirst.map(([at, { sku }]) => [skuKey(sku), at]));
  const byName = new Map(lastFirst.flatMap(([at, { name }]) => (name ? [[fold(name), at]] : [])));
  return ({ sku, title, options }) => {
    const named = [title, ...options.map(({ value }) => value)].flatMap((name) => byName.get(fold(name)) ?? []);
    const at = (sku ? bySku.get(skuKey(sku)) : undefined) ?? Math.min(...named);
    return variants[at]?.index ?? null;
  };
}

type Finder = (variant: ListedVariant) => Pick<Target, 'modelId' | 'variant'> | undefined;

function linked(listing: Listing, settings: StoreSettings, kind: Link['kind'], modelId?: string, find?: Finder): Plan {
  const found = listing.variants.map((variant) => ({ variant, target: find?.(variant) }));
  const targets = found.flatMap(({ variant, target }) =>
    target ? [{ variantId: variant.id, sku: variant.sku, ...target }] : [],
  );
  return {
    action: 'link',
    credits: 0,
    link: {
      kind,
      modelId: modelId ?? null,
      url: modelId ? productUrlOf(settings.productUrlPrefix, listing.handle) : '',
      targets,
    },
    sizes: [],
    leftOut: modelId ? found.filter(({ target }) => !target).map(({ variant }) => variant.title) : [],
  };
}

function fromPhoto(
  listing: Listing,
  made: GeneratedModel | undefined,
  { settings, models, priceOf }: PlanContext,
): Plan {
  const category = categoryOf(listing);
  const kind = category && KIND_OF[category];
  const { sizes, ofVariant, unread } = sizesOf(listing, settings.dimensionUnit, FITS[kind ?? 'rug']);
  const idsOf = (key: string): string[] => [...ofVariant].flatMap(([id, size]) => (size === key ? id : []));
  const own = models.get(made?.modelId ?? '')?.variants.filter(({ size = '' }) => sizes.has(size)) ?? [];
  const existing = linked(listing, settings, made ? 'generated' : null, made?.modelId, ({ id }) => {
    const variant = own.find(({ size }) => size === ofVariant.get(id));
    return variant && { modelId: made!.modelId, variant: variant.index };
  });
  if (made)
    existing.link!.labels = own.map(({ index, size }) => ({
      index,
      sku: sizes.get(size!)!.sku ?? '',
      storeIds: idsOf(size!),
    }));
  const skip = (reason: SkipReason): Plan => ({ ...existing, action: 'skip', reason });

  if (!listing.onSale) return skip('inactive');
  if (!category || !kind) return skip('noCategory');
  if (!settings[category]) return skip('categoryOff');
  if (!listing.photo) return skip('unmarked');
  if (!listing.photo.url) return skip('imageNotReady');
  if (!sizes.size) return { ...skip('noSize'), leftOut: unread };
  if (sizes.size > MAX_SIZES) return skip('tooManySizes');

  const style = { kind, ...(kind === 'wall-art' && wallArtOptions(listing)) };
  const shapes = contentHash(JSON.stringify([style, [...sizes.keys()].toSorted()]));
  const stamp = contentHash(shapes + listing.photo.url);
  const names = [...sizes.values()].map(({ name }) => name!);
  if (made?.stamp === stamp) return { ...existing, action: 'unchanged', sizes: names };
  const credits = priceOf(kind);
  if (credits === undefined) return skip(priceOf('rug') === undefined ? 'noPhotos' : 'noProvider');
  return {
    action: made ? 'update' : 'create',
    credits: made && isFreeToChange(kind) ? 0 : credits,
    order: {
      recipe: { ...style, sizes: [...sizes.values()] },
      storeIds: [...sizes.keys()].map(idsOf),
      photoUrl: listing.photo.url,
      shapes,
      stamp,
    },
    sizes: names,
    leftOut: listing.variants.filter(({ id }) => !ofVariant.has(id)).map(({ title }) => title),
  };
}

/** Whether the product has no model of its own, so that one may be found by SKU. */
export function lacksOwnModel({ link, modelId, made }: CurrentLink, models: PlanContext['models']): boolean {
  return link !== 'none' && !(link === 'hand' && models.has(modelId!)) && !models.has(made?.modelId ?? '');
}

/** A user's choice comes first, then a model that was made for the product, then a SKU, and only then the photo. */
export function planFor(listing: Listing, before: CurrentLink, context: PlanContext): Plan {
  const { settings, models, bySku } = context;
  if (before.link === 'none') return { ...linked(listing, settings, 'none'), action: 'skip', reason: 'unlinked' };
  const current = models.get(before.modelId ?? '');
  if (before.link === 'hand' && current) {
    const variantFor = variantFinder(current);
    // A model that tells some of the product's variants apart does not stand for the others.
    const partly =
      current.variants.some(({ sku }) => sku) && listing.variants.some((each) => variantFor(each) !== null);
    return linked(listing, settings, 'hand', current.id, (each) =>
      partly && variantFor(each) === null ? undefined : { modelId: current.id, variant: variantFor(each) },
    );
  }
  if (!lacksOwnModel(before, models)) return fromPhoto(listing, before.made, context);

  // A size that was made for another of the store's variants is that one's, even if this one has taken its SKU.
  const match: Finder = ({ id, sku }) => {
    const { storeIds = [id], ...found } = bySku.get(skuKey(sku)) ?? { storeIds: [] };
    return 'modelId' in found && storeIds.includes(id) ? found : undefined;
  };
  const first = listing.variants.map(match).find(Boolean);
  if (first) return linked(listing, settings, 'sku', first.modelId, match);
  // Do not charge for a new model after the user deleted the last. The link stays, in case it is restored.
  if (before.modelId && !current) return { action: 'skip', reason: 'modelDeleted', credits: 0, sizes: [], leftOut: [] };
  return fromPhoto(listing, undefined, context);
}
