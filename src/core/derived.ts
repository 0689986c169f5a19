// Keeps what was made from a variant's look, such as a pinned poster, from outliving that look.
import { compareStructural } from 'mobx';
import type { SceneDocument } from '../contracts/document';
import { readSlice, storedSlice, variantOf, writeSlice } from './document';
import type { Aspects, Slice, VariantChange } from './slice';
import { variantIndices } from './variant-indices';

function aspectOf(document: SceneDocument, slice: Slice, variant: number, aspect: keyof Aspects): unknown {
  const value = readSlice(document, slice, variant);
  const { product, picture } = slice.affects?.(value) ?? (slice.baked && !slice.derived ? { product: value } : {});
  return aspect === 'product' ? product : [product, picture];
}

function changeOf(
  before: SceneDocument,
  after: SceneDocument,
  slices: readonly Slice[],
  variant: number,
): Omit<VariantChange, 'lose'> {
  const differs = (slice: Slice, aspect: keyof Aspects): boolean =>
    storedSlice(before, slice, variant) !== storedSlice(after, slice, variant) &&
    !compareStructural(aspectOf(before, slice, variant, aspect), aspectOf(after, slice, variant, aspect));
  return {
    changed: (aspect) =>
      variantOf(before, variant).source !== variantOf(after, variant).source ||
      slices.some((slice) => differs(slice, aspect)),
    before: (slice) => readSlice(before, slice, variant),
    after: (slice) => readSlice(after, slice, variant),
  };
}

/** `after`, without the derived values that the change from `before` made untrue, or that a new variant inherited. */
export function withoutStale(
  before: SceneDocument,
  after: SceneDocument,
  slices: readonly Slice[],
  lose: (what: string) => void = () => undefined,
): SceneDocument {
  const known = new Set(variantIndices(before));
  let next = after;
  for (const slice of slices.filter(({ derived }) => derived)) {
    for (const { index, slices: own } of after.variants) {
      const stored = own[slice.key];
      if (!stored) continue;
      if (known.has(index)) {
        const change = { ...changeOf(before, after, slices, index), lose };
        const value = readSlice(after, slice, index);
        const kept = slice.derived!(value, change);
        if (kept !== value) next = writeSlice(next, slice, index, kept);
      } else if (before.variants.some((other) => other.slices[slice.key] === stored))
        next = writeSlice(next, slice, index, slice.defaults);
    }
  }
  return next;
}
