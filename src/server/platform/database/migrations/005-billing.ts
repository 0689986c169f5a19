import { sql, type Kysely } from 'kysely';
import { childOf, key, optional, schemaOf, startingAt, type Columns } from '../schema';

export async function up(database: Kysely<unknown>): Promise<void> {
  const { table, addColumns, index } = schemaOf(database);
  const ofCompany: Columns = { company_id: ['text', childOf('companies.id')] };

  await addColumns('companies', {
    stripe_customer_id: ['text', optional],
    subscription: ['text', optional],
    subscription_reads: ['integer', startingAt(0)],
    subscription_read: ['integer', startingAt(0)],
  });
  await index('companies', 'stripe_customer_id');

  await table(
    'credit_entries',
    {
      ...ofCompany,
      position: ['integer'],
      reason: ['text'],
      reference: ['text'],
      amount: ['bigint'],
      balance: ['bigint'],
      note: ['text'],
      created_at: ['bigint'],
    },
    ['company_id', 'position'],
  );
  await database.schema
    .createIndex('credit_entries_once')
    .unique()
    .on('credit_entries')
    .columns(['company_id', 'reason', 'reference'])
    .execute();
  // Companies from before there were credits get the default welcome.
  await sql`insert into credit_entries select id, 1, 'welcome', '', 250, 250, '', created_at from companies`.execute(
    database,
  );

  await table('quotes', {
    id: ['text', key],
    company_id: ['text', optional],
    request: ['text'],
    operator_mailed: ['integer', startingAt(0)],
    sender_mailed: ['integer', startingAt(0)],
    created_at: ['bigint'],
  });
}
