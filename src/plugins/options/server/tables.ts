import type { Theme } from '../../../contracts/theme';

declare module '../../../server/platform/database/tables' {
  interface Tables {
    /** A row for each field that a company changed, so that concurrent changes to different fields both apply. */
    theme_fields: { company_id: string; name: keyof Theme; value: string };
  }
}
