import type { Generated } from 'kysely';
import type { Actor } from '../../../contracts/actor';
import type { Message } from '../../../contracts/message';
import type { Json } from '../../../server/platform/database/json';
import type { Batch, Change, Outcome, ResultState } from '../contract';
import type { Imported } from './catalogue/entries';
import type { OwnPlan, Plan } from './plan';

declare module '../../../server/platform/database/tables' {
  interface Tables {
    batches: {
      id: string;
      company_id: string;
      name: string;
      plan: Json<Plan>;
      dry_run: Flag;
      state: Batch['state'];
      /** It has been continued as another batch. */
      continued: Flag;
      ignored: Json<string[]>;
      created_by: string;
      /** Null in a batch of an earlier release. */
      actor: Json<Actor> | null;
      created_at: Time;
    };
    batch_items: {
      batch_id: string;
      position: number;
      company_id: string;
      model_id: string | null;
      name: string;
      own: Json<OwnPlan> | null;
      state: ResultState;
      /** Set in the transaction that stores the edits, so that a restart does not make them twice. */
      saved: Generated<Flag>;
      job_id: string | null;
      changes: Generated<Json<Change[]>>;
      outcomes: Generated<Json<Outcome[]>>;
      notes: Generated<Json<Message[]>>;
      /** Read it with `parseMessage`. */
      error: string | null;
    };
  }
}

declare module '../../../server/domain/models/tables' {
  interface PluginColumns {
    /** What the last batch of `plinth push` noted of the rows that it imported. */
    imported: Json<Imported> | null;
  }
}
