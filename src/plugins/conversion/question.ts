// Whether the editor asks about the size or the pose of the model on screen.
import { action, observable } from 'mobx';
import { isAbsurd, sizesByUnit, unitOf, type Conversion, type Unit } from '../../contracts/conversion';
import type { Vector } from '../../contracts/facts';
import { defineService, openGuessOf, token } from '../../core';
import { OPEN_MODEL } from '../../services';
import { unlikelySize } from './unlikely-size';

/** `asked` is the user's own wish to compare. */
export type Reason = 'unit' | 'up' | 'unlikely' | 'asked';

export interface Question {
  readonly reason: Reason | undefined;
  open(): void;
  close(): void;
  /** Closes it while the answer is applied. It comes back if that fails or is undone. */
  answer(applying: Promise<unknown>): Promise<unknown>;
}

export const QUESTION = token<Question>('conversion.question');

export const question = defineService({
  token: QUESTION,
  needs: { model: OPEN_MODEL },
  create({ model }, get): Question {
    /** By source file: whether the user opened or closed the question. */
    const wishes = observable.map<string, boolean>();
    const wish = action((open: boolean) => void (model.source && wishes.set(model.source.file, open)));
    return {
      get reason() {
        const { scene, source, record, writable } = model;
        if (!scene || !source || !writable) return undefined;
        const wished = wishes.get(source.file);
        // What is live as it stands has been looked at.
        if (!(wished ?? (record?.status !== 'PUBLISHED' || record.unpublishedChanges || model.dirty))) return undefined;
        const guess = openGuessOf(scene.document, scene.slices, scene.variant, source);
        if (guess !== 'unit' && source.conversion.unitFrom !== 'user' && unlikelySize(get)) return 'unlikely';
        // So has the first upload of a live model, whatever else was edited since.
        if (!wished && record?.status === 'PUBLISHED' && scene.source === undefined) return undefined;
        return guess ?? (wished ? 'asked' : undefined);
      },
      open: () => wish(true),
      close: () => wish(false),
      answer(applying) {
        const { file } = model.source!;
        wish(false);
        return applying.finally(action(() => wishes.delete(file)));
      },
    };
  },
});

const MOST_PICTURES = 3;

/** Two or three sizes to choose from, the smallest first. One is the size in use, unless that is unlikely. */
export function likelySizes(size: Vector, { metresPerUnit }: Conversion): { unit: Unit; size: Vector }[] {
  const inUse = isAbsurd(size) ? undefined : unitOf(metresPerUnit);
  return sizesByUnit(size, metresPerUnit)
    .toSorted((a, b) => Number(b.unit === inUse) - Number(a.unit === inUse))
    .filter((each, rank) => rank < 2 || (rank < MOST_PICTURES && !isAbsurd(each.size)))
    .toSorted((a, b) => Math.max(...a.size) - Math.max(...b.size));
}
