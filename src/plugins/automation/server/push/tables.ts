import type { Generated } from 'kysely';
import type { Json } from '../../../../server/platform/database/json';
import type { Flag } from '../../../../server/platform/database/tables';

declare module '../../../../server/platform/database/tables' {
  interface Tables {
    /** Which file of which folder a model came from. */
    pushed_models: {
      model_id: string;
      company_id: string;
      collection: string;
      path: string;
      fingerprint: string;
      /** When the files with this fingerprint arrived. */
      pushed_at: Time;
      /** The source that the last changed file became, and the indices of the variants that such files brought. */
      source: string | null;
      new_variants: Generated<Json<number[]>>;
    };
    /** It outlives a model that is deleted for good, so that a push does not make it again. */
    pushed_deleted: { model_id: string; company_id: string; collection: string; path: string; fingerprint: string };
    pushed_folders: { company_id: string; collection: string; origin: string };
  }
}

declare module '../../../../server/domain/models/tables' {
  interface PluginColumns {
    /** The last revision that a push saved. */
    pushed_revision: number | null;
    /** That save was on top of changes that are not the push's to publish. */
    push_waits: Generated<Flag>;
  }
}
