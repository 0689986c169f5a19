/** Events are kept only as counts: of one label of a series, in one span of time. */
export interface EventCount {
  company_id: string;
  /** `source`, `site` or `model`; or a model's id, whose labels are `VARIANT/DEVICE`. */
  series: string;
  /** The span's length, and its start since 1970, both in quarter hours. */
  span: number;
  start: number;
  label: string;
  views: number;
  ar_views: number;
  collections: number;
}

declare module '../../../server/platform/database/tables' {
  interface Tables {
    event_counts: EventCount;
  }
}
