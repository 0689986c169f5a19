import type { Generated } from 'kysely';
import type { CreditEntry } from '../contract/billing';

declare module '../../../server/platform/database/tables' {
  interface CompaniesTable {
    /** Stands for the key with which the customer and the subscription were last read. */
    stripe_key_hash: Generated<string>;
    /** A `Subscription`, as last read from Stripe. */
    subscription: Json | null;
    /** How many reads of the subscription have begun, and which of them is stored. */
    subscription_reads: Generated<number>;
    subscription_read: Generated<number>;
  }

  interface Tables {
    /** Customers that were deleted in Stripe, or that only another key knows. */
    former_customers: { id: string; company_id: string };
    credit_entries: Omit<CreditEntry, 'time'> & { company_id: string; reference: string; created_at: Time };
  }
}
