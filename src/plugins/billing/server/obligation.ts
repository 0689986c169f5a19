import type { Obligation, Stores } from '../../../server/domain/companies/hooks';
import type { Database } from '../../../server/platform/database/connect';
import { HttpError } from '../../../server/platform/errors/http-error';
import { currentCustomer } from './customers';
import { billingMessages } from './messages';
import { withStripe } from './stripe';

async function isSubscribed(database: Database, companyId: string): Promise<boolean> {
  const company = database.selectFrom('companies').select('subscription').where('id', '=', companyId);
  return (await company.executeTakeFirstOrThrow()).subscription !== null;
}

async function stopPayments({ database, settings }: Stores, companyId: string): Promise<void> {
  if (!settings.PLINTH_STRIPE_KEY) {
    if (await isSubscribed(database, companyId)) throw new HttpError(409, billingMessages.stillSubscribed());
    return;
  }
  await withStripe({ database, settings }, async (payments) => {
    const { stripe } = payments;
    const customer = await currentCustomer(payments, companyId);
    if (!customer) return;
    // The Stripe account may sell other things too.
    for (const { id, metadata } of (await stripe.checkout.sessions.list({ customer, status: 'open', limit: 100 })).data)
      if (metadata?.plinthPlan) await stripe.checkout.sessions.expire(id);
    for (const { id, metadata, status } of (await stripe.subscriptions.list({ customer, limit: 100 })).data)
      if (metadata.plinthPlan && status !== 'incomplete_expired') await stripe.subscriptions.cancel(id);
  });
}

/** The card of a deleted company would go on being charged. */
export const subscription: Obligation = { exists: isSubscribed, settle: stopPayments, waiver: 'leave-stripe' };
