import { QUOTA_MESSAGES, QUOTAS } from '../../contracts/plans';
import type { Database } from '../adapters/database/connect';
import { HttpError } from '../http/errors';
import { readCompany } from './companies';

export interface Usage {
  bytes: number;
  models: number;
}

export async function shortfall(
  database: Database,
  companyId: string,
  more: Usage,
): Promise<{ storage: boolean; models: boolean }> {
  const { plan, storageBytes, modelCount } = await readCompany(database, companyId);
  return {
    storage: storageBytes + more.bytes > QUOTAS[plan].storageBytes,
    models: more.models > 0 && modelCount + more.models > QUOTAS[plan].models,
  };
}

async function count(transaction: Database, companyId: string, { bytes, models }: Usage): Promise<void> {
  await transaction
    .updateTable('companies')
    .set((row) => ({ storage_bytes: row('storage_bytes', '+', bytes), model_count: row('model_count', '+', models) }))
    .where('id', '=', companyId)
    .execute();
}

/** Counts first, which locks the company's row, so uploads that race are judged one by one. A refusal rolls back. */
export async function takeQuota(transaction: Database, companyId: string, usage: Usage): Promise<void> {
  await count(transaction, companyId, usage);
  const { plan, storageBytes, modelCount } = await readCompany(transaction, companyId);
  if (usage.models > 0 && modelCount > QUOTAS[plan].models) throw new HttpError(402, QUOTA_MESSAGES.models);
  if (usage.bytes > 0 && storageBytes > QUOTAS[plan].storageBytes) throw new HttpError(402, QUOTA_MESSAGES.storage);
}

export function returnQuota(transaction: Database, companyId: string, { bytes, models }: Usage): Promise<void> {
  return count(transaction, companyId, { bytes: -bytes, models: -models });
}
