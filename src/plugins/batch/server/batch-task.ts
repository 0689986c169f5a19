import { setImmediate } from 'node:timers/promises';
import { LEVELS, scopesOf } from '../../../contracts/access';
import { serializeMessage, type Message } from '../../../contracts/message';
import { InvalidInput } from '../../../core';
import { memberActor } from '../../../server/domain/companies/actors';
import { findMembership } from '../../../server/domain/companies/members';
import { storedSettingsOf } from '../../../server/domain/companies/plugin-settings';
import type { Database } from '../../../server/platform/database/connect';
import { fromJson, toJson } from '../../../server/platform/database/json';
import { HttpError } from '../../../server/platform/errors/http-error';
import { outageOf } from '../../../server/platform/errors/outage';
import { log } from '../../../server/platform/monitoring/log';
import { findJob } from '../../../server/platform/queue/queue';
import { afterJob, again, type TaskContext, type TaskKind } from '../../../server/platform/queue/task-kind';
import { FINISH_LIBRARY } from '../../finishes/server/api';
import type { ResultState } from '../contract';
import { finishBatch } from './finish';
import { batchMessages } from './messages';
import { BATCH_TASK, itemsOf, updateItem, type BatchRow, type ItemRow } from './records';
import { runItem, type BatchRun } from './run-item';

/** Few, so that Cancel is prompt and a colleague's upload does not queue behind a whole catalogue. */
const MAX_PUBLISHING = 4;
/** A run ends after this long, so that other tasks can run and Cancel is noticed. */
const RUN_MS = 250;

/** Fails the items that are in one of the states `from`, or cancels them if there is no `cause`. */
async function closeItems(database: Database, id: string, from: ResultState[], cause?: Message): Promise<void> {
  await database
    .updateTable('batch_items')
    .set(cause ? { state: 'failed', error: serializeMessage(cause) } : { state: 'cancelled', error: null })
    .where('batch_id', '=', id)
    .where('state', 'in', from)
    .execute();
}

/** Records the publish jobs that have ended, and returns the items whose jobs go on. */
async function stillPublishing({ database, commit }: TaskContext, companyId: string, id: string): Promise<ItemRow[]> {
  const busy: ItemRow[] = [];
  for (const item of await itemsOf(database, id).where('state', '=', 'publishing').execute()) {
    const job = await findJob(database, companyId, item.job_id!);
    if (job?.state === 'queued' || job?.state === 'running') busy.push(item);
    else {
      const cause = job?.errorDetail ?? batchMessages.modelDeleted();
      const failed = { state: 'failed', outcomes: toJson([]), error: serializeMessage(cause) } as const;
      await commit((transaction) => updateItem(transaction, item, job?.state === 'done' ? { state: 'done' } : failed));
    }
  }
  return busy;
}

/** Undefined when whoever started the batch may no longer change models. */
async function prepareRun(context: TaskContext, batch: BatchRow): Promise<BatchRun | undefined> {
  const { database, plugins } = context;
  const member = await findMembership(database, batch.created_by);
  if (member?.companyId !== batch.company_id || !scopesOf(LEVELS[member.role]).includes('modelW')) return undefined;
  const finishes = (await context.features.find(FINISH_LIBRARY)?.finishesOf(database, member.companyId)) ?? [];
  const { sub, name, email, role, companyId } = member;
  return {
    context,
    member: { ...member, actor: fromJson(batch, 'actor') ?? memberActor(member) },
    plugins,
    finishes,
    user: { id: sub, name: name || email, email, role, companyId },
    companySettings: plugins.companySettings.length ? await storedSettingsOf(database, companyId) : {},
    plan: fromJson(batch, 'plan'),
    dryRun: Boolean(batch.dry_run),
    askedAt: batch.created_at,
  };
}

/** Records a model's failure, so that the batch goes on. An unexpected error is retried once first. */
async function tryItem(run: BatchRun, item: ItemRow): Promise<void> {
  const { context } = run;
  try {
    await runItem(run, item);
  } catch (error) {
    const explained = error instanceof HttpError || error instanceof InvalidInput;
    if (outageOf(error) || (!explained && (context.attempt === 1 || context.signal.aborted))) throw error;
    if (!explained)
      log.error({ err: error, batchId: item.batch_id, modelId: item.model_id }, 'A model of a batch failed');
    const cause = serializeMessage(explained ? error.detail : batchMessages.serverFault());
    await context.commit((transaction) => updateItem(transaction, item, { state: 'failed', error: cause }));
  }
}

export const batchTask: TaskKind<{ companyId: string; batchId: string }> = {
  name: BATCH_TASK,
  attempts: 8,

  async run({ batchId }, context) {
    const { database, commit } = context;
    const batch = await database.selectFrom('batches').selectAll().where('id', '=', batchId).executeTakeFirst();
    if (!batch) return undefined;
    const run = batch.state === 'running' ? await prepareRun(context, batch) : undefined;
    if (!run) {
      const cause = batch.state === 'running' ? batchMessages.rightsLost() : undefined;
      await commit((transaction) => closeItems(transaction, batchId, ['waiting'], cause));
    }
    for (const until = Date.now() + RUN_MS; Date.now() < until; await setImmediate()) {
      const busy = await stillPublishing(context, batch.company_id, batchId);
      const next = await itemsOf(database, batchId).where('state', '=', 'waiting').limit(1).executeTakeFirst();
      if (run && next && busy.length < MAX_PUBLISHING) await tryItem(run, next);
      else return busy[0] ? afterJob(busy[0].job_id!) : commit((transaction) => finishBatch(transaction, batchId));
    }
    return again(0);
  },

  async fail(transaction, { batchId }, cause) {
    await closeItems(transaction, batchId, ['waiting', 'publishing'], cause);
    await finishBatch(transaction, batchId);
  },
};
