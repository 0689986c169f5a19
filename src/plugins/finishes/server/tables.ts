import type { Json, Time } from '../../../server/platform/database/tables';

export interface FinishesTable {
  id: string;
  company_id: string;
  finish: Json;
  bytes: number;
  created_at: Time;
}

declare module '../../../server/platform/database/tables' {
  interface Tables {
    finishes: FinishesTable;
  }
}
