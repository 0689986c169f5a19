// Actions that change one model, or the selection.
import { z } from 'zod';
import { getCompany, getUsage } from '../../contracts/api/account';
import { deleteModel, purgeModel, restoreModel, retryModel } from '../../contracts/api/library';
import { getModel, postModel } from '../../contracts/api/models';
import { publishModel, unpublishModel } from '../../contracts/api/publishing';
import { MessageError, toMessage, type Message } from '../../contracts/message';
import { RESTORE_DAYS, type Model } from '../../contracts/model';
import { COMMANDS, defineAction, type Condition, type Fields, type Resolve } from '../../core';
import { API, ApiError, Handled, hasScope, I18N, MESSAGES, OPEN_MODEL, QUERIES } from '../../services';
import { hasSelection } from './actions';
import { LIBRARY } from './library';
import { categorise as categoriseOne, withCategory } from './model';

type Named = Pick<Model, 'id' | 'name'>;

const mayWrite = hasScope('modelW');
const ofOne = { args: z.object({ model: z.uuid() }), hidden: true, when: [mayWrite] };
const inBin: Condition = (get) => get(LIBRARY).query.deleted || 'library.notDeleted';
const outOfBin: Condition = (get) => !get(LIBRARY).query.deleted || 'library.restoreFirst';
const onListed = [mayWrite, hasSelection, outOfBin];
const onDeleted = [mayWrite, hasSelection, inBin];

const selected = (get: Resolve): Model[] => get(LIBRARY).selection.models;
const named = (get: Resolve, id: string): Named =>
  get(LIBRARY).listing?.models.find((model) => model.id === id) ?? { id, name: id };
const paramsOf = ({ id }: Named): { params: { uuid: string } } => ({ params: { uuid: id } });

/** A text about one model names it, and one about several counts them. */
function about(get: Resolve, key: string, models: Named[]): string {
  const values = { name: models[0]!.name, days: RESTORE_DAYS };
  return models.length === 1
    ? get(I18N).t(key, values)
    : get(I18N).t(`${key}.several`, { ...values, total: get(I18N).number(models.length) });
}

async function confirm(get: Resolve, id: string, models: Named[], dangerous = true): Promise<void> {
  const { t } = get(I18N);
  const question = {
    title: about(get, `${id}.question`, models),
    text: about(get, `${id}.about`, models),
    accept: t(id),
    dangerous,
  };
  if (!(await get(MESSAGES).confirm(question))) throw new Handled(t('error.cancelled'));
}

/** A larger selection runs as a batch. */
const MAX_UNBATCHED = 20;

/**
 * Hands a large selection to the server as a batch, which outlives the tab. A full disk has no room for a batch,
 * but models can still be withdrawn one by one, which `onFullDisk` then does.
 */
async function ranAsBatch(get: Resolve, recipe: Fields, onFullDisk?: () => Promise<void>): Promise<boolean> {
  if (selected(get).length <= MAX_UNBATCHED || !get(COMMANDS).find('batch.run')) return false;
  try {
    await get(COMMANDS).execute('batch.run', { on: 'selection', ...recipe });
  } catch (error) {
    if (!onFullDisk || !(error instanceof ApiError) || error.status !== 503) throw error;
    await onFullDisk();
  }
  return true;
}

/** One failure does not stop the rest. Those that failed stay selected, and the first cause is shown. */
async function changeEach<M extends Named>(
  get: Resolve,
  id: string,
  models: M[],
  change: (model: M) => Promise<unknown>,
): Promise<void> {
  const library = get(LIBRARY);
  const i18n = get(I18N);
  const done: M[] = [];
  const causes: Message[] = [];
  for (const model of models) {
    try {
      await change(model);
      done.push(model);
    } catch (error) {
      causes.push(i18n.message('library.notChanged', { name: model.name, cause: toMessage(error) }));
    }
  }
  for (const model of done) library.selection.set(model.id, false);
  if (done.length) get(MESSAGES).show('success', about(get, `${id}.done`, done));
  await Promise.all([library.refresh(), get(QUERIES).invalidate(getCompany, getUsage)]);
  if (causes.length > 1) throw i18n.error('library.severalFailed', { total: causes.length, cause: causes[0]! });
  if (causes.length) throw new MessageError(causes[0]!);
}

const deleteEach = (get: Resolve, models: Named[]): Promise<void> =>
  changeEach(get, 'library.delete', models, async (model) => {
    await get(API).call(deleteModel, paramsOf(model));
    if (get(OPEN_MODEL).id === model.id) get(OPEN_MODEL).close();
  });

async function deleteAll(get: Resolve, models: Named[]): Promise<void> {
  await confirm(get, 'library.delete', models);
  await deleteEach(get, models);
}

