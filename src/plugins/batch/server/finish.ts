import { notify } from '../../../server/domain/notifications/notify';
import type { Database } from '../../../server/platform/database/connect';
import { fromJson } from '../../../server/platform/database/json';
import { batchMessages } from './messages';
import { describeBatch, itemsOf } from './records';

/** Ends a batch, and tells whoever started it. They are not told of a dry run, or of a batch that was cancelled. */
export async function finishBatch(transaction: Database, id: string): Promise<void> {
  const cancelled = await itemsOf(transaction, id).where('state', '=', 'cancelled').limit(1).executeTakeFirst();
  const row = await transaction
    .updateTable('batches')
    .set({ state: cancelled ? 'cancelled' : 'done' })
    .where('id', '=', id)
    .where('state', 'in', ['running', 'cancelling'])
    .returningAll()
    .executeTakeFirst();
  if (!row || row.dry_run || cancelled) return;
  const { done, unchanged, failed } = (await describeBatch(transaction, row)).counts;
  await notify(transaction, {
    companyId: row.company_id,
    to: row.created_by,
    variant: failed ? 'error' : 'success',
    title: batchMessages.endedTitle({ name: row.name }),
    details: [batchMessages.tally({ done, unchanged, failed })],
    link: { command: 'batch.showResults', args: { batch: id } },
    actor: fromJson(row, 'actor'),
  });
}
