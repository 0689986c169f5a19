import { quotaMessages } from '../../../contracts/account/messages';
import type { Message } from '../../../contracts/message';
import { QUOTAS, type Quota } from '../../../contracts/plans';
import type { Database } from '../../platform/database/connect';
import { HttpError } from '../../platform/errors/http-error';

export interface Usage {
  bytes: number;
  models: number;
}

/** A company's limits: its plan's, with the operator's overrides, and never less than it pays for. */
export async function quotaOf(database: Database, companyId: string): Promise<Quota> {
  const row = await database.selectFrom('companies').selectAll().where('id', '=', companyId).executeTakeFirstOrThrow();
  const { users, storageBytes, models } = QUOTAS[row.plan];
  const paid = row.paid_plan && QUOTAS[row.paid_plan];
  return {
    users: Math.max(row.max_users ?? users, paid?.users ?? 0),
    storageBytes: Math.max(row.max_storage_bytes ?? storageBytes, paid?.storageBytes ?? 0),
    models: Math.max(row.max_models ?? models, paid?.models ?? 0),
  };
}

/** Null restores the plan's limit. An omitted limit is unchanged. */
export async function overrideQuota(
  database: Database,
  companyId: string,
  { users, storageBytes, models }: { [K in keyof Quota]?: number | null },
): Promise<void> {
  const limits = { max_users: users, max_storage_bytes: storageBytes, max_models: models };
  if (Object.values(limits).every((value) => value === undefined)) return;
  await database.updateTable('companies').set(limits).where('id', '=', companyId).execute();
}

/** The refusal for each limit that has no room for `more`. */
export async function shortfall(
  database: Database,
  companyId: string,
  more: Usage,
): Promise<{ storage: Message | false; models: Message | false }> {
  const quota = await quotaOf(database, companyId);
  const used = await database
    .selectFrom('companies')
    .select(['storage_bytes', 'model_count'])
    .where('id', '=', companyId)
    .executeTakeFirstOrThrow();
  return {
    storage:
      used.storage_bytes + more.bytes > quota.storageBytes &&
      quotaMessages.storageLimit({ limit: quota.storageBytes, used: used.storage_bytes }),
    models:
      more.models > 0 &&
      used.model_count + more.models > quota.models &&
      quotaMessages.modelLimit({ limit: quota.models }),
  };
}

async function count(transaction: Database, companyId: string, { bytes, models }: Usage): Promise<void> {
  await transaction
    .updateTable('companies')
    .set((row) => ({ storage_bytes: row('storage_bytes', '+', bytes), model_count: row('model_count', '+', models) }))
    .where('id', '=', companyId)
    .execute();
}

/** Locks the company's row until the transaction ends, so that concurrent requests are checked one at a time. */
export const lockCompany = (transaction: Database, companyId: string): Promise<void> =>
  count(transaction, companyId, { bytes: 0, models: 0 });

export async function takeQuota(transaction: Database, companyId: string, usage: Usage): Promise<void> {
  await lockCompany(transaction, companyId);
  const { storage, models } = await shortfall(transaction, companyId, usage);
  if (models) throw new HttpError(402, models);
  if (usage.bytes > 0 && storage) throw new HttpError(402, storage);
  await count(transaction, companyId, usage);
}

export function returnQuota(transaction: Database, companyId: string, { bytes, models }: Usage): Promise<void> {
  return count(transaction, companyId, { bytes: -bytes, models: -models });
}
