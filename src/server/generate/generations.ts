// The record of each order, from its charge to its end.
import type { Selectable } from 'kysely';
import type { Generation, Recipe } from '../../contracts/generation';
import {
  describeError,
  describeWarnings,
  serializeMessage,
  type Message,
  type StoredMessage,
} from '../../contracts/message';
import type { Database } from '../adapters/database/connect';
import { refundCredits } from '../billing/ledger';
import { removeModel } from '../models/records';
import { takeFromUpload } from '../models/upload-files';
import type { ModelRef } from '../storage-keys';
import type { UploadedFile } from '../uploads/staging';
import type { GenerationsTable } from './tables';

/** An order that is paid for, and whose photo is stored. */
export interface AcceptedOrder extends ModelRef {
  reference: string;
  by: string;
  name: string;
  productUrl?: string;
  recipe: Recipe;
  publish: boolean;
  /** The turn of the request to publish. */
  turn?: number;
  /** For each size, the ids of the store's variants that it stands for. Nobody watches such an order being made. */
  storeIds?: string[][];
  /** Why it is not published, although that was asked for. */
  notLive?: Message;
  /** The live variants that a sync leaves as they are. None of them may come to stand for another size. */
  staying?: number[];
  photo: UploadedFile;
  /** The photo can be fetched again, so it is discarded after any failure. */
  fetched?: boolean;
  /** The photo, unless the model had it already. */
  added: UploadedFile[];
}

type Key = Pick<AcceptedOrder, 'companyId' | 'reference'>;

export function describeGeneration(row: Selectable<GenerationsTable>): Generation {
  const { reference, model_id: modelId, state, job_id, error, warnings, credits } = row;
  return {
    reference,
    modelId,
    state,
    jobId: job_id ?? undefined,
    ...describeError(error),
    ...describeWarnings(JSON.parse(warnings) as StoredMessage[]),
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

/** Records the cause and refunds the credits. */
export async function failGeneration(transaction: Database, order: AcceptedOrder, cause: Message): Promise<void> {
  if (await updateWorking(transaction, order, { state: 'failed', error: serializeMessage(cause) }))
    await refundCredits(transaction, order.companyId, order.reference);
  if (order.fetched) await discardPhoto(transaction, order);
}

/** Removes a new model. One that was being remade only loses the new photo. */
export async function discardPhoto(transaction: Database, order: AcceptedOrder): Promise<void> {
  const model = await transaction
    .selectFrom('models')
    .select('source')
    .where('id', '=', order.modelId)
    .executeTakeFirst();
  await (model?.source ? takeFromUpload(transaction, order, order.added) : removeModel(transaction, order));
}
