import { token } from '../../../core';
import type { ModelRow } from '../../../server/domain/models/records';
import type { Database } from '../../../server/platform/database/connect';

/** For a batch that `plinth push` started. */
export interface Pushes {
  /** Whether the draft of a live model has changes that are not the push's to publish. */
  hasOthersChanges(row: ModelRow, member: string): boolean;
  /** Call it after a push has saved the model that was `before`. */
  notePushSave(database: Database, before: ModelRow, member: string, brought: 'details'): Promise<void>;
}

export const PUSHES = token<Pushes>('pushes');
