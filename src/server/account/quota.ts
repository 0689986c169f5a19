import { quotaMessages } from '../../contracts/account/messages';
import { QUOTAS, type Quota } from '../../contracts/plans';
import type { Database } from '../adapters/database/connect';
import { HttpError } from '../http/errors';

export interface Usage {
  bytes: number;
  models: number;
}

/** A company's limits: its plan's, with the operator's overrides. */
export async function quotaOf(database: Database, companyId: string): Promise<Quota> {
  const row = await database.selectFrom('companies').selectAll().where('id', '=', companyId).executeTakeFirstOrThrow();
  const { users, storageBytes, models } = QUOTAS[row.plan];
  return {
    users: row.max_users ?? users,
    storageBytes: row.max_storage_bytes ?? storageBytes,
    models: row.max_models ?? models,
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

export async function shortfall(
  database: Database,
  companyId: string,
  more: Usage,
): Promise<{ storage: boolean; models: boolean }> {
  const quota = await quotaOf(database, companyId);
  const used = await database
    .selectFrom('companies')
    .select(['storage_bytes', 'model_count'])
    .where('id', '=', companyId)
    .executeTakeFirstOrThrow();
  return {
    storage: used.storage_bytes + more.bytes > quota.storageBytes,
    models: more.models > 0 && used.model_count + more.models > quota.models,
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
  if (models) throw new HttpError(402, quotaMessages.models());
  if (usage.bytes > 0 && storage) throw new HttpError(402, quotaMessages.storage());
  await count(transaction, companyId, usage);
}

export function returnQuota(transaction: Database, companyId: string, { bytes, models }: Usage): Promise<void> {
  return count(transaction, companyId, { bytes: -bytes, models: -models });
}
