// A doubtful result waits as a draft, unless a person has looked at it.
import type { SceneDocument } from '../../../contracts/document';
import { isEqual, readSlice } from '../../../core';
import type { MadeFrom } from '../contract/made-from';
import { isDoubt, type Note } from '../contract/notes';
import { fromPhoto } from '../model';

export type Unseen = 'none' | 'size' | 'all';

/** What decides how the product is cut out of its photo. */
function cutOf({ kind, photo, options, own }: MadeFrom): unknown[] {
  const { corners = null, turn = 0, background = 'auto', shape = 'auto' } = options;
  return [kind, background, shape, ...(own ? [own.photo.id, own.corners, 0] : [photo?.id, corners, turn])];
}

/** What is live was let through by a person, and the same photo, cut the same way, raises the same doubts. */
export function unseenOf(sizes: MadeFrom[], live: SceneDocument | undefined, published: number[]): Unseen[] {
  const seen = published.flatMap((index) =>
    live?.variants.some((each) => each.index === index) ? (readSlice(live, fromPhoto, index).madeFrom ?? []) : [],
  );
  return sizes.map((madeFrom) => {
    const alike = seen.filter((each) => isEqual(cutOf(each), cutOf(madeFrom)));
    if (!alike.length) return 'all';
    return alike.some(({ size }) => isEqual(size, madeFrom.size)) ? 'none' : 'size';
  });
}

export const isUnseenDoubt = (note: Note, unseen: Unseen = 'all'): boolean =>
  isDoubt(note) && (unseen === 'all' || (unseen === 'size' && note.size !== ''));
