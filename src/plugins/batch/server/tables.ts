import type { Generated } from 'kysely';
import type { Batch, ResultState } from '../contract';

declare module '../../../server/platform/database/tables' {
  interface ModelsTable {
    /** What the last batch of `plinth push` noted of the rows that it imported. */
    imported: Json | null;
  }

  interface Tables {
    batches: {
      id: string;
      company_id: string;
      name: string;
      /** A `Plan`. */
      plan: Json;
      dry_run: Flag;
      state: Batch['state'];
      /** It has been continued as another batch. */
      continued: Flag;
      ignored: Json;
      created_by: string;
      created_at: Time;
    };
    batch_items: {
      batch_id: string;
      position: number;
      company_id: string;
      model_id: string | null;
      name: string;
      /** An `OwnPlan`. */
      own: Json | null;
      state: ResultState;
      /** Set in the transaction that stores the edits, so that a restart does not make them twice. */
      saved: Generated<Flag>;
      job_id: string | null;
      changes: Generated<Json>;
      outcomes: Generated<Json>;
      /** A list of `Message`. */
      notes: Generated<Json>;
      /** Read it with `parseMessage`. */
      error: string | null;
    };
  }
}
