// A push publishes neither a colleague's draft of a live model, nor a file that was rolled back.
import { setPluginColumns } from '../../../../server/domain/models/queries';
import type { ModelRow } from '../../../../server/domain/models/records';
import type { Database } from '../../../../server/platform/database/connect';

type Row = Pick<
  ModelRow,
  'revision' | 'live_revision' | 'saved_by' | 'pushed_revision' | 'push_waits' | 'published_turn' | 'withdrawn_turn'
>;

const isAhead = ({ revision, live_revision }: Row): boolean => live_revision !== null && revision !== live_revision;
const isRolledBack = ({ published_turn, withdrawn_turn }: Row): boolean =>
  withdrawn_turn > 0 && withdrawn_turn === published_turn;

export const hasOthersChanges = (row: Row, member: string): boolean =>
  isAhead(row) && (row.revision === row.pushed_revision ? row.push_waits === 1 : row.saved_by !== member);

/** The draft is as a push left it, and was not published. */
export const hasPushedChanges = (row: Row): boolean =>
  isAhead(row) && row.revision === row.pushed_revision && !isRolledBack(row);

/** Call it after a push has saved the model that was `before`. A new file takes the place of one that was rolled back. */
export async function notePushSave(
  database: Database,
  before: ModelRow,
  member: string,
  brought: 'file' | 'details',
): Promise<void> {
  const waits = hasOthersChanges(before, member) || (brought === 'details' && isAhead(before) && isRolledBack(before));
  await setPluginColumns(database, before.id, { pushed_revision: before.revision + 1, push_waits: waits ? 1 : 0 });
}
