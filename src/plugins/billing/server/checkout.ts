// Stripe's hosted pages, and granting what was paid for on them.
import type Stripe from 'stripe';
import { HttpError } from '../../../server/platform/errors/http-error';
import { centsFor, CREDIT_PLAN, MAX_DOLLARS, MIN_DOLLARS, type Subscription } from '../contract/billing';
import { postCredits } from './ledger';
import { billingMessages } from './messages';
import { SOLD_PLAN } from './standing';
import type { Payments } from './stripe';
import { syncSubscription } from './subscription';

export interface Buyer {
  companyId: string;
  customerId: string;
  /** Where Stripe sends the browser back to. */
  origin: string;
}

async function checkoutPage(
  stripe: Stripe,
  { companyId, customerId, origin }: Buyer,
  plan: string,
  order: Stripe.Checkout.SessionCreateParams,
): Promise<string> {
  const { url } = await stripe.checkout.sessions.create({
    ...order,
    customer: customerId,
    client_reference_id: companyId,
    // Some accounts have it on by default, and then refuse a price that has no tax code.
    managed_payments: { enabled: false },
    metadata: { ...order.metadata, plinthPlan: plan },
    success_url: `${origin}/billingStatus?plan=${plan}&session_id={CHECKOUT_SESSION_ID}`,
    cancel_url: origin + (plan === CREDIT_PLAN ? '/creditBalance' : '/billing'),
  });
  return url!;
}

export function creditsPage({ stripe, settings }: Payments, buyer: Buyer, dollars: number): Promise<string> {
  const credits = Math.round(dollars * settings.PLINTH_CREDITS_PER_DOLLAR);
  const cents = centsFor(credits, settings.PLINTH_CREDITS_PER_DOLLAR);
  if (cents / 100 < MIN_DOLLARS || cents / 100 > MAX_DOLLARS)
    throw new HttpError(
      400,
      billingMessages.purchaseOutOfRange({ min: MIN_DOLLARS.toFixed(2), max: MAX_DOLLARS.toFixed(2) }),
    );
  const product_data = { name: `${credits.toLocaleString('en')} Plinth credits` };
  return checkoutPage(stripe, buyer, CREDIT_PLAN, {
    mode: 'payment',
    line_items: [{ quantity: 1, price_data: { currency: 'usd', unit_amount: cents, product_data } }],
    // Kept with the order, because the price of a credit may change before it is paid.
    metadata: { plinthCredits: credits },
  });
}

export async function subscribePage(payments: Payments, buyer: Buyer): Promise<string> {
  const { stripe, settings } = payments;
  // A checkout left open in another tab could be paid too, and the company would pay twice each month.
  const open = await stripe.checkout.sessions.list({ customer: buyer.customerId, status: 'open', limit: 100 });
  for (const { id, metadata } of open.data)
    if (metadata?.plinthPlan === SOLD_PLAN) await stripe.checkout.sessions.expire(id);
  if ((await syncSubscription(payments, buyer.companyId)).subscription)
    throw new HttpError(409, billingMessages.alreadySubscribed());
  const price_data = {
    currency: 'usd',
    unit_amount: settings.PLINTH_BUSINESS_DOLLARS * 100,
    recurring: { interval: 'month' },
    product_data: { name: 'Plinth Business' },
  } as const;
  return checkoutPage(stripe, buyer, SOLD_PLAN, {
    mode: 'subscription',
    line_items: [{ quantity: 1, price_data }],
    subscription_data: { metadata: { plinthPlan: SOLD_PLAN } },
  });
}

export async function portalPage(
  { stripe }: Payments,
  { customerId, origin }: Buyer,
  flow_data?: Stripe.BillingPortal.SessionCreateParams.FlowData,
): Promise<string> {
  const return_url = `${origin}/billing`;
  return (await stripe.billingPortal.sessions.create({ customer: customerId, return_url, flow_data })).url;
}

export async function cancelPage(payments: Payments, buyer: Buyer, subscription?: Subscription): Promise<string> {
  if (!subscription) throw new HttpError(409, billingMessages.noSubscription());
  // Stripe refuses to cancel what is set to end already.
  if (subscription.ending) return portalPage(payments, buyer);
  return portalPage(payments, buyer, {
    type: 'subscription_cancel',
    subscription_cancel: { subscription: subscription.id },
  });
}

export const isPaid = ({ status, payment_status }: Stripe.Checkout.Session): boolean =>
  status === 'complete' && payment_status !== 'unpaid';

/** Safe to repeat, from the webhook and from the returning browser, in any order or at once. */
export async function fulfil(payments: Payments, companyId: string, session: Stripe.Checkout.Session): Promise<void> {
  const { plinthPlan, plinthCredits } = session.metadata ?? {};
  if (plinthPlan === SOLD_PLAN) await syncSubscription(payments, companyId);
  if (plinthPlan !== CREDIT_PLAN || !isPaid(session)) return;
  const purchase = { companyId, reference: session.id, credits: Number(plinthCredits) };
  await payments.database.transaction().execute((transaction) => postCredits(transaction, 'purchase', purchase));
}
