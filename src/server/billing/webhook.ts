import type { FastifyInstance } from 'fastify';
import type Stripe from 'stripe';
import type { Backend } from '../backend';
import { HttpError } from '../http/errors';
import { fulfil } from './checkout';
import { findCustomer } from './customers';
import { billingMessages } from './messages';
import { idOf, withStripe, type Payments } from './stripe';
import { syncSubscription } from './subscription';

function verified({ stripe, settings }: Payments, body: unknown, signature: unknown): Stripe.Event {
  try {
    return stripe.webhooks.constructEvent(body as Buffer, signature as string, settings.PLINTH_STRIPE_WEBHOOK_SECRET!);
  } catch {
    throw new HttpError(400, billingMessages.badSignature());
  }
}

/** An event may be stale when it arrives, so only its ids are used. A failure makes Stripe send it again. */
async function handle(payments: Payments, { data }: Stripe.Event): Promise<void> {
  const subject = data.object as Partial<Stripe.Checkout.Session | Stripe.Subscription>;
  const customerId = idOf(subject.customer ?? null);
  // The Stripe account may sell other things too.
  const customer = customerId && (await findCustomer(payments.database, 'stripe_customer_id', customerId));
  if (!customer) return;
  if (subject.object === 'subscription') await syncSubscription(payments, customer);
  if (subject.object === 'checkout.session')
    await fulfil(payments, customer, await payments.stripe.checkout.sessions.retrieve(subject.id!));
}

export async function webhookRoute(app: FastifyInstance, backend: Backend): Promise<void> {
  await app.register(async (scope) => {
    // The signature is over the exact bytes.
    scope.removeAllContentTypeParsers();
    scope.addContentTypeParser('*', { parseAs: 'buffer' }, (_request, body, done) => done(null, body));
    scope.post('/api/billing/webhook', ({ body, headers }) =>
      withStripe(backend, async (payments) => {
        await handle(payments, verified(payments, body, headers['stripe-signature']));
        return { received: true };
      }),
    );
  });
}
