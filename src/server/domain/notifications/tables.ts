import type { Scope } from '../../../contracts/access';
import type { Notification } from '../../../contracts/api/notifications';
import type { Json } from '../../platform/database/json';

export type Content = Required<Pick<Notification, 'variant' | 'title'>> &
  Partial<Pick<Notification, 'details' | 'link' | 'actor'>>;

declare module '../../platform/database/tables' {
  interface Tables {
    notifications: {
      id: string;
      company_id: string;
      /** Null for the whole company. */
      sub: string | null;
      scope: Scope;
      model_id: string | null;
      content: Json<Content>;
      created_at: Time;
    };
  }
}
