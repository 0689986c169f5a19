import type { Flag, Json, Time } from '../../../server/platform/database/tables';
import type { StoredLayout } from '../contract';

export interface LayoutsTable {
  id: string;
  company_id: string;
  /** Its author. */
  sub: string;
  name: string;
  folded_name: string;
  shared: Flag;
  layout: Json<StoredLayout>;
  created_at: Time;
}

declare module '../../../server/platform/database/tables' {
  interface Tables {
    layouts: LayoutsTable;
  }
}
