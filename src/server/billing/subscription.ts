// A company's plan follows its current subscription at Stripe. An event only triggers a fresh read.
import type Stripe from 'stripe';
import type { Subscription } from '../../contracts/billing';
import type { Plan } from '../../contracts/plans';
import { lockCompany } from '../account/quota';
import type { Backend } from '../backend';
import { logFailure } from '../monitoring/log';
import type { Customer } from './customers';
import { withStripe, type Payments } from './stripe';

/** The one plan that is sold by card. */
export const SOLD_PLAN = 'BUSINESS_MONTHLY' satisfies Plan;

/** The best first. In any other state a subscription is over, or never began. */
const STANDINGS: [Stripe.Subscription.Status, Subscription['standing']][] = [
  ['active', 'active'],
  ['trialing', 'active'],
  ['past_due', 'overdue'],
  ['unpaid', 'suspended'],
  ['paused', 'suspended'],
];

export const parseSubscription = (stored: string | null): Subscription | undefined =>
  stored ? (JSON.parse(stored) as Subscription) : undefined;

export const holdsPlan = (subscription?: Subscription): boolean =>
  subscription !== undefined && subscription.standing !== 'suspended';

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
  { stripe, database }: Payments,
  { companyId, customerId }: Customer,
): Promise<Subscription | undefined> {
  // Reads are numbered before they begin, so that a slow answer cannot replace a later one.
  const { subscription_reads: read } = await database
    .updateTable('companies')
    .set((row) => ({ subscription_reads: row('subscription_reads', '+', 1) }))
    .where('id', '=', companyId)
    .returning('subscription_reads')
    .executeTakeFirstOrThrow();
  const now = await readSubscription(stripe, customerId);
  await database.transaction().execute(async (transaction) => {
    await lockCompany(transaction, companyId);
    const { plan, subscription } = await transaction
      .selectFrom('companies')
      .select(['plan', 'subscription'])
      .where('id', '=', companyId)
      .executeTakeFirstOrThrow();
    await transaction
      .updateTable('companies')
      .set({
        plan: planAfter(plan, parseSubscription(subscription), now),
        subscription: now ? JSON.stringify(now) : null,
        subscription_read: read,
      })
      .where('id', '=', companyId)
      .where('subscription_read', '<', read)
      .execute();
  });
  return now;
}

/** Refreshes subscriptions that are overdue or past their end date, in case a webhook was lost. */
export async function sweepSubscriptions(backend: Backend): Promise<void> {
  if (!backend.settings.PLINTH_STRIPE_KEY) return;
  const rows = await backend.database
    .selectFrom('companies')
    .select(['id', 'stripe_customer_id', 'subscription'])
    .where('subscription', 'is not', null)
    .execute();
  for (const row of rows) {
    const { standing, until } = parseSubscription(row.subscription)!;
    if (standing === 'active' && Date.parse(until) > Date.now()) continue;
    const customer = { companyId: row.id, customerId: row.stripe_customer_id! };
    await withStripe(backend, (payments) => syncSubscription(payments, customer)).catch(
      logFailure('A subscription was not read', { companyId: row.id }),
    );
  }
}
