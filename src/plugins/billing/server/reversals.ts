// Credits go back with their money. Each refund and dispute has its own entry, so none counts twice, in any order.
import type Stripe from 'stripe';
import { CREDIT_PLAN } from '../contract/billing';
import { fulfil, isPaid } from './checkout';
import { buyerOf } from './customers';
import { reinstateCredits, takeBackCredits } from './ledger';
import type { Payments } from './stripe';

interface Reversal {
  id: string;
  cents: number;
  reason: 'repaid' | 'disputed';
  /** Whether the money has left the operator at some time. */
  happened: boolean;
  /** The operator has the money after all. */
  undone: boolean;
}

/** Those that were undone come first, so that what they give back can be taken by the others. */
async function reversalsOf(stripe: Stripe, payment_intent: string): Promise<Reversal[]> {
  const found: Reversal[] = [];
  for await (const { id, amount: cents, status } of stripe.refunds.list({ payment_intent }))
    found.push({ id, cents, reason: 'repaid', happened: true, undone: status === 'failed' || status === 'canceled' });
  for await (const { id, amount: cents, status } of stripe.disputes.list({ payment_intent }))
    found.push({ id, cents, reason: 'disputed', happened: status === 'lost', undone: status === 'won' });
  return found.toSorted((a, b) => Number(b.undone) - Number(a.undone));
}

/** Does nothing for a payment that bought no credits here. */
export async function followReversals(payments: Payments, paymentIntent: string): Promise<void> {
  const { stripe, database } = payments;
  const [session] = (await stripe.checkout.sessions.list({ payment_intent: paymentIntent })).data;
  if (session?.metadata?.plinthPlan !== CREDIT_PLAN || !isPaid(session)) return;
  const companyId = await buyerOf(database, session);
  if (!companyId) return;
  // The purchase's own event may come later.
  await fulfil(payments, companyId, session);
  const bought = Number(session.metadata.plinthCredits);
  const reversals = await reversalsOf(stripe, paymentIntent);
  await database.transaction().execute(async (transaction) => {
    for (const { id, cents, reason, happened, undone } of reversals) {
      const credits = Math.ceil((bought * cents) / session.amount_total!);
      const of = { companyId, purchase: session.id, id };
      if (happened) await takeBackCredits(transaction, reason, { ...of, credits });
      if (undone) await reinstateCredits(transaction, reason, of);
    }
  });
}
