import { z } from 'zod';
import { cancelBatch, continueBatch, getBatch, RESULT_STATES, startBatch, type Batch, type Target } from './contract';
import { countModels } from '../../contracts/api/library';
import { defineAction, type Condition, type Resolve } from '../../core';
import { API, Handled, hasScope, I18N, MESSAGES, QUERIES, SESSION } from '../../services';
import { NAVIGATION } from '../../workbench/kit';
import { LIBRARY } from '../library/api';
import { macroChoices } from '../macros/api';
import { BATCHES, HISTORY_PATH } from './batches';
import { AFTERWARDS, macroFor, recipeSchema } from './recipe';

export const mayRead = hasScope('modelR');
export const mayWrite = hasScope('modelW');
export const outOfBin: Condition = (get) => !get(LIBRARY).query.deleted || 'library.restoreFirst';
/** The user must be able to see which models a batch would change. */
const hasModels: Condition = (get) => Boolean(get(LIBRARY).listing?.models.length) || 'batch.noModels';
const ofOne = { args: z.object({ batch: z.uuid() }), hidden: true };

async function countResults(get: Resolve): Promise<number> {
  const input = { params: { companyId: get(SESSION).companyId }, query: get(LIBRARY).filter };
  return (await get(QUERIES).fetch(countModels, input)).count;
}

/** Asks before models are deleted or unpublished. */
async function confirmEnding(get: Resolve, command: string | undefined, count: () => Promise<number>): Promise<void> {
  const i18n = get(I18N);
  const last = (['delete', 'unpublish'] as const).find((each) => AFTERWARDS[each] === command);
  if (!last) return;
  const question = {
    title: i18n.t(`library.${last}.question.several`, { total: i18n.number(await count()) }),
    text: i18n.t(`batch.${last}.about`),
    accept: i18n.t(`library.${last}`),
    dangerous: true,
  };
  if (!(await get(MESSAGES).confirm(question))) throw new Handled(i18n.t('error.cancelled'));
}

export const open = defineAction({
  id: 'batch.open',
  when: [mayWrite, outOfBin, hasModels],
  run: (_, get) => get(BATCHES).show({ is: 'compose' }),
});

export const close = defineAction({ id: 'batch.close', hidden: true, run: (_, get) => get(BATCHES).show(undefined) });

/** Resolves once the server has the batch. */
export const run = defineAction({
  id: 'batch.run',
  args: recipeSchema.extend({
    on: z.enum(['selection', 'results']),
    dryRun: z.boolean().optional(),
  }),
  choices: { macro: macroChoices },
  hidden: true,
  when: [mayWrite, outOfBin],
  async run({ on, dryRun, ...recipe }, get): Promise<Batch> {
    const { selection, filter } = get(LIBRARY);
    const i18n = get(I18N);
    const target: Target = on === 'results' ? { filter } : { models: selection.models.map(({ id }) => id) };
    if (target.models?.length === 0) throw i18n.error('library.noSelection');
    const macro = await macroFor(get, recipe);
    if (!dryRun)
      await confirmEnding(get, macro.steps.at(-1)!.command, async () => target.models?.length ?? countResults(get));
    const batch = await get(API).call(startBatch, {
      body: { macro, ...target, everyVariant: recipe.everyVariant, dryRun },
    });
    await get(BATCHES).follow(batch, recipe);
    return batch;
  },
});

export const showResults = defineAction({
  id: 'batch.showResults',
  ...ofOne,
  args: ofOne.args.extend({ only: z.enum(RESULT_STATES).optional(), offset: z.int().min(0).optional() }),
  when: [mayRead],
  run: ({ batch, only, offset = 0 }, get) => get(BATCHES).show({ is: 'results', id: batch, only, offset }),
});

export const cancel = defineAction({
  id: 'batch.cancel',
  ...ofOne,
  when: [mayWrite],
  async run({ batch }, get) {
    await get(API).call(cancelBatch, { params: { uuid: batch } });
    await get(BATCHES).refresh();
  },
});

export const resume = defineAction({
  id: 'batch.continue',
  ...ofOne,
  when: [mayWrite],
  async run({ batch }, get): Promise<Batch> {
    const { ending, dryRun, total, counts } = await get(QUERIES).fetch(getBatch, {
      params: { uuid: batch },
      query: { limit: 0 },
    });
    await confirmEnding(get, ending, async () => (dryRun ? total : counts.failed + counts.cancelled));
    const next = await get(API).call(continueBatch, { params: { uuid: batch } });
    await get(BATCHES).follow(next);
    return next;
  },
});

export const history = defineAction({
  id: 'batch.history',
  when: [mayRead],
  run: (_, get) => get(NAVIGATION).go(HISTORY_PATH),
});

export const refresh = defineAction({
  id: 'batch.refresh',
  hidden: true,
  when: [mayRead],
  run: (_, get) => get(BATCHES).refresh(),
});
