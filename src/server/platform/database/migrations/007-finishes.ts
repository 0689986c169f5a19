import type { Kysely } from 'kysely';
import { childOf, key, schemaOf } from '../schema';

export async function up(database: Kysely<unknown>): Promise<void> {
  const { table, index } = schemaOf(database);
  await table('finishes', {
    id: ['text', key],
    company_id: ['text', childOf('companies.id')],
    finish: ['text'],
    bytes: ['bigint'],
    created_at: ['bigint'],
  });
  await index('finishes', 'company_id', 'created_at');
}
