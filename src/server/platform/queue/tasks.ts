import { randomUUID } from 'node:crypto';
import { sql, type RawBuilder } from 'kysely';
import { serializeMessage, type Message } from '../../../contracts/message';
import type { Database } from '../database/connect';
import { toJson } from '../database/json';
import { renew, updateHeld } from './lease';
import { PRIORITIES, type Priority } from './priority';
import { nextTime, WAITING } from './queue';
import type { QueueRow } from './tables';
import type { Again, TaskKind, TaskPayload } from './task-kind';

const FAILED_KEPT_MS = 30 * 86_400_000;

export interface TaskOptions {
  /** Not before this time. */
  at?: number;
  /**
   * A company has one task of a kind for each key. Enqueued again, it takes the new payload and the earlier time.
   * If it is running, it runs once more afterwards.
   */
  key?: string;
  /** A company's tasks with the same ordering key run one at a time, and each to its end before the next. */
  orderingKey?: string;
  /** Instead of the kind's. */
  priority?: Priority;
}

const earlier = (column: string, time: number): RawBuilder<number> =>
  sql<number>`case when ${sql.ref(column)} < ${time} then ${sql.ref(column)} else ${time} end`;

/** Call it in the transaction that needs the task, and `jobs.wake()` after the commit. */
export async function enqueueTask<P extends TaskPayload>(
  transaction: Database,
  kind: Pick<TaskKind<P>, 'name' | 'priority' | 'fail'>,
  payload: P,
  { at = Date.now(), key, orderingKey, priority = kind.priority ?? 'normal' }: TaskOptions = {},
): Promise<void> {
  const time = Math.round(at);
  const json = toJson(payload);
  await transaction
    .insertInto('jobs')
    .values({
      ...WAITING,
      ...PRIORITIES[priority],
      id: randomUUID(),
      type: 'task',
      company_id: payload.companyId,
      kind: kind.name,
      key,
      ordering_key: orderingKey,
      payload: json,
      run_at: time,
      warnings: toJson([]),
      created_at: orderingKey ? await nextTime(transaction, 'ordering_key', orderingKey) : Date.now(),
    })
    .onConflict((conflict) =>
      conflict
        .columns(['company_id', 'kind', 'key'])
        .where('key', 'is not', null)
        .doUpdateSet({
          payload: json,
          job_id: null,
          run_at: earlier('jobs.run_at', time),
          asked_for: earlier('jobs.asked_for', time),
        }),
    )
    .execute();
}

const deleteTasks = (database: Database) => database.deleteFrom('jobs').where('type', '=', 'task');

/** Drops a company's tasks of a kind, or the one with a key. One that is running can commit no more, and is aborted. */
export async function cancelTasks(
  transaction: Database,
  kind: Pick<TaskKind, 'name'>,
  companyId: string,
  key?: string,
): Promise<void> {
  const tasks = deleteTasks(transaction).where('company_id', '=', companyId).where('kind', '=', kind.name);
  await (key === undefined ? tasks : tasks.where('key', '=', key)).execute();
}

/** A task that was given up stays for a month, with its cause. */
export async function sweepTasks({ database }: { database: Database }): Promise<void> {
  await deleteTasks(database)
    .where('state', '=', 'failed')
    .where('run_at', '<', Date.now() - FAILED_KEPT_MS)
    .execute();
}

export type Outcome = { again?: Again<unknown>; attempts?: number; error?: Message };

/** Ends a run: the task waits for its next one, or is given up, or is done. Returns whether it was given up. */
export async function settleTask(transaction: Database, task: QueueRow, outcome: Outcome): Promise<boolean> {
  const { again, attempts = 0 } = outcome;
  const error = outcome.error ? serializeMessage(outcome.error) : null;
  const held = await renew(transaction, task);
  if (!held) return false;
  const release = (change: Partial<QueueRow>): Promise<unknown> =>
    updateHeld(transaction, task, { ...WAITING, error, ...change });
  const wanted = again ? Date.now() + Math.round(again.delayMs) : Infinity;

  if (held.asked_for !== null) {
    await release({ run_at: Math.min(held.asked_for, wanted) });
  } else if (again) {
    const payload = again.payload === undefined ? undefined : toJson(again.payload);
    await release({ attempts, run_at: wanted, job_id: again.jobId ?? null, payload });
  } else if (error !== null) {
    await release({ state: 'failed', attempts, key: null, run_at: Date.now() });
    return true;
  } else {
    await deleteTasks(transaction).where('id', '=', task.id).execute();
  }
  return false;
}
