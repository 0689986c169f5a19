// A deleted model keeps its row and files, but not its quota, until it is purged.
import type { Actor } from '../../../contracts/actor';
import type { Message } from '../../../contracts/message';
import { RESTORE_MS } from '../../../contracts/model';
import type { Backend } from '../../platform/backend';
import type { Database } from '../../platform/database/connect';
import { HttpError } from '../../platform/errors/http-error';
import { findJobKind } from '../../platform/queue/kinds';
import { payloadOf } from '../../platform/queue/queue';
import { keys, type ModelRef } from '../../platform/storage-keys';
import { PLINTH, type Author } from '../companies/actors';
import { lockCompany, returnQuota, takeQuota } from '../companies/quota';
import { announce } from '../events/model-events';
import { modelMessages } from '../models/messages';
import { failJobs } from '../models/model-jobs';
import { removeModel } from '../models/records';
import { changeLive } from '../publishing/live';
import { libraryMessages } from './messages';

/** A model deleted at this time or before can no longer be restored. */
export const restoreLimit = (): number => Date.now() - RESTORE_MS;

const updateModel = (database: Database, { companyId, modelId }: ModelRef) =>
  database.updateTable('models').where('id', '=', modelId).where('company_id', '=', companyId);

const notRestorable = (): HttpError => new HttpError(404, libraryMessages.notInBin());

async function stopJobs(backend: Backend, transaction: Database, model: ModelRef): Promise<void> {
  const kinds = backend.features.all('jobs').flatMap(({ name, survivesDeletion }) => (survivesDeletion ? [] : name));
  for (const job of await failJobs(transaction, model, kinds, libraryMessages.modelDeleted()))
    await findJobKind(backend, job.kind)!.discard?.(transaction, payloadOf(job));
}

export async function markDeleted(
  backend: Backend,
  transaction: Database,
  model: ModelRef,
  { sub, actor }: Author,
): Promise<void> {
  await stopJobs(backend, transaction, model);
  await lockCompany(transaction, model.companyId);
  const now = Date.now();
  const row = await updateModel(transaction, model)
    .set({ deleted_at: now, updated_at: now, updated_by: sub })
    .where('deleted_at', 'is', null)
    .returning('uploaded_bytes')
    .executeTakeFirst();
  if (!row) throw new HttpError(404, modelMessages.notFound());
  await returnQuota(transaction, model.companyId, { bytes: row.uploaded_bytes, models: 1 });
  await changeLive(backend, transaction, model, { type: 'deleted', actor });
}

/** Returns why a model that was live is now a draft, if it is. */
export async function restore(
  backend: Backend,
  transaction: Database,
  model: ModelRef,
  { sub, actor }: Author,
): Promise<Message | undefined> {
  await lockCompany(transaction, model.companyId);
  const row = await updateModel(transaction, model)
    .set({ deleted_at: null, updated_at: Date.now(), updated_by: sub })
    .where('deleted_at', '>', restoreLimit())
    .returning('uploaded_bytes')
    .executeTakeFirst();
  if (!row) throw notRestorable();
  await takeQuota(transaction, model.companyId, { bytes: row.uploaded_bytes, models: 1 });
  return changeLive(backend, transaction, model, { type: 'restored', actor });
}

/** The row goes last, so that after a crash the next sweep finds what is left. */
async function removeForGood(backend: Backend, model: ModelRef, actor: Actor): Promise<void> {
  const { database, files } = backend;
  await files.remove(keys.model(model));
  await database.transaction().execute(async (transaction) => {
    await announce(backend, transaction, { ...model, type: 'purged', actor });
    await removeModel(transaction, model);
  });
}

export async function purgeNow(backend: Backend, model: ModelRef, actor: Actor): Promise<void> {
  // Expire it first, so that nobody restores a model whose files are being removed.
  const { numUpdatedRows } = await updateModel(backend.database, model)
    .set({ deleted_at: restoreLimit() })
    .where('deleted_at', 'is not', null)
    .executeTakeFirst();
  if (!numUpdatedRows) throw notRestorable();
  await removeForGood(backend, model, actor);
}

export async function purgeExpired(backend: Backend): Promise<void> {
  const expired = await backend.database
    .selectFrom('models')
    .select(['id as modelId', 'company_id as companyId'])
    .where('deleted_at', '<=', restoreLimit())
    .execute();
  for (const model of expired) await removeForGood(backend, model, PLINTH);
}
