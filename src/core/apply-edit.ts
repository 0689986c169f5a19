import type { SceneDocument } from '../contracts/document';
import type { Facts } from '../contracts/facts';
import type { Draft, Edit } from './command';
import { readSlice, writeSlice } from './document';
import type { Fields, Slice } from './slice';

/** Runs an edit for one variant or for all. Returns the same document when the edit changed nothing. */
export function applyEdit(
  document: SceneDocument,
  edit: Edit,
  args: Fields,
  facts: Facts,
  variant: number | 'all',
): SceneDocument {
  const variants = variant === 'all' ? document.variants.map(({ index }) => index) : [variant];
  let next = document;
  for (const index of variants) {
    const drafts = new Map<Slice, Fields>();
    // Each variant starts from the original, so a change to a model-wide slice happens once, not once a variant.
    const draft: Draft = <T extends Fields>(slice: Slice<T>) => {
      if (!drafts.has(slice)) drafts.set(slice, structuredClone(readSlice(document, slice, index)));
      return drafts.get(slice) as T;
    };
    edit.edit(draft, args, facts);
    for (const [slice, value] of drafts) next = writeSlice(next, slice, index, value);
  }
  return next;
}
