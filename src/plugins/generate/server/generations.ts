// The record of each order, from its charge to its end.
import type { Selectable } from 'kysely';
import type { Actor } from '../../../contracts/actor';
import type { Generation, Options } from '../contract/generation';
import { describeError, describeWarnings, serializeMessage, type Message } from '../../../contracts/message';
import { findStoredModel } from '../../../server/domain/models/queries';
import { removeModel } from '../../../server/domain/models/records';
import { takeFromUpload } from '../../../server/domain/models/upload-files';
import type { Backend } from '../../../server/platform/backend';
import type { Database } from '../../../server/platform/database/connect';
import { fromJson } from '../../../server/platform/database/json';
import { REFUND_CREDITS } from '../../billing/server/api';
import type { Unseen } from '../contract/doubts';
import type { StoredRecipe } from './stored-recipe';
import type { GenerationsTable } from './tables';

/** An order that is paid for, and whose photo is stored. */
export interface AcceptedOrder extends StoredRecipe {
  reference: string;
  by: string;
  /** Absent in an order of an earlier release. */
  actor?: Actor;
  name: string;
  productUrl?: string;
  /** The options that the order itself named. */
  asked?: Partial<Options>;
  publish: boolean;
  /** For each size, which of its doubts nobody has looked at: none, those about that size, or all. */
  unseen?: Unseen[];
  /** It publishes only what is live and what it adds. */
  unattended?: boolean;
  /** The turn of the request to publish. */
  turn?: number;
  /** For each size, the ids of the store's variants that it stands for. Nobody watches such an order being made. */
  storeIds?: string[][];
  /** Why it is not published, although that was asked for. */
  notLive?: Message;
  /** The live variants that a sync leaves as they are. None of them may come to stand for another size. */
  staying?: number[];
  /** The variants that are live, which all stay if a doubt holds it back. */
  live?: number[];
  /** The photo can be fetched again, so it is discarded after any failure. */
  fetched?: boolean;
}

type Key = Pick<AcceptedOrder, 'companyId' | 'reference'>;

export function describeGeneration(row: Selectable<GenerationsTable>): Generation {
  const { reference, model_id: modelId, state, job_id, error, credits } = row;
  return {
    reference,
    modelId,
    state,
    jobId: job_id ?? undefined,
    ...describeError(error),
    ...describeWarnings(fromJson(row, 'warnings')),
    published: row.published === null ? undefined : Boolean(row.published),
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

export async function anyWorking(database: Database, companyId: string): Promise<boolean> {
  return (await generationsOf(database, companyId).where('state', '=', 'working').executeTakeFirst()) !== undefined;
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
export async function failGeneration(
  { features }: Backend,
  transaction: Database,
  order: AcceptedOrder,
  cause: Message,
): Promise<void> {
  if (await updateWorking(transaction, order, { state: 'failed', error: serializeMessage(cause) }))
    await features.get(REFUND_CREDITS)(transaction, order.companyId, order.reference);
  if (order.fetched) await discardPhoto(transaction, order);
}

/** Removes a new model. One that was being remade only loses the new photos. */
export async function discardPhoto(transaction: Database, order: AcceptedOrder): Promise<void> {
  const model = await findStoredModel(transaction, order);
  await (model?.source ? takeFromUpload(transaction, order, order.added) : removeModel(transaction, order));
}
