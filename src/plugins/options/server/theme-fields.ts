import type { Theme } from '../../../contracts/theme';
import type { Database } from '../../../server/platform/database/connect';

export async function changedFields(database: Database, companyId: string): Promise<Partial<Theme>> {
  const rows = await database.selectFrom('theme_fields').selectAll().where('company_id', '=', companyId).execute();
  return Object.fromEntries(rows.map(({ name, value }) => [name, value]));
}

export async function changeTheme(database: Database, companyId: string, change: Partial<Theme>): Promise<void> {
  const rows = Object.entries(change).map(([name, value]) => ({
    company_id: companyId,
    name: name as keyof Theme,
    value,
  }));
  if (!rows.length) return;
  await database
    .insertInto('theme_fields')
    .values(rows)
    .onConflict((conflict) =>
      conflict.columns(['company_id', 'name']).doUpdateSet(({ ref }) => ({ value: ref('excluded.value') })),
    )
    .execute();
}
