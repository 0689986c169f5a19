import { token } from '../../../core';
import type { ModelRow } from '../../../server/domain/models/records';
import type { Database } from '../../../server/platform/database/connect';

/** What `plinth push` has brought, for the batches that it starts. */
export interface Pushes {
  /** The path of the file that each model came from, by the model's id. */
  pushedPaths(database: Database, companyId: string, collection?: string): Promise<Map<string, string>>;
  /** Whether the draft of a live model has changes that are not the push's to publish. */
  hasOthersChanges(row: ModelRow, member: string): boolean;
  /** Call it after a push has saved the model that was `before`. */
  notePushSave(database: Database, before: ModelRow, member: string, brought: 'details'): Promise<void>;
}

export const PUSHES = token<Pushes>('pushes');
