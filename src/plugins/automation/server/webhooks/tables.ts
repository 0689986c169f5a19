import type { Generated } from 'kysely';
import type { Json } from '../../../../server/platform/database/json';
import type { Delivery, WebhookEvent } from '../../contract/webhooks';
import type { EventData } from './deliveries';

declare module '../../../../server/platform/database/tables' {
  interface Tables {
    webhooks: {
      id: string;
      company_id: string;
      url: string;
      events: Json<WebhookEvent[]>;
      sealed_secret: string;
      /** When its address answered 410, which switches it off. */
      gone_at: Time | null;
      /** Its address asked for no requests before this. */
      quiet_until: Generated<Time>;
      created_at: Time;
    };
    webhook_deliveries: {
      id: string;
      company_id: string;
      webhook_id: string;
      type: string;
      data: Json<EventData>;
      state: Delivery['state'];
      attempts: number;
      status: number | null;
      /** Read it with `parseMessage`. */
      error: string | null;
      next_at: Time | null;
      created_at: Time;
    };
  }
}
