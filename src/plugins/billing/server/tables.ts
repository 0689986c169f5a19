import type { Generated } from 'kysely';
import type { Json } from '../../../server/platform/database/json';
import type { CreditEntry, Subscription } from '../contract/billing';

declare module '../../../server/platform/database/tables' {
  interface Tables {
    /** Customers that were deleted in Stripe, or that only another key knows. */
    former_customers: { id: string; company_id: string };
    credit_entries: Omit<CreditEntry, 'time'> & { company_id: string; reference: string; created_at: Time };
  }
}

declare module '../../../server/domain/companies/tables' {
  interface CompaniesTable {
    /** Stands for the key with which the customer and the subscription were last read. */
    stripe_key_hash: Generated<string>;
    /** As last read from Stripe. */
    subscription: Json<Subscription> | null;
    /** How many reads of the subscription have begun, and which of them is stored. */
    subscription_reads: Generated<number>;
    subscription_read: Generated<number>;
  }
}
