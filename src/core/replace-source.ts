import { compose, invert, multiply, type Matrix } from '../contracts/affine';
import type { Conversion } from '../contracts/conversion';
import type { SceneDocument } from '../contracts/document';
import { findUploadVariant, plainVariantOf, uploadVariantName, type Facts } from '../contracts/facts';
import { carryOver, type Loss } from './carry-over';
import { readSettings, variantOf, writeSettings, type FactsOf } from './document';
import type { Slice } from './slice';
import { addUploadVariant, asVariantName, hasUploadVariants } from './upload-variants';
import { variantIndices, nextIndex } from './variant-indices';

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
    const { uploadVariant = null } = readSettings(document, slices, variant) as { uploadVariant?: number | null };
    const name = uploadVariantName(from, uploadVariant);
    const isPlain = (uploadVariant ?? plainVariantOf(from)) === plainVariantOf(from);
    const fits = name === undefined || findUploadVariant(to, name) >= 0 || (isPlain && !to.materialVariants.length);
    return { variant, from, name, gone: !fits && !forced.includes(variant) };
  });

  const losses: Loss[] = [];
  let next = document;
  for (const { variant, from, name, gone } of olds) {
    if (gone) losses.push({ variant, what: 'variants.gone', name: name! });
    else {
      const carried = carryOver(next, slices, { variant, source, from, to });
      losses.push(...carried.losses);
      next = carried.document;
    }
  }

  const first = olds.find(({ gone }) => !gone) ?? olds[0];
  if (!first || !hasUploadVariants(slices)) return { document: next, losses, added: [] };
  const like = variantOf(carryOver(document, slices, { ...first, source, to }).document, first.variant);
  to.materialVariants.forEach((name, at) => {
    // One that the old file had too is there already, or was deleted on purpose.
    if (olds.some(({ from }) => findUploadVariant(from, name) >= 0)) return;
    const unnamed = at === plainVariantOf(to) && olds.find((old) => old.name === undefined);
    if (!unnamed)
      next = addUploadVariant(next, slices, { ...like, index: Math.max(firstFree, nextIndex(next)) }, to, at);
    else if (!readSettings(next, slices, unnamed.variant).variantName)
      next = writeSettings(next, slices, unnamed.variant, { variantName: asVariantName(name) });
  });
  return { document: next, losses, added: variantIndices(next).slice(document.variants.length) };
}

type Converted = { facts: Facts; conversion: Conversion };

/** From the file's own space to the source's. */
const fileToSource = ({ metresPerUnit: scale, up }: Conversion): Matrix =>
  compose([0, 0, 0], [up === 'z' ? -90 : 0, 0, 0], [scale, scale, scale]);

/** Gives the variants that show the source `from` the same upload in a new conversion, such as with another unit. */
export function reconvertSource(
  document: SceneDocument,
  slices: readonly Slice[],
  from: Converted & { name: string | undefined },
  to: Converted & { name: string },
): Omit<Replaced, 'added'> {
  const reconversion = multiply(fileToSource(to.conversion), invert(fileToSource(from.conversion)));
  const change = { source: to.name, from: from.facts, to: to.facts, reconversion };
  const losses: Loss[] = [];
  let next = document;
  for (const { index } of document.variants.filter(({ source }) => source === from.name)) {
    const carried = carryOver(next, slices, { ...change, variant: index });
    losses.push(...carried.losses);
    next = carried.document;
  }
  return { document: next, losses };
}
