import type { Api, Caller } from '../../../server/domain/access/api';
import { requireFormats } from '../../../server/domain/library/matching';
import type { Backend } from '../../../server/platform/backend';
import type { Database } from '../../../server/platform/database/connect';
import { fromJson, toJson } from '../../../server/platform/database/json';
import { HttpError } from '../../../server/platform/errors/http-error';
import { offload } from '../../../server/platform/offload/offload';
import { enqueueTask } from '../../../server/platform/queue/tasks';
import {
  cancelBatch,
  continueBatch,
  getBatch,
  listBatches,
  MAX_BATCH_MODELS,
  startBatch,
  type Batch,
} from '../contract';
import { batchTask } from './batch-task';
import { batchMessages } from './messages';
import {
  createBatch,
  describeBatch,
  describeBatches,
  describeResult,
  itemsOf,
  requireBatch,
  type NewItem,
} from './records';
import { checkMacro } from './steps-offload';
import { targeted, type ParsedTarget } from './targets';

const LISTED = 50;

/** An id that the company does not have gets an item too, so that it fails visibly. */
async function itemsFor(database: Database, companyId: string, target: ParsedTarget): Promise<NewItem[]> {
  const { query } = await targeted(database, companyId, target);
  const found = await query
    .clearSelect()
    .select(['models.id', 'models.name'])
    .limit(MAX_BATCH_MODELS + 1)
    .execute();
  if (found.length > MAX_BATCH_MODELS) throw new HttpError(413, batchMessages.tooMany({ limit: MAX_BATCH_MODELS }));
  if (target.models && !found.length) throw new HttpError(404, batchMessages.noTargets());
  const names = new Map(found.map(({ id, name }) => [id, name]));
  return [...new Set(target.models ?? names.keys())].map((id) => ({
    model_id: id,
    name: names.get(id) ?? id,
    state: 'waiting',
  }));
}

/** Each batch is continued once, so that a double click or a colleague does not make its edits twice. */
async function continueOnce(transaction: Database, caller: Caller, id: string): Promise<Batch> {
  const batch = await requireBatch(transaction, caller.companyId, id);
  const { numUpdatedRows } = await transaction
    .updateTable('batches')
    .set({ continued: 1 })
    .where('id', '=', id)
    .where('continued', '=', 0)
    .where('state', 'in', ['done', 'cancelled'])
    .executeTakeFirst();
  if (!numUpdatedRows) throw new HttpError(409, batch.continued ? batchMessages.continued() : batchMessages.underWay());
  const all = await itemsOf(transaction, id).execute();
  const items = all
    .filter(({ state }) => batch.dry_run || state === 'failed' || state === 'cancelled')
    .map(({ model_id, name, own, saved, changes, error }): NewItem => {
      const carried = { model_id, name, own, saved, changes: saved ? changes : toJson([]) };
      // An unreadable row of an imported file cannot be retried.
      return model_id ? { ...carried, state: 'waiting' } : { ...carried, state: 'failed', error };
    });
  return createBatch(transaction, caller, {
    name: batch.name,
    plan: fromJson(batch, 'plan'),
    dryRun: false,
    ignored: fromJson(batch, 'ignored'),
    items,
  });
}

export function batchRoutes(api: Api, backend: Backend): void {
  const { database, jobs } = backend;

  api(startBatch, async ({ caller, body: { macro, dryRun, everyVariant, ...target } }) => {
    requireFormats(target.filter ?? {}, backend.plugins.formats);
    const plan = { ...(await offload(backend, checkMacro, macro)), everyVariant };
    const items = await itemsFor(database, caller.companyId, target);
    return database
      .transaction()
      .execute((transaction) => createBatch(transaction, caller, { name: macro.name, plan, dryRun, items }))
      .finally(() => jobs.wake());
  });

  api(listBatches, async ({ caller }) => {
    const rows = await database
      .selectFrom('batches')
      .selectAll()
      .where('company_id', '=', caller.companyId)
      .orderBy('created_at', 'desc')
      .limit(LISTED)
      .execute();
    return { items: await describeBatches(database, rows) };
  });

  api(getBatch, async ({ caller, params, query: { state, offset, limit } }) => {
    const batch = await describeBatch(database, await requireBatch(database, caller.companyId, params.uuid));
    const all = itemsOf(database, batch.id).limit(limit).offset(offset);
    const items = await (state ? all.where('state', '=', state) : all).execute();
    return { ...batch, results: items.map(describeResult) };
  });

  api(cancelBatch, async ({ caller: { companyId }, params: { uuid } }) => {
    await database.transaction().execute(async (transaction) => {
      const { numUpdatedRows } = await transaction
        .updateTable('batches')
        .set({ state: 'cancelling' })
        .where('id', '=', uuid)
        .where('company_id', '=', companyId)
        .where('state', '=', 'running')
        .executeTakeFirst();
      // The task closes the batch, since it may be in the middle of a model.
      if (numUpdatedRows) await enqueueTask(transaction, batchTask, { companyId, batchId: uuid }, { key: uuid });
    });
    jobs.wake();
    return describeBatch(database, await requireBatch(database, companyId, uuid));
  });

  api(continueBatch, ({ caller, params }) =>
    database
      .transaction()
      .execute((transaction) => continueOnce(transaction, caller, params.uuid))
      .finally(() => jobs.wake()),
  );
}
