import type { Kysely } from 'kysely';
import { childOf, key, optional, schemaOf, startingAt, unique, type Columns } from '../schema';

export async function up(database: Kysely<unknown>): Promise<void> {
  const { table, addColumns } = schemaOf(database);

  await table('rate_limits', { key: ['text', key], count: ['integer'], expires_at: ['bigint'] });

  await addColumns('companies', {
    max_users: ['integer', optional],
    max_storage_bytes: ['bigint', optional],
    max_models: ['integer', optional],
    subdomain: ['text', optional],
  });
  await database.schema.createIndex('companies_by_subdomain').on('companies').column('subdomain').unique().execute();
  await table(
    'invitations',
    {
      company_id: ['text', childOf('companies.id')],
      email: ['text'],
      name: ['text'],
      role: ['text'],
      token_hash: ['text', unique],
      created_at: ['bigint'],
      expires_at: ['bigint'],
    },
    ['company_id', 'email'],
  );

  await addColumns('pool_users', {
    email_verified: ['integer', startingAt(1)],
    temporary_until: ['bigint', optional],
  });
  // Failures are counted for unknown addresses too, so they need a table of their own.
  for (const column of ['failures', 'locked_until'])
    await database.schema.alterTable('pool_users').dropColumn(column).execute();
  await table('pool_failures', {
    sub: ['text', key],
    failures: ['integer'],
    locked_until: ['bigint'],
    expires_at: ['bigint'],
  });
  const user: Columns = { sub: ['text', childOf('pool_users.sub')] };
  await table('pool_sign_ups', { ...user, caller_hash: ['text'], expires_at: ['bigint'] }, ['sub', 'caller_hash']);
  await table('pool_links', { provider: ['text'], subject: ['text'], ...user }, ['provider', 'subject']);
}
