import { sql, type Kysely } from 'kysely';
import { childOf, key, schemaOf, startingAt } from '../../../../server/platform/database/schema';

export async function up(database: Kysely<unknown>): Promise<void> {
  const { table, addColumns, index } = schemaOf(database);
  await addColumns('companies', { stripe_key_hash: ['text', startingAt('')] });
  await table('former_customers', { id: ['text', key], company_id: ['text', childOf('companies.id')] });
  await index('former_customers', 'company_id');
  await sql`update companies set paid_plan = 'BUSINESS_MONTHLY'
    where subscription is not null and subscription not like '%"suspended"%'`.execute(database);
}
