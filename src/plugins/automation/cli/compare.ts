import type { Pushed } from '../contract/push';
import type { LocalModel } from './folder';

export interface Step {
  model: LocalModel;
  is: 'new' | 'changed' | 'moved' | 'unchanged';
  /** The model on the server that it stands for. */
  known?: Pushed;
}

/** What each file needs, and the models whose files are gone. A file that moved or was renamed keeps its model. */
export function compare(models: LocalModel[], pushed: Pushed[]): { steps: Step[]; gone: Pushed[] } {
  const here = new Set(models.map(({ path }) => path));
  const there = new Map(pushed.map((each) => [each.path, each]));
  const gone = pushed.filter(({ path }) => !here.has(path));
  const steps = models.map((model): Step => {
    const known = there.get(model.path);
    // A model whose conversion failed has no edits to keep, and no source to replace.
    if (known?.failed && known.fingerprint !== model.fingerprint) return { model, is: 'new' };
    if (known) return { model, known, is: known.fingerprint === model.fingerprint ? 'unchanged' : 'changed' };
    const at = gone.findIndex(({ fingerprint }) => fingerprint === model.fingerprint);
    return at < 0 ? { model, is: 'new' } : { model, is: 'moved', known: gone.splice(at, 1)[0] };
  });
  return { steps, gone };
}

/** Whether a file is one whose model was deleted, perhaps under another path. */
export const wasDeleted = (
  { model, is }: Step,
  deleted: Pick<Pushed, 'path' | 'fingerprint'>[],
  models: LocalModel[],
): boolean =>
  is === 'new' &&
  deleted.some(
    ({ path, fingerprint }) =>
      path === model.path || (fingerprint === model.fingerprint && !models.some((each) => each.path === path)),
  );

/** A folder elsewhere is evidently the one that was pushed if more than half of those models are in it, unchanged. */
export function isSameFolder(models: LocalModel[], pushed: Pushed[]): boolean {
  const here = new Set(models.map(({ fingerprint }) => fingerprint));
  return !pushed.length || pushed.filter(({ fingerprint }) => here.has(fingerprint)).length * 2 > pushed.length;
}
