import { MAX_VARIANTS, type SceneDocument } from '../contracts/document';
import type { Facts } from '../contracts/facts';
import { MAX_NAME_LENGTH } from '../contracts/model';
import { nextIndex, variantOf, writeSettings } from './document';
import type { Slice } from './slice';

/**
 * Adds a variant for each `KHR_materials_variants` entry in the source of variant `first`. An entry that matches the
 * source's default materials is not added, and gives its name to `first`.
 */
export function withUploadVariants(
  document: SceneDocument,
  slices: readonly Slice[],
  first: number,
  facts: Facts,
): SceneDocument {
  if (!slices.some(({ defaults }) => 'uploadVariant' in defaults)) return document;
  const plain = facts.materialVariants.findIndex((_, at) =>
    facts.parts.every(({ materials }) => String(materials[at + 1]) === String(materials[0])),
  );
  return facts.materialVariants.reduce((next, name, uploadVariant) => {
    const variantName = name.replace(/\p{Cc}/gu, ' ').slice(0, MAX_NAME_LENGTH);
    if (uploadVariant === plain) return writeSettings(next, slices, first, { variantName });
    if (next.variants.length >= MAX_VARIANTS) return next;
    const index = nextIndex(next);
    const variants = [...next.variants, { ...variantOf(document, first), index }];
    return writeSettings({ ...next, variants }, slices, index, { variantName, uploadVariant });
  }, document);
}
