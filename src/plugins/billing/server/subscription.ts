// A company's plan follows its current subscription at Stripe. An event only triggers a fresh read.
import type Stripe from 'stripe';
import type { Plan } from '../../../contracts/plans';
import { lockCompany } from '../../../server/domain/companies/quota';
import type { Backend } from '../../../server/platform/backend';
import { fromJson, toJson } from '../../../server/platform/database/json';
import { logFailure } from '../../../server/platform/monitoring/log';
import { contentHash } from '../../../server/platform/storage-keys';
import type { Subscription } from '../contract/billing';
import { currentCustomer } from './customers';
import { holdsPlan, SOLD_PLAN } from './standing';
import { withStripe, type Payments } from './stripe';

/** The best first. In any other state a subscription is over, or never began. */
const STANDINGS: [Stripe.Subscription.Status, Subscription['standing']][] = [
  ['active', 'active'],
  ['trialing', 'active'],
  ['past_due', 'overdue'],
  ['unpaid', 'suspended'],
  ['paused', 'suspended'],
];

async function readSubscription(stripe: Stripe, customer: string): Promise<Subscription | undefined> {
  const { data } = await stripe.subscriptions.list({ customer, limit: 100 });
  const ours = data.filter(({ metadata }) => metadata.plinthPlan === SOLD_PLAN);
  for (const [status, standing] of STANDINGS) {
    const found = ours.find((each) => each.status === status);
    if (!found) continue;
    const until = new Date((found.cancel_at ?? found.items.data[0]!.current_period_end) * 1000).toISOString();
    return { id: found.id, standing, until, ending: found.cancel_at_period_end || found.cancel_at !== null };
  }
  return undefined;
}

/** A subscription upgrades Basic, and its end undoes only that. A plan that the operator set stays. */
function planAfter(plan: Plan, before?: Subscription, now?: Subscription): Plan {
  if (holdsPlan(now)) return plan === 'BASIC' ? SOLD_PLAN : plan;
  return holdsPlan(before) && plan === SOLD_PLAN ? 'BASIC' : plan;
}

export async function syncSubscription(
  payments: Payments,
  companyId: string,
): Promise<{ customerId?: string; subscription?: Subscription }> {
  const { stripe, database, settings } = payments;
  // Reads are numbered before they begin, so that a slow answer cannot replace a later one.
  const { subscription_reads: read } = await database
    .updateTable('companies')
    .set((row) => ({ subscription_reads: row('subscription_reads', '+', 1) }))
    .where('id', '=', companyId)
    .returning('subscription_reads')
    .executeTakeFirstOrThrow();
  const customerId = await currentCustomer(payments, companyId);
  const now = customerId ? await readSubscription(stripe, customerId) : undefined;
  await database.transaction().execute(async (transaction) => {
    await lockCompany(transaction, companyId);
    const row = await transaction
      .selectFrom('companies')
      .select(['plan', 'subscription'])
      .where('id', '=', companyId)
      .executeTakeFirstOrThrow();
    await transaction
      .updateTable('companies')
      .set({
        plan: planAfter(row.plan, fromJson(row, 'subscription'), now),
        subscription: now ? toJson(now) : null,
        paid_plan: holdsPlan(now) ? SOLD_PLAN : null,
        subscription_read: read,
        stripe_key_hash: contentHash(settings.PLINTH_STRIPE_KEY!),
      })
      .where('id', '=', companyId)
      .where('subscription_read', '<', read)
      .execute();
  });
  return { customerId, subscription: now };
}

/** After a change of key it reads every customer. Otherwise only those whose webhook may have been lost. */
export async function sweepSubscriptions(backend: Backend, stopping: AbortSignal): Promise<void> {
  const { database, settings } = backend;
  if (!settings.PLINTH_STRIPE_KEY) return;
  const keyHash = contentHash(settings.PLINTH_STRIPE_KEY);
  const former = database.selectFrom('former_customers').select('company_id');
  const rows = await database
    .selectFrom('companies')
    .select(['id', 'stripe_key_hash', 'subscription'])
    .where((eb) => eb('stripe_customer_id', 'is not', null).or('id', 'in', former))
    .execute();
  for (const row of rows) {
    if (stopping.aborted) return;
    const known = fromJson(row, 'subscription');
    const settled = !known || (known.standing === 'active' && Date.parse(known.until) > Date.now());
    if (settled && row.stripe_key_hash === keyHash) continue;
    await withStripe(backend, (payments) => syncSubscription(payments, row.id)).catch(
      logFailure('A subscription was not read', { companyId: row.id }),
    );
  }
}
