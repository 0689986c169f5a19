import type { Database } from '../../platform/database/connect';
import { modelsOf } from '../models/records';

/** A company's models that are not deleted, with what is live of each and when it was last published. For joining. */
export function publishingStates(database: Database, companyId: string) {
  return modelsOf(database, companyId).select(({ selectFrom }) =>
    selectFrom('releases as kept')
      .select(({ fn }) => fn.max('kept.created_at').as('latest'))
      .whereRef('kept.model_id', '=', 'models.id')
      .as('released_at'),
  );
}