const restoreAll = (get: Resolve, models: Named[]): Promise<void> =>
  changeEach(get, 'library.restore', models, async (model) => {
    const { notLive } = await get(API).call(restoreModel, paramsOf(model));
    if (notLive)
      get(MESSAGES).show('warning', get(I18N).message('library.restoredAsDraft', { name: model.name, cause: notLive }));
  });

async function purgeAll(get: Resolve, models: Named[]): Promise<void> {
  await confirm(get, 'library.purge', models);
  await changeEach(get, 'library.purge', models, (model) => get(API).call(purgeModel, paramsOf(model)));
}

export const remove = defineAction({
  id: 'library.delete',
  ...ofOne,
  run: async ({ model }, get) => deleteAll(get, [await get(OPEN_MODEL).refresh(model)]),
});
export const restore = defineAction({
  id: 'library.restore',
  ...ofOne,
  run: ({ model }, get) => restoreAll(get, [named(get, model)]),
});
export const purge = defineAction({
  id: 'library.purge',
  ...ofOne,
  run: ({ model }, get) => purgeAll(get, [named(get, model)]),
});

export const removeSelected = defineAction({
  id: 'library.deleteSelected',
  when: onListed,
  async run(_, get) {
    const models = selected(get);
    if (!(await ranAsBatch(get, { afterwards: 'delete' }, () => deleteEach(get, models)))) await deleteAll(get, models);
  },
});
export const restoreSelected = defineAction({
  id: 'library.restoreSelected',
  when: onDeleted,
  run: (_, get) => restoreAll(get, selected(get)),
});
export const purgeSelected = defineAction({
  id: 'library.purgeSelected',
  when: onDeleted,
  run: (_, get) => purgeAll(get, selected(get)),
});

export const publishSelected = defineAction({
  id: 'library.publishSelected',
  when: onListed,
  async run(_, get) {
    const models = selected(get);
    const open = get(OPEN_MODEL);
    await confirm(get, 'library.publish', models, false);
    if (models.length > MAX_UNBATCHED && models.some(({ id }) => id === open.id)) await open.save();
    if (await ranAsBatch(get, { afterwards: 'publish' })) return;
    await changeEach(get, 'library.publish', models, async (model) => {
      if (open.id === model.id) await open.save();
      const { revision } = open.id === model.id ? open : model;
      await get(API).call(publishModel, { ...paramsOf(model), body: { revision } });
    });
  },
});

const isOrGoesLive = ({ publication, job }: Model): boolean => publication !== undefined || job?.kind === 'publish';

export const unpublishSelected = defineAction({
  id: 'library.unpublishSelected',
  when: [...onListed, (get) => selected(get).some(isOrGoesLive) || 'library.nonePublished'],
  async run(_, get) {
    const models = selected(get).filter(isOrGoesLive);
    const unpublishEach = (): Promise<void> =>
      changeEach(get, 'library.unpublish', models, async (model) => {
        await get(API).call(unpublishModel, paramsOf(model));
        if (get(OPEN_MODEL).id === model.id) await get(OPEN_MODEL).refresh(model.id);
      });
    if (await ranAsBatch(get, { afterwards: 'unpublish' }, unpublishEach)) return;
    await confirm(get, 'library.unpublish', models);
    await unpublishEach();
  },
});

/** In the library it is for the selection, and not for an open model. */
export const categorise = defineAction({
  id: categoriseOne.id,
  args: categoriseOne.args,
  when: onListed,
  async run({ categories: added }, get) {
    if (await ranAsBatch(get, { addCategory: added })) return;
    await changeEach(get, categoriseOne.id, selected(get), async (model) => {
      const api = get(API);
      const open = get(OPEN_MODEL);
      // Read the categories again, to keep a colleague's change since the list was loaded.
      const { id, companyId, categories } = await api.call(getModel, paramsOf(model));
      if (categories.includes(added)) return;
      await api.call(postModel, {
        body: { id, companyId, categories: withCategory(categories as (typeof added)[], added) },
      });
      if (open.id === id && !open.dirty) open.open(id, open.scene?.variant);
    });
  },
});

export const replace = defineAction({
  id: 'library.replace',
  ...ofOne,
  when: [mayWrite, (get) => get(COMMANDS).find('variants.replace') !== undefined || 'library.pluginOff'],
  async run({ model }, get) {
    await get(COMMANDS).execute('model.open', { model });
    // The user may have chosen to stay with another model's unsaved edits.
    if (get(OPEN_MODEL).id === model) await get(COMMANDS).execute('variants.replace');
  },
});

export const retry = defineAction({
  id: 'library.retry',
  ...ofOne,
  async run({ model }, get) {
    await get(API).call(retryModel, { params: { uuid: model } });
    await get(LIBRARY).refresh();
  },
});
