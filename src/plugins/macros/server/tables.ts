import type { Json } from '../../../server/platform/database/json';
import type { Macro } from '../contract/macro';

declare module '../../../server/platform/database/tables' {
  interface Tables {
    macros: {
      id: string;
      company_id: string;
      macro: Json<Macro>;
      revision: number;
      created_at: Time;
      updated_at: Time;
    };
  }
}
