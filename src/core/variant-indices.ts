// A variant's index is in links and QR codes, so it is never given to another.
import type { SceneDocument } from '../contracts/document';

export const variantIndices = ({ variants }: SceneDocument): number[] => variants.map(({ index }) => index);

/** The variants that can be published. */
export const offeredOf = ({ variants }: SceneDocument): number[] =>
  variants.flatMap(({ index, discontinued }) => (discontinued ? [] : index));

/** The original, unless that is no longer sold. */
export function defaultVariantOf(document: SceneDocument): number {
  const offered = offeredOf(document);
  return offered.includes(0) ? 0 : offered[0]!;
}

/** One above the highest index that the document has ever had. */
export const nextIndex = (document: SceneDocument): number =>
  [...variantIndices(document), ...(document.retired ?? [])].reduce((highest, index) => Math.max(highest, index)) + 1;

/** Retires each index that one of the `earlier` documents has or had, and `document` lacks. */
export function withRetired(document: SceneDocument, ...earlier: SceneDocument[]): SceneDocument {
  const { retired: _, ...rest } = document;
  const known = new Set([document, ...earlier].flatMap((each) => [...variantIndices(each), ...(each.retired ?? [])]));
  for (const index of variantIndices(document)) known.delete(index);
  return known.size ? { ...rest, retired: [...known].toSorted((a, b) => a - b) } : rest;
}

/** Adds `by` to every index from `from` on. For unsaved variants whose indices someone else has used meanwhile. */
export function shiftIndices(document: SceneDocument, from: number, by: number): SceneDocument {
  if (nextIndex(document) <= from) return document;
  const shifted = (index: number): number => (index < from ? index : index + by);
  return {
    ...document,
    variants: document.variants.map((variant) => ({ ...variant, index: shifted(variant.index) })),
    ...(document.retired && { retired: document.retired.map(shifted) }),
  };
}
