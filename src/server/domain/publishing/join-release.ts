import { compareStructural } from 'mobx';
import type { SceneDocument } from '../../../contracts/document';
import type { Release } from '../../../contracts/release';
import { offeredOf, variantOf } from '../../../core';
import type { LiveRelease } from './live';

/** Which variants a publish takes. With neither field, all. */
export interface VariantChoice {
  variants?: number[];
  /** Nobody chose: it takes those that are live, and those in this list, unless they are held back. */
  unattended?: { added: number[] };
}

export function selectedOf(
  document: SceneDocument,
  { variants, unattended }: VariantChoice,
  live?: LiveRelease,
): number[] {
  const all = offeredOf(document);
  if (!unattended || !live) return all.filter((index) => variants?.includes(index) ?? true);
  const wanted = [...live.release.variants.map(({ index }) => index), ...unattended.added];
  return all.filter((index) => wanted.includes(index) && !live.heldBack.includes(index));
}

/** The variants that are left out, and that are not live as the document has them. */
export function heldBackOf(document: SceneDocument, chosen: number[], live?: LiveRelease): number[] {
  const isLive = (variant: SceneDocument['variants'][number]): boolean =>
    live !== undefined &&
    !live.heldBack.includes(variant.index) &&
    compareStructural(document.slices, live.document.slices) &&
    live.document.variants.some((other) => compareStructural(other, variant));
  return offeredOf(document).filter((index) => !chosen.includes(index) && !isLive(variantOf(document, index)));
}

/**
 * Merges the `chosen` variants of a build with the live ones that are left out. Those keep the model-wide settings that
 * they were published with, since their files depend on them. A variant that the document no longer has goes.
 */
export function joinRelease(built: Release, document: SceneDocument, chosen: number[], live?: Release): Release {
  const changed = Object.entries(live?.slices ?? {}).filter(
    ([key, slice]) => !compareStructural(slice, built.slices[key]),
  );
  const variants = offeredOf(document).flatMap((index) => {
    if (chosen.includes(index)) return built.variants.filter((variant) => variant.index === index);
    const kept = live?.variants.find((variant) => variant.index === index);
    return kept ? { ...kept, slices: { ...Object.fromEntries(changed), ...kept.slices } } : [];
  });
  return { ...built, size: variants[0]!.size, variants };
}
