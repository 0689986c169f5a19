import { reaction } from 'mobx';
import { countModels, searchModels } from '../../contracts/api/library';
import { getJob } from '../../contracts/api/models';
import type { Model } from '../../contracts/model';
import type { Resolve } from '../../core';
import { I18N, MESSAGES, OPEN_MODEL, QUERIES } from '../../services';
import { NAVIGATION } from '../../workbench/kit';
import { isBusy, LIBRARY } from './library';

/** A refused upload's model is deleted, so no card is left to show the cause. */
async function reportIfRefused(get: Resolve, { name, job }: Model): Promise<void> {
  const ended = await get(QUERIES)
    .fetch(getJob, { params: { uuid: job!.id } })
    .catch(() => undefined);
  const cause = ended?.errorDetail;
  if (cause) get(MESSAGES).show('error', get(I18N).message('library.refused', { name, cause }));
}

/** Loads the list and keeps it current. Returns the function that stops this. */
export function followLibrary(get: Resolve): () => void {
  const library = get(LIBRARY);
  const jobIds = (): string =>
    Object.values(library.jobs.data ?? {})
      .map(({ id }) => id)
      .toSorted()
      .join();
  void library.load();
  const stops = [
    reaction(
      () => [get(NAVIGATION).visit, get(OPEN_MODEL).record],
      () => void library.refresh(),
    ),
    reaction(jobIds, () => void get(QUERIES).invalidate(searchModels, countModels)),
    reaction(
      () => library.listing?.models,
      (now, before = []) => {
        for (const model of before.filter((each) => isBusy(each) && each.job?.kind === 'import'))
          if (now?.every(({ id }) => id !== model.id)) void reportIfRefused(get, model);
      },
    ),
  ];
  return () => {
    for (const stop of stops) stop();
  };
}
