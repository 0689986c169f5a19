// Gives variants a new model file, and matches the file's own colourways to theirs.
import type { SceneDocument } from '../../contracts/document';
import { findUploadVariant, plainVariantOf, uploadVariantName, type Facts } from '../../contracts/facts';
import {
  addUploadVariant,
  asVariantName,
  carryOver,
  hasUploadVariants,
  nextIndex,
  readListing,
  variantIndices,
  variantOf,
  writeListing,
  type FactsOf,
  type Loss,
  type Slice,
} from '../../core';

export interface Replaced {
  document: SceneDocument;
  losses: Loss[];
  /** The indices of the variants that the new file brought. */
  added: number[];
}

export interface SourceReplacement {
  source: string;
  variants: readonly number[];
  /** Those that take the new source even if it lacks their colourway, because the user chose so for them alone. */
  forced?: readonly number[];
  factsOf: FactsOf;
  /** The lowest index that a new variant may get. */
  firstFree?: number;
}

function colourwayOf(document: SceneDocument, slices: readonly Slice[], variant: number, facts: Facts): number | null {
  return readListing(document, slices, variant).colourway ?? plainVariantOf(facts);
}

/**
 * The variants that a new source for `leader` is for too: those that show its source, and the other colourways of the
 * new file, where an earlier replacement left some of them on another source.
 */
export function alikeOf(
  document: SceneDocument,
  slices: readonly Slice[],
  leader: number,
  { source, factsOf }: Pick<SourceReplacement, 'source' | 'factsOf'>,
): number[] {
  const all = document.variants.map((variant) => {
    const facts = factsOf(variant.source);
    return { ...variant, facts, name: uploadVariantName(facts, colourwayOf(document, slices, variant.index, facts)) };
  });
  const own = all.find(({ index }) => index === leader)!;
  const has = (facts: Facts, name?: string): boolean => name !== undefined && findUploadVariant(facts, name) >= 0;
  const namesOn = (shown?: string): (string | undefined)[] =>
    all.flatMap((each) => (each.source === shown ? [each.name] : []));
  // Two shapes in the same colours are two products.
  const wasParted = (other: typeof own): boolean =>
    own.name !== undefined &&
    has(factsOf(source), other.name) &&
    !(has(own.facts, other.name) && has(other.facts, own.name)) &&
    !namesOn(other.source).some((name) => namesOn(own.source).includes(name));
  return all.filter((each) => each.source === own.source || wasParted(each)).map(({ index }) => index);
}

/**
 * Gives variants a new source, and matches its own variants to theirs by name. One that is new in the file is added.
 * One that is gone from it keeps its old source, since it would otherwise show another colour under its name.
 */
export function replaceSource(
  document: SceneDocument,
  slices: readonly Slice[],
  { source, variants, forced = [], factsOf, firstFree = 0 }: SourceReplacement,
): Replaced {
  const to = factsOf(source);
  const olds = variants.map((variant) => {
    const from = factsOf(variantOf(document, variant).source);
    const colourway = colourwayOf(document, slices, variant, from);
    const name = uploadVariantName(from, colourway);
    const isPlain = colourway === plainVariantOf(from);
    const fits = name === undefined || findUploadVariant(to, name) >= 0 || (isPlain && !to.materialVariants.length);
    return { variant, from, name, gone: !fits && !forced.includes(variant) };
  });

  const losses: Loss[] = [];
  let next = document;
  for (const { variant, from, name, gone } of olds) {
    if (gone) {
      if (!variantOf(document, variant).discontinued) losses.push({ variant, what: 'variants.gone', name: name! });
    } else {
      const carried = carryOver(next, slices, { variant, source, from, to });
      losses.push(...carried.losses);
      next = carried.document;
    }
  }

  const first = olds.find(({ gone }) => !gone) ?? olds[0];
  if (!first || !hasUploadVariants(slices)) return { document: next, losses, added: [] };
  const { discontinued: _, ...like } = variantOf(
    carryOver(document, slices, { ...first, source, to }).document,
    first.variant,
  );
  to.materialVariants.forEach((name, at) => {
    // One that the old file had too is there already, or was deleted on purpose.
    if (olds.some(({ from }) => findUploadVariant(from, name) >= 0)) return;
    const unnamed = at === plainVariantOf(to) && olds.find((old) => old.name === undefined);
    if (!unnamed)
      next = addUploadVariant(next, slices, { ...like, index: Math.max(firstFree, nextIndex(next)) }, to, at);
    else if (!readListing(next, slices, unnamed.variant).variantName)
      next = writeListing(next, slices, unnamed.variant, { variantName: asVariantName(name) });
  });
  return { document: next, losses, added: variantIndices(next).slice(document.variants.length) };
}
