import type { KeyScope } from '../../../../contracts/access';
import type { Json } from '../../../../server/platform/database/json';

declare module '../../../../server/platform/database/tables' {
  interface Tables {
    /** A key is deleted with the member who made it. */
    api_keys: {
      id: string;
      company_id: string;
      name: string;
      key_hash: string;
      hint: string;
      scopes: Json<KeyScope[]>;
      created_by: string;
      created_at: Time;
      expires_at: Time | null;
      used_at: Time | null;
    };
  }
}
