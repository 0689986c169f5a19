import type { Backend } from '../../../server/platform/backend';
import { defineFeature } from '../../../server/platform/feature';
import { layoutRoutes } from './routes';

/** Deletes the private layouts of members who have left. Their shared layouts stay with the company. */
async function dropOrphans({ database }: Backend): Promise<void> {
  await database
    .deleteFrom('layouts')
    .where('shared', '=', 0)
    .where(({ not, exists, selectFrom }) =>
      not(
        exists(
          selectFrom('members')
            .select('members.sub')
            .whereRef('members.sub', '=', 'layouts.sub')
            .whereRef('members.company_id', '=', 'layouts.company_id'),
        ),
      ),
    )
    .execute();
}

export default defineFeature({ endpoints: [layoutRoutes], sweeps: [dropOrphans] });
