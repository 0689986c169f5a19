import type Stripe from 'stripe';
import type { Backend } from '../../../server/platform/backend';
import { keptSecret } from '../../../server/platform/database/secrets';
import { fulfil } from './checkout';
import { buyerOf, companyOf } from './customers';
import { followReversals } from './reversals';
import { idOf, withStripe, type Payments } from './stripe';
import { syncSubscription } from './subscription';

type Subject =
  Stripe.Checkout.Session | Stripe.Subscription | Stripe.Customer | Stripe.Charge | Stripe.Refund | Stripe.Dispute;

/** Neither the buyer's return nor a subscription's date would show these. */
const UNSEEN_EVENTS = ['charge.refunded', 'refund.failed', 'charge.dispute.closed', 'customer.deleted'];
/** The row of `secrets` with the time, in seconds, up to which they were read. */
const READ_UNTIL = 'stripe-events-read';
/** For clocks that differ, and events that are listed late. */
const OVERLAP_SECONDS = 600;

/** An event may be stale when it arrives, so only its ids are used. */
export async function handleEvent(payments: Payments, { data }: Stripe.Event): Promise<void> {
  const subject = data.object as Subject;
  if (subject.object === 'charge' || subject.object === 'refund' || subject.object === 'dispute') {
    const paymentIntent = idOf(subject.payment_intent);
    if (paymentIntent) await followReversals(payments, paymentIntent);
    return;
  }
  if (subject.object === 'checkout.session') {
    const buyer = await buyerOf(payments.database, subject);
    if (buyer) await fulfil(payments, buyer, await payments.stripe.checkout.sessions.retrieve(subject.id));
    return;
  }
  if (subject.object !== 'subscription' && subject.object !== 'customer') return;
  const customerId = subject.object === 'customer' ? subject.id : idOf(subject.customer);
  const companyId = await companyOf(payments.database, customerId);
  if (companyId) await syncSubscription(payments, companyId);
}

/** Makes up for a webhook that was lost, or whose endpoint does not ask for these events. */
export async function sweepEvents(backend: Backend): Promise<void> {
  const { database, settings } = backend;
  if (!settings.PLINTH_STRIPE_KEY) return;
  const now = String(Math.floor(Date.now() / 1000));
  const gte = Number(await keptSecret(database, READ_UNTIL, () => now)) - OVERLAP_SECONDS;
  const buyers = database
    .selectFrom('companies')
    .select('id')
    .where('stripe_customer_id', 'is not', null)
    .union(database.selectFrom('former_customers').select('id'))
    .union(database.selectFrom('credit_entries').select('reference as id').where('reason', '=', 'moved'));
  if (await buyers.limit(1).executeTakeFirst())
    await withStripe(backend, async (payments) => {
      for await (const event of payments.stripe.events.list({ types: UNSEEN_EVENTS, created: { gte }, limit: 100 }))
        await handleEvent(payments, event);
    });
  await database.updateTable('secrets').set({ value: now }).where('name', '=', READ_UNTIL).execute();
}
