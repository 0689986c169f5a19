// The queue of tasks.
import { randomUUID } from 'node:crypto';
import { sql, type RawBuilder, type Selectable } from 'kysely';
import { serializeMessage, type Message } from '../../../contracts/message';
import type { Database } from '../database/connect';
import type { Tables } from '../database/tables';
import { LEASE_MS } from './queue';
import type { Again, TaskKind, TaskPayload } from './task-kind';

export type TaskRow = Selectable<Tables['tasks']>;

export interface TaskOptions {
  /** Not before this time. */
  at?: number;
  /**
   * A company has one task of a kind for each key. Enqueued again, it takes the new payload and the earlier time.
   * If it is running, it runs once more afterwards.
   */
  key?: string;
}

const earlier = (column: string, time: number): RawBuilder<number> =>
  sql<number>`case when ${sql.ref(column)} < ${time} then ${sql.ref(column)} else ${time} end`;

/** Call it in the transaction that needs the task, and `jobs.wake()` after the commit. */
export async function enqueueTask<P extends TaskPayload>(
  transaction: Database,
  kind: Pick<TaskKind<P>, 'name' | 'fail'>,
  payload: P,
  { at = Date.now(), key }: TaskOptions = {},
): Promise<void> {
  const time = Math.round(at);
  const json = JSON.stringify(payload);
  await transaction
    .insertInto('tasks')
    .values({
      id: randomUUID(),
      company_id: payload.companyId,
      kind: kind.name,
      key,
      payload: json,
      state: 'queued',
      run_at: time,
      attempts: 0,
      leased_until: 0,
      created_at: Date.now(),
    })
    .onConflict((conflict) =>
      conflict.columns(['company_id', 'kind', 'key']).doUpdateSet({
        payload: json,
        job_id: null,
        run_at: earlier('tasks.run_at', time),
        asked_for: earlier('tasks.asked_for', time),
      }),
    )
    .execute();
}

/** Drops a company's tasks of a kind, or the one with a key. One that is running can commit no more, and is aborted. */
export async function cancelTasks(
  transaction: Database,
  kind: Pick<TaskKind, 'name'>,
  companyId: string,
  key?: string,
): Promise<void> {
  const tasks = transaction.deleteFrom('tasks').where('company_id', '=', companyId).where('kind', '=', kind.name);
  await (key === undefined ? tasks : tasks.where('key', '=', key)).execute();
}

/** Takes a task that is due, from the company that has the fewest running. */
export async function claimTask(database: Database, except: string[]): Promise<TaskRow | undefined> {
  for (;;) {
    const now = Date.now();
    const next = await database
      .selectFrom('tasks')
      .select(['id', 'leased_until', 'run_at'])
      .where('state', 'in', ['queued', 'running'])
      .where('run_at', '<=', now)
      .where('leased_until', '<', now)
      .$if(except.length > 0, (tasks) => tasks.where('company_id', 'not in', except))
      .where(({ not, exists, selectFrom }) =>
        not(
          exists(
            selectFrom('jobs')
              .select('jobs.id')
              .whereRef('jobs.id', '=', 'tasks.job_id')
              .where('jobs.state', 'in', ['queued', 'running']),
          ),
        ),
      )
      .orderBy(({ eb, selectFrom }) =>
        eb(
          'company_id',
          'in',
          selectFrom('tasks as held').select('held.company_id').where('held.state', '=', 'running'),
        ),
      )
      .orderBy('run_at')
      .limit(1)
      .executeTakeFirst();
    if (!next) return undefined;
    const claimed = await database
      .updateTable('tasks')
      .set((eb) => ({
        state: 'running',
        holder: randomUUID(),
        attempts: eb('attempts', '+', 1),
        leased_until: now + LEASE_MS,
        asked_for: null,
      }))
      .where('id', '=', next.id)
      .where('state', '!=', 'failed')
      .where('leased_until', '=', next.leased_until)
      .where('run_at', '=', next.run_at)
      .returningAll()
      .executeTakeFirst();
    if (claimed) return claimed;
  }
}

const held = (database: Database, { id, holder }: TaskRow) =>
  database.updateTable('tasks').where('id', '=', id).where('holder', '=', holder);

/** The row as it is now, or undefined when this run no longer holds it. In a transaction, the row stays locked. */
export function renewTask(database: Database, task: TaskRow): Promise<TaskRow | undefined> {
  return held(database, task)
    .set({ leased_until: Date.now() + LEASE_MS })
    .returningAll()
    .executeTakeFirst();
}

export type Outcome = { again?: Again<unknown>; attempts?: number; error?: Message };

/** Ends a run: the task waits for its next one, or is given up, or is done. Returns whether it was given up. */
export async function settleTask(transaction: Database, task: TaskRow, outcome: Outcome): Promise<boolean> {
  const { again, attempts = 0 } = outcome;
  const error = outcome.error ? serializeMessage(outcome.error) : null;
  const row = await renewTask(transaction, task);
  if (!row) return false;
  const released = held(transaction, task).set({ holder: null, leased_until: 0, error });
  const wanted = again ? Date.now() + Math.round(again.delayMs) : Infinity;

  if (row.asked_for !== null) {
    await released.set({ state: 'queued', attempts: 0, run_at: Math.min(row.asked_for, wanted) }).execute();
  } else if (again) {
    const payload = again.payload === undefined ? row.payload : JSON.stringify(again.payload);
    await released.set({ state: 'queued', attempts, run_at: wanted, job_id: again.jobId ?? null, payload }).execute();
  } else if (error !== null) {
    await released.set({ state: 'failed', key: null, run_at: Date.now() }).execute();
    return true;
  } else {
    await transaction.deleteFrom('tasks').where('id', '=', task.id).execute();
  }
  return false;
}
