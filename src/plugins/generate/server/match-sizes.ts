// Finds the variant that each size of an order stands for.
import { foldCase } from '../../../contracts/letter-case';
import { isEqual } from '../../../core';
import { formatSize, type Size } from '../contract/dimensions';
import type { Kind, Options, ProductSize } from '../contract/generation';
import type { MadeVariant } from './made-product';

export interface LabelledSize {
  size: Size;
  name: string;
  sku: string;
  /** Those of the store's variants that it stands for. */
  storeIds?: string[];
}

/** What the last order asked for, to tell it from a user's edits. */
export interface Generated {
  kind: Kind;
  name: string;
  productUrl: string;
  options?: Partial<Options>;
  variants: (LabelledSize & { index: number })[];
}

declare module '../../../server/domain/models/records' {
  interface Upload {
    generated?: Generated;
  }
}

/** A size as it was last ordered, or as someone added it in the editor. */
export type EarlierSize = Generated['variants'][number] & { now?: MadeVariant };

type Rule = (size: LabelledSize, earlier: EarlierSize) => boolean;

const sameSku = (sku: string, other = ''): boolean => sku !== '' && foldCase(sku) === foldCase(other);

const byId: Rule = ({ storeIds = [] }, earlier) => storeIds.some((id) => earlier.storeIds?.includes(id));
const bySize: Rule = ({ size }, earlier) => isEqual(size, earlier.now?.size ?? earlier.size);
const bySku: Rule = ({ sku }, { now }) => sameSku(sku, now?.sku);
const byOrderedSku: Rule = ({ sku }, earlier) => sameSku(sku, earlier.sku);
const byName: Rule = ({ name }, earlier) => name === earlier.now?.name;
const byOrderedName: Rule = ({ name }, earlier) => name === earlier.name;
/** A person who types another size in place of one corrects it. */
const byPlace: Rule = ({ sku }, earlier) => !sku || !(earlier.now ?? earlier).sku;
const skuWithoutId: Rule = (size, earlier) => !earlier.storeIds && byOrderedSku(size, earlier);

const STORE_RULES = [byId, bySize, skuWithoutId];
const RULES = [bySku, byOrderedSku, byName, bySize, byOrderedName, byPlace];

export const labelled = (sizes: ProductSize[], storeIds?: string[][]): LabelledSize[] =>
  sizes.map(({ size, name, sku = '' }, at) => ({
    size,
    name: name || formatSize(size),
    sku,
    storeIds: storeIds?.[at],
  }));

/** `indices` are those of all the model's variants. */
export function earlierSizes(last: Generated | undefined, made: MadeVariant[], indices: number[]): EarlierSize[] {
  const ordered = last?.variants.filter(({ index }) => indices.includes(index)) ?? [];
  const added = made.filter(({ index }) => !ordered.some((each) => each.index === index));
  return [
    ...ordered.map((each) => ({ ...each, now: made.find(({ index }) => index === each.index) })),
    ...added.map((now) => ({ index: now.index, size: now.size, name: now.name, sku: now.sku, now })),
  ];
}

/** For each size, the earlier one that matches it. One of `staying` matches only its own size. */
export function matchSizes(
  sizes: LabelledSize[],
  earlier: EarlierSize[],
  staying: number[] = [],
): (EarlierSize | undefined)[] {
  const found: (EarlierSize | undefined)[] = sizes.map(() => undefined);
  for (const same of sizes[0]!.storeIds ? STORE_RULES : RULES)
    sizes.forEach((size, at) => {
      const isFree = (each: EarlierSize): boolean =>
        !found.includes(each) && (!staying.includes(each.index) || bySize(size, each));
      found[at] ??= earlier.find((each) => isFree(each) && same(size, each));
    });
  return found;
}
