import type { Generated, Selectable } from 'kysely';
import type { Actor } from '../../../contracts/actor';
import type { Job } from '../../../contracts/job';
import type { StoredMessage } from '../../../contracts/message';
import type { Json } from '../database/json';
import type { Flag, Time } from '../database/tables';

/** The queue. A job's row stays for a month after it ends. A task's goes when it is done. */
interface JobsTable {
  id: string;
  type: Generated<'job' | 'task'>;
  company_id: string;
  kind: string;
  /** Its type is the kind's. */
  payload: Json;
  state: Job['state'];
  /** A company's work with the same key runs one at a time. */
  ordering_key: string | null;
  /** These two hold a `Priority`. */
  priority: Generated<number>;
  incidental: Generated<Flag>;
  /** Not before this time. */
  run_at: Generated<Time>;
  attempts: number;
  /** Names the attempt that holds the lease. */
  holder: string | null;
  leased_until: Time;
  error: string | null;
  created_at: Time;
  started_at: Generated<Time>;

  // Of a job.
  model_id: string | null;
  /** Who asked for it, as its payload says. */
  actor: Json<Actor> | null;
  step: string;
  progress: number;
  warnings: Json<StoredMessage[]>;
  /** As its kind declared. It is stored, so that it holds while the kind's plugin is off. */
  shown: Generated<Flag>;
  makes: string | null;
  /** It ended only because a later request took its place. */
  cancelled: Generated<Flag>;

  // Of a task.
  key: string | null;
  /** The job that must end first. */
  job_id: string | null;
  /** Set when the key was enqueued again since the last run began. */
  asked_for: Time | null;
}

export type QueueRow = Selectable<JobsTable>;

declare module '../database/tables' {
  interface Tables {
    jobs: JobsTable;
  }
}
