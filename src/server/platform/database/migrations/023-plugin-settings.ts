import type { Kysely } from 'kysely';
import { childOf, schemaOf, startingAt } from '../schema';

export async function up(database: Kysely<unknown>): Promise<void> {
  const { table, addColumns } = schemaOf(database);
  await table('plugin_settings', { company_id: ['text', childOf('companies.id')], name: ['text'], fields: ['text'] }, [
    'company_id',
    'name',
  ]);
  await addColumns('models', { audited_with: ['text', startingAt('')] });
}
