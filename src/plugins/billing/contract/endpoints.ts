import { z } from 'zod';
import { accountFieldMessages } from '../../../contracts/account/messages';
import { defineEndpoint, idSchema } from '../../../contracts/api/endpoint';
import { explain } from '../../../contracts/issues';
import { validationMessages } from '../../../contracts/messages';
import { PLAN_NAMES } from '../../../contracts/plans';
import { line } from '../../../contracts/text';
import { billingSchema, CREDIT_PLAN, creditEntrySchema, MAX_DOLLARS, MIN_DOLLARS } from './billing';

const params = z.object({ companyId: idSchema });
const stripePage = z.object({ url: z.string() });
const stripeId = z.string().regex(/^\w{1,255}$/, explain(accountFieldMessages.stripeId));

/** The plan and its limits, the subscription, the credit balance and the prices. */
export const getBilling = defineEndpoint({
  method: 'GET',
  path: '/billing/:companyId',
  access: 'companyR',
  params,
  response: billingSchema,
});

/** Asks Stripe for the subscription now, without waiting for its webhook. */
export const refreshBilling = defineEndpoint({
  method: 'POST',
  path: '/billing/refresh',
  access: 'companyW',
  body: params,
  response: billingSchema,
});

/** The credit ledger, newest first. `next` is the `before` of the following page. */
export const getCredits = defineEndpoint({
  method: 'GET',
  path: '/credits/:companyId',
  access: 'companyR',
  params,
  query: z.object({ before: z.coerce.number<number>().pipe(z.int32().min(1)).optional() }),
  response: z.object({ credits: z.number(), entries: z.array(creditEntrySchema), next: z.number().optional() }),
});

/**
 * Gives the address of Stripe's page for subscribing to `BUSINESS_MONTHLY`, for cancelling down to `BASIC`, or for
 * buying `quantity` dollars of `PLINTH_CREDIT`. It answers 503 when payments are not set up.
 */
export const startCheckout = defineEndpoint({
  method: 'POST',
  path: '/checkout',
  access: 'companyW',
  body: z
    .object({
      plan: z.enum([CREDIT_PLAN, ...PLAN_NAMES]),
      companyId: idSchema.optional(),
      client_reference_id: idSchema.optional(),
      email: z.email().max(320).optional(),
      customer_email: z.email().max(320).optional(),
      mode: z.enum(['payment', 'subscription']).optional(),
      quantity: z.number().min(MIN_DOLLARS).max(MAX_DOLLARS).optional(),
    })
    .refine(({ plan, quantity }) => plan !== CREDIT_PLAN || quantity, {
      path: ['quantity'],
      ...explain(validationMessages.required),
    })
    .refine(({ plan, mode }) => !mode || (mode === 'payment') === (plan === CREDIT_PLAN), {
      path: ['mode'],
      ...explain(accountFieldMessages.checkoutMode),
    }),
  response: stripePage,
});

/** Gives the address of Stripe's page for cards, invoices and cancelling. */
export const openBillingPortal = defineEndpoint({
  method: 'POST',
  path: '/billing/portal/:customerId',
  access: 'companyW',
  params: z.object({ customerId: stripeId }),
  body: params.extend({ stripeCustomerId: stripeId.optional() }),
  response: stripePage,
});

/** Asks Stripe how a checkout ended, and grants what was paid for unless that is done already. */
export const confirmPayment = defineEndpoint({
  method: 'POST',
  path: '/billing/status',
  access: 'companyW',
  // The caller's `plan` is not believed: Stripe's own record says what was bought.
  body: params.extend({ sessionId: stripeId, plan: line(50).optional() }),
  response: z.object({
    status: z.enum(['paid', 'unpaid']),
    plan: z.string(),
    stripeCustomerId: z.string(),
    /** All the credits that it bought were taken back. */
    reversed: z.literal(true).optional(),
  }),
});
