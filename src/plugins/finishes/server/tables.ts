import type { Json, Time } from '../../../server/platform/database/tables';
import type { Finish } from '../contract/finish';

export interface FinishesTable {
  id: string;
  company_id: string;
  finish: Json<Finish>;
  bytes: number;
  created_at: Time;
}

declare module '../../../server/platform/database/tables' {
  interface Tables {
    finishes: FinishesTable;
  }
}
