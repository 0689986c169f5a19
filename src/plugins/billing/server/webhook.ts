import type { FastifyInstance } from 'fastify';
import type Stripe from 'stripe';
import type { Backend } from '../../../server/platform/backend';
import { HttpError } from '../../../server/platform/errors/http-error';
import { handleEvent } from './events';
import { billingMessages } from './messages';
import { withStripe, type Payments } from './stripe';

function verified({ stripe, settings }: Payments, body: unknown, signature: unknown): Stripe.Event {
  try {
    return stripe.webhooks.constructEvent(body as Buffer, signature as string, settings.PLINTH_STRIPE_WEBHOOK_SECRET!);
  } catch {
    throw new HttpError(400, billingMessages.badSignature());
  }
}

/** A failure makes Stripe send the event again. */
export async function webhookRoute(app: FastifyInstance, backend: Backend): Promise<void> {
  await app.register(async (scope) => {
    // The signature is over the exact bytes.
    scope.removeAllContentTypeParsers();
    scope.addContentTypeParser('*', { parseAs: 'buffer' }, (_request, body, done) => done(null, body));
    scope.post('/api/billing/webhook', ({ body, headers }) =>
      withStripe(backend, async (payments) => {
        await handleEvent(payments, verified(payments, body, headers['stripe-signature']));
        return { received: true };
      }),
    );
  });
}
