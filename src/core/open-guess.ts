import { IDENTITY, meanScale, vectorOf } from '../contracts/affine';
import { isOff, sizeRatios } from '../contracts/audit';
import type { SceneDocument } from '../contracts/document';
import type { Facts, Vector } from '../contracts/facts';
import { statedSizeOf } from '../contracts/outputs';
import { placementOf } from './document';
import { readListing } from './outputs';
import type { Converted } from './reconvert-source';
import type { Slice } from './slice';

/** The size of the source's whole bounding box, as the variant places it. */
export function placedSize(
  document: SceneDocument,
  slices: readonly Slice[],
  variant: number,
  { size }: Facts,
): Vector {
  const placement = placementOf(document, slices, variant);
  return vectorOf((axis) => size.reduce((sum, side, along) => sum + Math.abs(placement[along * 4 + axis]!) * side, 0));
}

/**
 * What the import guessed and nobody has settled. Whoever gave the unit has looked at the model or knows their files,
 * and so has whoever resized it or stated a size that it has.
 */
export function openGuessOf(
  document: SceneDocument,
  slices: readonly Slice[],
  variant: number,
  { facts, conversion: { unitFrom, upFrom } }: Converted,
): 'unit' | 'up' | undefined {
  if (unitFrom === 'user' || (unitFrom === 'file' && upFrom !== 'guess')) return undefined;
  const placement = placementOf(document, slices, variant);
  const stated = statedSizeOf(readListing(document, slices, variant));
  const ratios = sizeRatios(placedSize(document, slices, variant, facts), stated);
  if (Math.abs(meanScale(placement) - 1) > 1e-3 || (ratios.length && !ratios.some(isOff))) return undefined;
  if (unitFrom === 'guess') return 'unit';
  const isTurned = placement.slice(0, 12).some((value, at) => Math.abs(value - IDENTITY[at]!) > 1e-3);
  return isTurned ? undefined : 'up';
}
