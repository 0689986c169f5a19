import { compareStructural } from 'mobx';
import type { Release } from '../../contracts/release';

/**
 * Merges the `built` variants with the live ones that this publish left out. Those keep the model-wide settings that
 * they were published with, since their files depend on them. `order` is the draft's order of variants.
 */
export function joinRelease(built: Release, live: Release | undefined, order: number[]): Release {
  if (!live) return built;
  const changed = Object.entries(live.slices).filter(([key, slice]) => !compareStructural(slice, built.slices[key]));
  const kept = live.variants
    .filter(({ index }) => !built.variants.some((variant) => variant.index === index))
    .map((variant) => ({ ...variant, slices: { ...Object.fromEntries(changed), ...variant.slices } }));
  const place = (index: number): number => (order.includes(index) ? order.indexOf(index) : order.length);
  const variants = [...built.variants, ...kept].toSorted((a, b) => place(a.index) - place(b.index));
  return { ...built, size: variants[0]!.size, variants };
}
