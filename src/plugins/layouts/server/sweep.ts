import type { Backend } from '../../../server/platform/backend';

/** Deletes the private layouts of members who have left. Their shared layouts stay with the company. */
export async function dropOrphans({ database }: Backend): Promise<void> {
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
