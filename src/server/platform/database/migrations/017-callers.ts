import { sql, type Kysely } from 'kysely';
import { childOf, optional, schemaOf, startingAt } from '../schema';

export async function up(database: Kysely<unknown>): Promise<void> {
  const { table, addColumns } = schemaOf(database);

  await table(
    'pool_callers',
    { sub: ['text', childOf('pool_users.sub')], caller_hash: ['text'], expires_at: ['bigint'] },
    ['sub', 'caller_hash'],
  );

  // The lock on an app's codes moves to its authenticator's row.
  await addColumns('pool_authenticators', {
    failures: ['integer', startingAt(0)],
    locked_until: ['bigint', startingAt(0)],
  });
  await sql`
    update pool_authenticators set failures = old.failures, locked_until = old.locked_until
    from pool_failures as old where old.sub = 'APP ' || pool_authenticators.sub
  `.execute(database);

  // The counts of wrong passwords do not say whose they were, so they start again.
  await database.schema.dropTable('pool_failures').execute();
  await table(
    'pool_failures',
    { sub: ['text'], source: ['text'], failures: ['integer'], locked_until: ['bigint'], expires_at: ['bigint'] },
    ['sub', 'source'],
  );

  // A code's tries are now counted for each caller. One that was void stays so.
  await sql`update pool_codes set expires_at = 0 where attempts >= 5`.execute(database);
  await database.schema.alterTable('pool_codes').dropColumn('attempts').execute();

  await addColumns('pool_challenges', { sub: ['text', optional] });
}
