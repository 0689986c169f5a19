// A company's customer at Stripe. One that Stripe no longer knows is set aside, and never forgotten: its payments
// can still be refunded, and it is the company's again when the key that knows it comes back.
import type Stripe from 'stripe';
import type { Database } from '../../../server/platform/database/connect';
import { log } from '../../../server/platform/monitoring/log';
import { heirOf } from './ledger';
import { idOf, unlessMissing, type Payments } from './stripe';

/** The company that has, or once had, this customer. The Stripe account may sell other things too. */
export async function companyOf(database: Database, customerId: string | undefined): Promise<string | undefined> {
  if (!customerId) return undefined;
  const row = await database
    .selectFrom('companies')
    .select('id')
    .where('stripe_customer_id', '=', customerId)
    .union(database.selectFrom('former_customers').select('company_id as id').where('id', '=', customerId))
    .executeTakeFirst();
  return row?.id;
}

/** The company that ordered this, or the one that its buyer took their credits to. */
export async function buyerOf(database: Database, session: Stripe.Checkout.Session): Promise<string | undefined> {
  const companyId = await companyOf(database, idOf(session.customer));
  if (companyId || !session.client_reference_id) return companyId;
  return heirOf(database, session.client_reference_id);
}

async function storedCustomer(database: Database, companyId: string): Promise<string | undefined> {
  const company = database.selectFrom('companies').select('stripe_customer_id').where('id', '=', companyId);
  return (await company.executeTakeFirstOrThrow()).stripe_customer_id ?? undefined;
}

/** Of two requests that race, the second changes nothing. Both get the customer that is stored. */
function replaceCustomer(
  database: Database,
  companyId: string,
  from: string | undefined,
  to: string | undefined,
): Promise<string | undefined> {
  return database.transaction().execute(async (transaction) => {
    const { numUpdatedRows } = await transaction
      .updateTable('companies')
      .set({ stripe_customer_id: to ?? null })
      .where('id', '=', companyId)
      .where('stripe_customer_id', from ? '=' : 'is', from ?? null)
      .executeTakeFirst();
    if (numUpdatedRows && from)
      await transaction
        .insertInto('former_customers')
        .values({ id: from, company_id: companyId })
        .onConflict((conflict) => conflict.doNothing())
        .execute();
    return storedCustomer(transaction, companyId);
  });
}

/** The company's customer that Stripe knows under the present key, if there is one. */
export async function currentCustomer({ stripe, database }: Payments, companyId: string): Promise<string | undefined> {
  const exists = async (id: string): Promise<boolean> => {
    const customer = await stripe.customers.retrieve(id).catch(unlessMissing);
    return customer !== undefined && !customer.deleted;
  };
  const stored = await storedCustomer(database, companyId);
  if (stored && (await exists(stored))) return stored;
  if (stored) log.warn({ companyId, customerId: stored }, 'A customer was deleted in Stripe, or is another key’s');
  const former = await database
    .selectFrom('former_customers')
    .select('id')
    .where('company_id', '=', companyId)
    .execute();
  for (const { id } of former) if (await exists(id)) return replaceCustomer(database, companyId, stored, id);
  return replaceCustomer(database, companyId, stored, undefined);
}

/** Created before the first checkout, so that every Stripe event names a known customer. */
export async function createCustomer(
  { stripe, database }: Payments,
  companyId: string,
  email: string,
): Promise<string> {
  const company = database.selectFrom('companies').select('name').where('id', '=', companyId);
  const { name } = await company.executeTakeFirstOrThrow();
  const { id } = await stripe.customers.create({ name, email, metadata: { plinthCompany: companyId } });
  return (await replaceCustomer(database, companyId, undefined, id))!;
}
