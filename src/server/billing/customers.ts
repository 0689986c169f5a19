import type { Database } from '../adapters/database/connect';
import type { Payments } from './stripe';

export interface Customer {
  companyId: string;
  customerId: string;
}

export async function findCustomer(
  database: Database,
  by: 'id' | 'stripe_customer_id',
  value: string,
): Promise<Customer | undefined> {
  const row = await database
    .selectFrom('companies')
    .select(['id', 'stripe_customer_id'])
    .where(by, '=', value)
    .executeTakeFirst();
  return row?.stripe_customer_id ? { companyId: row.id, customerId: row.stripe_customer_id } : undefined;
}

/** Created before the first checkout, so that every Stripe event names a known customer. */
export async function ensureCustomer(
  { stripe, database }: Payments,
  companyId: string,
  email: string,
): Promise<Customer> {
  const { name, stripe_customer_id } = await database
    .selectFrom('companies')
    .select(['name', 'stripe_customer_id'])
    .where('id', '=', companyId)
    .executeTakeFirstOrThrow();
  if (stripe_customer_id) return { companyId, customerId: stripe_customer_id };
  const { id } = await stripe.customers.create({ name, email, metadata: { plinthCompany: companyId } });
  // If two first checkouts race, both use the customer that was stored first.
  const stored = await database
    .updateTable('companies')
    .set(({ fn, val }) => ({ stripe_customer_id: fn.coalesce('stripe_customer_id', val(id)) }))
    .where('id', '=', companyId)
    .returning('stripe_customer_id')
    .executeTakeFirstOrThrow();
  return { companyId, customerId: stored.stripe_customer_id! };
}
