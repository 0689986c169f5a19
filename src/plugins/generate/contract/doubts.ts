// A doubtful result waits as a draft, unless a person has looked at it.
import type { SceneDocument } from '../../../contracts/document';
import { isEqual, offeredOf, readSlice } from '../../../core';
import type { MadeFrom } from './made-from';
import { isDoubt, type Note } from './notes';
import { fromPhoto } from '../model';

export type Unseen = 'none' | 'size' | 'all';

/** What decides how the product is cut out of its photo. */
function cutOf({ kind, photo, options, own }: MadeFrom): unknown[] {
  const { corners = null, turn = 0, background = 'auto', shape = 'auto' } = options;
  return [kind, background, shape, ...(own ? [own.photo.id, own.corners, 0] : [photo?.id, corners, turn])];
}

/** The sizes that a person has let through: those that are live, and those of the draft that wait for nobody. */
export function seenSizes(draft: SceneDocument, live?: { document: SceneDocument; heldBack: number[] }): MadeFrom[] {
  const valuesIn = (document: SceneDocument, except: number[] = []) =>
    offeredOf(document).flatMap((index) => (except.includes(index) ? [] : readSlice(document, fromPhoto, index)));
  const settled = valuesIn(draft).filter(({ inDoubt }) => !inDoubt);
  return [...settled, ...(live ? valuesIn(live.document, live.heldBack) : [])].flatMap(
    ({ madeFrom }) => madeFrom ?? [],
  );
}

/** The same photo, cut the same way, raises the same doubts. */
export function unseenOf(madeFrom: MadeFrom, seen: MadeFrom[]): Unseen {
  const alike = seen.filter((each) => isEqual(cutOf(each), cutOf(madeFrom)));
  if (!alike.length) return 'all';
  return alike.some(({ size }) => isEqual(size, madeFrom.size)) ? 'none' : 'size';
}

export const isUnseenDoubt = (note: Pick<Note, 'about' | 'size'>, unseen: Unseen = 'all'): boolean =>
  isDoubt(note) && (unseen === 'all' || (unseen === 'size' && note.size !== ''));
