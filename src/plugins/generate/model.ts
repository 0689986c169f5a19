import { z } from 'zod';
import type { Facts } from '../../contracts/facts';
import type { Listing } from '../../contracts/outputs';
import { defineSlice, isEqual, type Slice, type VariantContext } from '../../core';
import { transform } from '../transform/model';
import { variant } from '../variants/model';
import { findSize, formatSize, type Size } from './contract/dimensions';
import type { Kind } from './contract/generation';
import { isTurned, lookIn, madeFromSchema, scaledSize, type MadeFrom } from './contract/made-from';

/** In metres. */
const SAME_SIDE = 0.002;

const sidesOf = ({ width, length }: Size): number[] => [width, length].toSorted((a, b) => a - b);
const hasSides = (a: Size, b: Size): boolean =>
  sidesOf(a).every((side, at) => Math.abs(side - sidesOf(b)[at]!) < SAME_SIDE);

/** The sides that were ordered, on the axes that they were made along. */
export function statedOf(kind: Kind, size: Size, facts: Facts): Partial<Listing> {
  const { width, length, height = 0 } = size;
  if (kind === 'furniture') return { statedWidth: width, statedHeight: height, statedDepth: length };
  if (kind === 'rug') return { statedWidth: width, statedHeight: 0, statedDepth: length };
  const other = Math.max(length, height);
  const [statedWidth, statedHeight] = isTurned(facts, size) ? [other, width] : [width, other];
  return { statedWidth, statedHeight, statedDepth: 0 };
}

/** Releases up to 190e4cd stored no recipe, so theirs is read from the model and its name. */
function inferred({ facts, read }: VariantContext): MadeFrom | undefined {
  const look = lookIn(facts);
  if (!look) return undefined;
  const side = (axis: number): number => Number(facts.size[axis]!.toFixed(4));
  const measured = { width: side(0), length: side(look.kind === 'rug' ? 2 : 1) };
  const named = findSize(read(variant).variantName);
  return { ...look, size: named && hasSides(named, measured) ? named : measured };
}

/** Undefined for a variant that was not made from a photo. */
export const madeFromOf = (context: VariantContext): MadeFrom | undefined =>
  context.read(fromPhoto).madeFrom ?? inferred(context);

/** The size that it has now, which a resize may have changed since it was made. */
export const sizeIn = (context: VariantContext, madeFrom: MadeFrom): Size =>
  scaledSize(madeFrom, context.facts, context.read(transform).modelScale);

const schema = z.object({
  madeFrom: madeFromSchema.nullable(),
  /** It was made with a doubt that nobody had looked at. */
  inDoubt: z.boolean(),
});

const NO_RECIPE = { madeFrom: null, inDoubt: false };

export const fromPhoto: Slice<z.infer<typeof schema>> = defineSlice({
  key: 'photo',
  scope: 'variant',
  internal: true,
  schema,
  defaults: NO_RECIPE,
  doubtful: ({ inDoubt }) => inDoubt,
  // Whoever makes a source from a photo writes its recipe afterwards. A split leaves it the same product.
  carryOver: (value, { reconverted }) => (reconverted ? value : NO_RECIPE),
  relist(before, after) {
    const madeFrom = madeFromOf(before);
    // A provider's model is scaled to correct it, and not to make another size.
    if (!madeFrom || madeFrom.kind === 'furniture') return undefined;
    const old = sizeIn(before, madeFrom);
    const size = sizeIn(after, madeFrom);
    if (isEqual(old, size)) return undefined;
    const named = findSize(after.read(variant).variantName);
    return {
      ...statedOf(madeFrom.kind, size, after.facts),
      ...(named && hasSides(named, old) && { variantName: formatSize(size) }),
    };
  },
});
