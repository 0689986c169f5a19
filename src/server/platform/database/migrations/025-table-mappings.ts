import type { Kysely } from 'kysely';
import { childOf, schemaOf } from '../schema';

export async function up(database: Kysely<unknown>): Promise<void> {
  await schemaOf(database).table(
    'table_mappings',
    { company_id: ['text', childOf('companies.id')], mappings: ['text'] },
    ['company_id'],
  );
}
