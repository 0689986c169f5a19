import type { Generated } from 'kysely';
import type { Language } from '../../../contracts/language';
import type { Json } from '../../../server/platform/database/json';
import type { Quantities } from '../contract/quote';

export interface StoredQuote {
  quantities: Quantities;
  name: string;
  email: string;
  organization: string;
  phone?: string;
  language: Language;
}

declare module '../../../server/platform/database/tables' {
  interface Tables {
    quotes: {
      id: string;
      /** Null for a visitor's. */
      company_id: string | null;
      request: Json<StoredQuote>;
      operator_mailed: Generated<Flag>;
      sender_mailed: Generated<Flag>;
      created_at: Time;
    };
  }
}
