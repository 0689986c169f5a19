// The record of each order, from its charge to its end.
import type { Selectable } from 'kysely';
import type { Generation, Recipe } from '../../contracts/generation';
import type { Database } from '../adapters/database/connect';
import { refundCredits } from '../billing/ledger';
import { removeModel } from '../models/records';
import { takeFromUpload } from '../models/upload-files';
import type { ModelRef } from '../storage-keys';
import type { UploadedFile } from '../uploads/staging';
import type { GenerationsTable } from './tables';

/** An order that is paid for, and whose photo is stored. */
export interface Accepted extends ModelRef {
  reference: string;
  by: string;
  name: string;
  productUrl?: string;
  recipe: Recipe;
  publish: boolean;
  photo: UploadedFile;
  /** The photo is a copy of one that can be fetched again, so no failure keeps it. */
  fetched?: boolean;
  /** The photo, unless the model had it already. */
  added: UploadedFile[];
}

type Key = Pick<Accepted, 'companyId' | 'reference'>;

export function describeGeneration(row: Selectable<GenerationsTable>): Generation {
  const { reference, model_id: modelId, state, job_id, error, warnings, credits } = row;
  return {
    reference,
    modelId,
    state,
    jobId: job_id ?? undefined,
    error: error ?? undefined,
    warnings: JSON.parse(warnings) as string[],
    credits,
  };
}

export const generationsOf = (database: Database, companyId: string) =>
  database.selectFrom('generations').selectAll().where('company_id', '=', companyId);

export async function findGeneration(
  database: Database,
  companyId: string,
  reference: string,
): Promise<Generation | undefined> {
  const row = await generationsOf(database, companyId).where('reference', '=', reference).executeTakeFirst();
  return row && describeGeneration(row);
}

/** Changes a generation that has not ended. Returns whether there was one. */
export async function updateWorking(
  database: Database,
  { companyId, reference }: Key,
  change: Partial<GenerationsTable>,
): Promise<boolean> {
  const { numUpdatedRows } = await database
    .updateTable('generations')
    .set(change)
    .where('company_id', '=', companyId)
    .where('reference', '=', reference)
    .where('state', '=', 'working')
    .executeTakeFirst();
  return numUpdatedRows > 0;
}

/** Gives the credits back. */
export async function failGeneration(transaction: Database, order: Accepted, error: string): Promise<void> {
  if (await updateWorking(transaction, order, { state: 'failed', error }))
    await refundCredits(transaction, order.companyId, order.reference);
  if (order.fetched) await discardPhoto(transaction, order);
}

/** A new model goes, and one that was to be remade stays as it was. */
export async function discardPhoto(transaction: Database, order: Accepted): Promise<void> {
  const model = await transaction
    .selectFrom('models')
    .select('source')
    .where('id', '=', order.modelId)
    .executeTakeFirst();
  await (model?.source ? takeFromUpload(transaction, order, order.added) : removeModel(transaction, order));
}
