// Variants for the `KHR_materials_variants` entries of an upload.
import { MAX_VARIANTS, type SceneDocument } from '../contracts/document';
import { plainVariantOf, type Facts } from '../contracts/facts';
import { MAX_NAME_LENGTH } from '../contracts/model';
import { variantOf } from './document';
import { editMessages } from './messages';
import { fieldHolding, writeListing } from './outputs';
import type { Slice } from './slice';
import { InvalidInput } from './validation';
import { nextIndex } from './variant-indices';

export const hasUploadVariants = (slices: readonly Slice[]): boolean => fieldHolding(slices, 'colourway') !== undefined;

export const asVariantName = (name: string): string => name.replace(/\p{Cc}/gu, ' ').slice(0, MAX_NAME_LENGTH);

/** Adds a copy of `like` that shows one entry. Throws past the limit of variants. */
export function addUploadVariant(
  document: SceneDocument,
  slices: readonly Slice[],
  like: SceneDocument['variants'][number],
  facts: Facts,
  colourway: number,
): SceneDocument {
  if (document.variants.length >= MAX_VARIANTS)
    throw new InvalidInput(editMessages.tooManyVariants({ limit: MAX_VARIANTS }));
  const own = Object.entries(like.slices).filter(([key]) => !slices.find((slice) => slice.key === key)?.derived);
  const variants = [...document.variants, { ...like, slices: Object.fromEntries(own) }];
  const variantName = asVariantName(facts.materialVariants[colourway]!);
  return writeListing({ ...document, variants }, slices, like.index, { variantName, colourway });
}

/**
 * Adds a variant for each entry in the source of variant `first`. An entry that matches the source's default materials
 * is not added, and gives its name to `first`.
 */
export function withUploadVariants(
  document: SceneDocument,
  slices: readonly Slice[],
  first: number,
  facts: Facts,
): SceneDocument {
  if (!hasUploadVariants(slices)) return document;
  const plain = plainVariantOf(facts);
  return facts.materialVariants.reduce((next, name, at) => {
    if (at === plain) return writeListing(next, slices, first, { variantName: asVariantName(name) });
    return addUploadVariant(next, slices, { ...variantOf(document, first), index: nextIndex(next) }, facts, at);
  }, document);
}
