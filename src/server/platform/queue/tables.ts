import type { Generated } from 'kysely';
import type { Json } from '../database/json';

type TaskState = 'queued' | 'running' | 'failed';

declare module '../database/tables' {
  interface JobsTable {
    /** Names the attempt that holds the job. */
    holder: string | null;
    started_at: Generated<number>;
    /** It failed only because a later request took its place. */
    cancelled: Generated<Flag>;
  }

  interface Tables {
    /** A task's row goes when it is done. One that was given up stays for a while, with its cause. */
    tasks: {
      id: string;
      company_id: string;
      kind: string;
      key: string | null;
      payload: Json;
      state: TaskState;
      run_at: Time;
      /** The job that must end first. */
      job_id: string | null;
      /** Set when the key was enqueued again since the last run began. */
      asked_for: Time | null;
      attempts: number;
      holder: string | null;
      leased_until: Time;
      error: string | null;
      created_at: Time;
    };
  }
}
