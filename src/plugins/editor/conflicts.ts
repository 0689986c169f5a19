import { action, makeObservable, observableRef } from 'mobx';
import { z } from 'zod';
import type { SceneDocument } from '../../contracts/document';
import { defineAction, token, type Resolve } from '../../core';
import { OPEN_MODEL } from '../../services';
import { mergeDocuments, withOwnIndices, type Change } from './merge';
import type { Side, Versions } from './merge-value';

const sideSchema = z.enum(['mine', 'theirs']);
const answerSchema = z.object({
  keep: z.enum(['mine', 'theirs', 'both', 'undecided']),
  /** For `both`: who wins each clash, by its id. */
  winners: z.record(z.string(), sideSchema).optional(),
});
type Answer = z.infer<typeof answerSchema>;

export interface Conflict {
  /** The user's edits are being saved, or restored after they were left unsaved. Or there are none, and theirs would be published. */
  occasion: 'save' | 'saveToPublish' | 'restore' | 'publish';
  versions: Versions<SceneDocument>;
  changes: Change[];
}

/** The state of the dialog that asks whose edits to keep. */
export class Conflicts {
  open: Conflict | undefined = undefined;
  private reply?: (answer: Answer) => void;

  constructor() {
    makeObservable(this, { open: observableRef, ask: action, answer: action });
  }

  ask(conflict: Conflict): Promise<Answer> {
    this.answer({ keep: 'undecided' });
    this.open = conflict;
    return new Promise((resolve) => (this.reply = resolve));
  }

  answer(answer: Answer): void {
    this.reply?.(answer);
    this.open = this.reply = undefined;
  }
}

export const CONFLICTS = token<Conflicts>('editor.conflicts');

export const resolve = defineAction({
  id: 'model.resolveConflict',
  args: answerSchema,
  hidden: true,
  run: (answer, get) => get(CONFLICTS).answer(answer),
});

/** Merges the versions, and asks the user if the other side changed too. Undefined if they cancel. */
export async function reconcile(
  get: Resolve,
  occasion: Conflict['occasion'],
  given: Versions<SceneDocument>,
): Promise<SceneDocument | undefined> {
  const versions = withOwnIndices(given);
  const { slices, factsOf } = get(OPEN_MODEL).scene!;
  const merge = (winners?: Record<string, Side>) => mergeDocuments(versions, slices, winners, factsOf);
  const { document, changes } = merge();
  if (changes.every(({ by }) => by === 'mine')) return document;
  const { keep, winners } = await get(CONFLICTS).ask({ occasion, versions, changes });
  if (keep === 'undecided') return undefined;
  return keep === 'both' ? merge(winners).document : versions[keep];
}
