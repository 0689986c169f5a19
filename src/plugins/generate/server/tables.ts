import type { Generation } from '../contract/generation';
import type { StoredMessage } from '../../../contracts/message';
import type { Json, Time } from '../../../server/platform/database/tables';

/** It outlives a model that failed, so that the cause can be shown and the reference is never charged again. */
export interface GenerationsTable {
  company_id: string;
  reference: string;
  model_id: string;
  state: Generation['state'];
  job_id: string | null;
  /** The provider's id for its task. Empty from when the photo is sent until the provider answers. */
  provider_task: string | null;
  /** From `serializeMessage`. */
  error: string | null;
  warnings: Json<StoredMessage[]>;
  /** 1 if it went live. Null until it is done. */
  published: number | null;
  credits: number;
  created_at: Time;
}

declare module '../../../server/platform/database/tables' {
  interface Tables {
    generations: GenerationsTable;
  }
}
