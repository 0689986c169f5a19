// A push publishes its own changes to a live model, and never a colleague's draft or what was rolled back.
import type { Database } from '../adapters/database/connect';
import type { ModelRow } from '../models/records';

type Revisions = Pick<ModelRow, 'revision' | 'live_revision' | 'pushed_revision'>;

export const hasOthersChanges = ({ revision, live_revision, pushed_revision }: Revisions): boolean =>
  live_revision !== null && revision !== live_revision && revision !== pushed_revision;

/** Call it after a push has saved the model that was `before`. */
export async function notePushSave(database: Database, before: ModelRow): Promise<void> {
  if (before.live_revision === null || hasOthersChanges(before)) return;
  await database
    .updateTable('models')
    .set({ pushed_revision: before.revision + 1 })
    .where('id', '=', before.id)
    .execute();
}
