// Requests to change what is live may wait in a queue or a batch. Each takes a turn when it is made, and the last wins.
import type { Database } from '../../platform/database/connect';
import { cancelJobs } from '../models/model-jobs';
import type { ModelRow } from '../models/records';
import { publishMessages } from './messages';

/** Also locks the company's row until the transaction ends. */
export async function takeTurn(transaction: Database, companyId: string): Promise<number> {
  const { turn } = await transaction
    .updateTable('companies')
    .set((eb) => ({ turn: eb('turn', '+', 1) }))
    .where('id', '=', companyId)
    .returning('turn')
    .executeTakeFirstOrThrow();
  return turn;
}

type Turns = Pick<ModelRow, 'published_turn' | 'withdrawn_turn'>;

/** Someone took it down, and nobody has asked to publish it since. */
export const isWithdrawn = (model: Turns): boolean => model.withdrawn_turn > model.published_turn;

export async function noteTurn(
  transaction: Database,
  modelId: string,
  column: keyof Turns,
  turn: number,
): Promise<void> {
  await transaction
    .updateTable('models')
    .set({ [column]: turn })
    .where('id', '=', modelId)
    .where(column, '<', turn)
    .execute();
}

/** Ends the publishes that were asked for before an unpublish or a roll back. One that failed can no longer be retried. */
export async function cancelPublishes(transaction: Database, modelId: string): Promise<void> {
  await cancelJobs(transaction, modelId, 'publish', publishMessages.superseded());
}
