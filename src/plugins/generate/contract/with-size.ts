// Puts a size that was made from a photo into a document. The server and the editor both do it this way.
import type { SceneDocument } from '../../../contracts/document';
import type { Facts } from '../../../contracts/facts';
import {
  carryOver,
  isEqual,
  readListing,
  readSlice,
  updateSlice,
  variantOf,
  writeListing,
  writeSlice,
  type Loss,
  type Slice,
  type VariantContext,
} from '../../../core';
import { placement } from '../../ar/model';
import { transform } from '../../transform/model';
import { fromPhoto, madeFromOf, sizeIn, statedOf } from '../model';
import { findSize, formatSize } from './dimensions';
import type { MadeFrom } from './made-from';

export interface MadeSize {
  index: number;
  madeFrom: MadeFrom;
  inDoubt?: boolean;
  /** The facts of the source that the variant showed, and of the new one. */
  from: Facts;
  to: Facts;
  /** The new source. Absent if its file is the same, so that the variant keeps everything, even a pinned poster. */
  replacement?: { source: string | undefined };
  /** What shoppers read, if its size changes and its name is a size too. */
  name?: string;
}

export function withSize(
  given: SceneDocument,
  slices: readonly Slice[],
  { index, madeFrom, inDoubt = false, from, to, replacement, name = formatSize(madeFrom.size) }: MadeSize,
): { document: SceneDocument; losses: Loss[] } {
  const context = {
    facts: from,
    original: from,
    read: ((slice) => readSlice(given, slice, index)) as VariantContext['read'],
  };
  const before = madeFromOf(context);
  const { kind, size } = madeFrom;
  const wasScaled = before && kind !== 'furniture' && !isEqual(sizeIn(context, before), size);
  const resized = wasScaled || !isEqual(before?.size, size);

  const carried = replacement && carryOver(given, slices, { variant: index, ...replacement, from, to });
  let document = writeSlice(carried?.document ?? given, fromPhoto, index, { madeFrom, inDoubt });
  // A scale that was meant for another size would now be wrong.
  if (resized) {
    const { modelRotation, modelTranslation } = readSlice(given, transform, index);
    document = updateSlice(document, slices, transform, index, {
      modelScale: [1, 1, 1],
      modelRotation,
      modelTranslation,
    });
  }
  const { variantName, statedWidth } = readListing(document, slices, index);
  const restated = resized || !statedWidth || before?.kind !== kind || !isEqual(from.size, to.size);
  document = writeListing(document, slices, index, {
    ...(restated && statedOf(kind, size, to)),
    ...(resized && (!variantName || findSize(variantName)) && { variantName: name }),
  });
  if (before && before.kind !== kind) document = placedAs(document, slices, madeFrom);
  return { document, losses: carried?.losses ?? [] };
}

export const placedAs = (
  document: SceneDocument,
  slices: readonly Slice[],
  { kind }: Pick<MadeFrom, 'kind'>,
): SceneDocument => updateSlice(document, slices, placement, 0, { verticalPlacement: kind === 'wall-art' });

/** A new variant with the edits of the one at `like`. */
export function variantLike(document: SceneDocument, like: number, index: number): SceneDocument['variants'][number] {
  const { discontinued: _, ...variant } = variantOf(document, like);
  return { ...variant, index };
}
