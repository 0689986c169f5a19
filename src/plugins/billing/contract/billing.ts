import { z } from 'zod';
import { KINDS } from '../../generate/contract/generation';
import { planSchema, quotaSchema } from '../../../contracts/plans';

/** Names a purchase of credits. It never becomes a company's plan. */
export const CREDIT_PLAN = 'PLINTH_CREDIT';

/** What Stripe can charge at once. */
export const MIN_DOLLARS = 0.5;
export const MAX_DOLLARS = 999_999.99;

/** A part of a cent is rounded up. */
export const centsFor = (credits: number, creditsPerDollar: number): number =>
  Math.ceil((credits * 100) / creditsPerDollar);

export const subscriptionSchema = z.object({
  id: z.string(),
  /** `overdue` keeps the plan while Stripe tries the card again. `suspended` has lost it until it is paid. */
  standing: z.enum(['active', 'overdue', 'suspended']),
  /** When it renews or, if it is `ending`, ends. */
  until: z.iso.datetime(),
  ending: z.boolean(),
});
export type Subscription = z.infer<typeof subscriptionSchema>;

export const billingSchema = z.object({
  /** Whether the operator has set up Stripe. */
  payments: z.boolean(),
  plan: planSchema,
  /** The limits that hold for this company, which its operator may have changed. */
  quota: quotaSchema,
  stripeCustomerId: z.string().optional(),
  subscription: subscriptionSchema.optional(),
  /** Below zero when credits were spent whose payment then went back. */
  credits: z.number(),
  prices: z.object({
    businessDollars: z.number(),
    creditsPerDollar: z.number(),
    /** The highest of `products`. */
    generationCredits: z.number(),
    /** The credits for each kind of product that this server makes. */
    products: z.partialRecord(z.enum(KINDS), z.number()),
  }),
  /** Whom to ask for a yearly or an Enterprise plan. */
  contactEmail: z.string(),
});
export type Billing = z.infer<typeof billingSchema>;

export const creditEntrySchema = z.object({
  /** Counts a company's entries from 1. */
  position: z.number(),
  /** `refund` is for a failed generation. `repaid` and `disputed` follow a payment back, and `reinstated` undoes them. */
  reason: z.enum(['welcome', 'purchase', 'operator', 'spend', 'refund', 'repaid', 'disputed', 'reinstated', 'moved']),
  amount: z.number(),
  /** After this entry. */
  balance: z.number(),
  note: z.string(),
  time: z.iso.datetime(),
});
export type CreditEntry = z.infer<typeof creditEntrySchema>;
