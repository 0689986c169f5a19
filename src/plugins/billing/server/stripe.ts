import type Stripe from 'stripe';
import type { Database } from '../../../server/platform/database/connect';
import { HttpError } from '../../../server/platform/errors/http-error';
import { log } from '../../../server/platform/monitoring/log';
import type { Settings } from '../../../server/platform/settings/settings';
import { billingMessages } from './messages';

const TIMEOUT_MS = 15_000;

/** What billing works with, once payments are set up. */
export interface Payments {
  stripe: Stripe;
  database: Database;
  settings: Settings;
}

/** Stripe's error text may name the operator's key or account, so it goes only to the log. */
function explain(error: unknown, stripe: Stripe): unknown {
  if (!(error instanceof stripe.errors.StripeError)) return error;
  log.error({ err: error }, 'A call to Stripe failed');
  const unreachable = error instanceof stripe.errors.StripeConnectionError;
  return new HttpError(502, unreachable ? billingMessages.stripeUnreachable() : billingMessages.stripeRefused());
}

/** Every call to Stripe goes through this. The SDK is large, so only a server that takes payments loads it. */
export async function withStripe<T>(
  { database, settings }: Omit<Payments, 'stripe'>,
  work: (payments: Payments) => Promise<T>,
): Promise<T> {
  if (!settings.PLINTH_STRIPE_KEY) throw new HttpError(503, billingMessages.notSetUp());
  const { hostname, port, protocol } = new URL(settings.PLINTH_STRIPE_URL);
  const { default: Client } = await import('stripe');
  const stripe = new Client(settings.PLINTH_STRIPE_KEY, {
    host: hostname,
    ...(protocol === 'http:' ? { protocol: 'http', port: port || 80 } : { protocol: 'https', port: port || 443 }),
    timeout: TIMEOUT_MS,
    telemetry: false,
  });
  return work({ stripe, database, settings }).catch((error: unknown) => Promise.reject(explain(error, stripe)));
}

/** Stripe gives a related object as its id or, when it was expanded, whole. */
export const idOf = (related: string | { id: string } | null): string | undefined =>
  typeof related === 'string' ? related : related?.id;

/** For the `catch` of a read. What test mode made is missing in live mode, and the other way round. */
export function unlessMissing(error: Stripe.errors.StripeError): undefined {
  if (error.code !== 'resource_missing') throw error;
}
