import { randomUUID } from 'node:crypto';
import { sql } from 'kysely';
import type { Database } from '../../platform/database/connect';
import type { Move } from '../companies/hooks';
import { pinRevision, readPinned, unpinRevision } from '../models/pins';
import { releasePin } from './live';

/** Servers remember a release by its id, so one that now names another company gets a new id. */
async function moveRelease(transaction: Database, modelId: string, id: string, { from, to }: Move): Promise<void> {
  const fresh = randomUUID();
  await transaction
    .updateTable('releases')
    .set({ id: fresh, manifest: sql`replace(manifest, ${from}, ${to})` })
    .where('id', '=', id)
    .execute();
  await pinRevision(transaction, releasePin(modelId, fresh), (await readPinned(transaction, releasePin(modelId, id)))!);
  await unpinRevision(transaction, releasePin(modelId, id));
  await transaction
    .updateTable('models')
    .set({ deleted_release_id: fresh })
    .where('id', '=', modelId)
    .where('deleted_release_id', '=', id)
    .execute();
}

/** Gives a model that is not live, and its releases, to another company. Its builds and review links are dropped. */
export async function changeOwner(transaction: Database, modelId: string, move: Move): Promise<void> {
  const releases = await transaction.selectFrom('releases').select('id').where('model_id', '=', modelId).execute();
  for (const { id } of releases) await moveRelease(transaction, modelId, id, move);
  for (const table of ['builds', 'review_links'] as const)
    await transaction.deleteFrom(table).where('model_id', '=', modelId).execute();
  await transaction
    .updateTable('models')
    .set({ company_id: move.to, build_stamp: null, audited_at: 0 })
    .where('id', '=', modelId)
    .execute();
}
