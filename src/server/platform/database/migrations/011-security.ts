import type { Kysely } from 'kysely';
import { childOf, key, optional, schemaOf, startingAt } from '../schema';

export async function up(database: Kysely<unknown>): Promise<void> {
  const { table, addColumns, index } = schemaOf(database);

  await table('pool_keys', {
    id: ['text', key],
    pem: ['text'],
    created_at: ['bigint'],
    expires_at: ['bigint', optional],
  });

  await addColumns('companies', { frame_domains: ['text', startingAt('[]')] });
  await addColumns('staged_files', { granted_bytes: ['bigint', startingAt(0)] });
  await index('staged_files', 'company_id');

  await table('export_links', {
    token_hash: ['text', key],
    company_id: ['text', childOf('companies.id')],
    sub: ['text'],
    expires_at: ['bigint'],
  });
  await table('deleted_companies', { id: ['text', key], deleted_at: ['bigint'] });
}
