import { compareStructural } from 'mobx';
import { IDENTITY, invert, meanScale, multiply, transformPoint, type Matrix } from '../contracts/affine';
import type { SceneDocument } from '../contracts/document';
import type { Facts } from '../contracts/facts';
import { placementOf, readSlice, variantOf, writeSlice } from './document';
import type { Slice } from './slice';

export interface Replacement {
  variant: number;
  source: string | undefined;
  from: Facts;
  to: Facts;
  /** Set when the same upload was converted again: the transform from its old coordinates to its new ones. */
  reconversion?: Matrix;
  /** Set when the new source is known to look like the old one, though its facts differ. */
  alike?: boolean;
}

export interface Loss {
  variant: number;
  what: string;
  name: string;
}

/**
 * The order of carrying over: baked slices, which decide the product's shape, then those that place it, then the rest,
 * whose points follow the placement.
 */
const phaseOf = ({ baked, place }: Slice): number => (place ? 1 : baked ? 0 : 2);

/** Replaces a variant's source, and keeps the edits that still apply. Model-wide slices follow variant 0. */
export function carryOver(
  document: SceneDocument,
  slices: readonly Slice[],
  { variant, source, from, to, reconversion, alike }: Replacement,
): { document: SceneDocument; losses: Loss[] } {
  const losses: Loss[] = [];
  const { source: _, ...kept } = variantOf(document, variant);
  const replaced = { ...kept, ...(source && { source }) };
  let next = { ...document, variants: document.variants.map((each) => (each.index === variant ? replaced : each)) };
  for (const slice of slices.toSorted((a, b) => phaseOf(a) - phaseOf(b))) {
    if (!slice.carryOver || (slice.scope === 'model' && variant !== 0)) continue;
    const move =
      reconversion ??
      (phaseOf(slice) < 2
        ? IDENTITY
        : multiply(invert(placementOf(next, slices, variant)), placementOf(document, slices, variant)));
    const value = slice.carryOver(readSlice(document, slice, variant), {
      from,
      to,
      reconverted: reconversion !== undefined,
      alike: alike ?? (reconversion !== undefined && compareStructural(from, to)),
      movePoint: (point) => transformPoint(move, point),
      scale: meanScale(move),
      before: (other) => readSlice(document, other, variant),
      after: (other) => readSlice(next, other, variant),
      lose: (what, name = '') => losses.push({ variant, what, name }),
    });
    next = writeSlice(next, slice, variant, value);
  }
  return { document: next, losses };
}
