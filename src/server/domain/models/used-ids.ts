// An embed or a link names a model, or a review, by its id alone. So no id is used twice, even after its company is gone.
import type { Database } from '../../platform/database/connect';
import { contentHash } from '../../platform/storage-keys';

declare module '../../platform/database/tables' {
  interface Tables {
    /** Hashed, so that nothing of a deleted company is left. */
    used_ids: { hash: string };
  }
}

/** False if the id has been used before. */
export async function claimId(transaction: Database, id: string): Promise<boolean> {
  const claimed = await transaction
    .insertInto('used_ids')
    .values({ hash: contentHash(id) })
    .onConflict((conflict) => conflict.doNothing())
    .returning('hash')
    .executeTakeFirst();
  return claimed !== undefined;
}

export async function freeId(transaction: Database, id: string): Promise<void> {
  await transaction.deleteFrom('used_ids').where('hash', '=', contentHash(id)).execute();
}
