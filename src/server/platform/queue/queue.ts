import { randomUUID } from 'node:crypto';
import { sql, type RawBuilder } from 'kysely';
import type { Actor } from '../../../contracts/actor';
import type { Job } from '../../../contracts/job';
import { describeError, describeWarnings } from '../../../contracts/message';
import type { Database } from '../database/connect';
import { fromJson, toJson } from '../database/json';
import type { ModelRef } from '../storage-keys';
import type { JobKind, WorkResult } from './job-kind';
import { PRIORITIES, type Priority } from './priority';
import type { QueueRow } from './tables';

/** The columns of work that has not begun. */
export const WAITING = {
  state: 'queued',
  attempts: 0,
  holder: null,
  leased_until: 0,
  step: 'waiting',
  progress: 0,
} as const;

export interface JobOptions {
  /** Instead of the kind's. */
  priority?: Priority;
  /** Names the files that it makes. A job does not interrupt one that is making the same, since it can use them. */
  makes?: string;
}

export const payloadOf = <P>(row: Pick<QueueRow, 'id' | 'payload'>): P => fromJson(row, 'payload') as P;

function describeJob(row: QueueRow): Job {
  const { id, state, step, progress, error } = row;
  return {
    id,
    state,
    step,
    progress,
    ...describeError(error),
    ...describeWarnings(fromJson(row, 'warnings')),
  };
}

/** A time after that of all work with this value, even within a millisecond or between machines whose clocks differ. */
export async function nextTime(
  database: Database,
  column: 'model_id' | 'ordering_key',
  value: string,
): Promise<number> {
  const { latest } = await database
    .selectFrom('jobs')
    .select(({ fn }) => fn.max('created_at').as('latest'))
    .where(column, '=', value)
    .$if(column === 'ordering_key', (rows) => rows.where(isUnfinished('jobs')))
    .executeTakeFirstOrThrow();
  return Math.max(Date.now(), (latest ?? 0) + 1);
}

/** With literals, since SQLite uses a partial index only for a condition that is written as the index's is. */
export const isUnfinished = (table: string): RawBuilder<boolean> =>
  sql`${sql.ref(`${table}.state`)} in ('queued', 'running')`;

/**
 * Call it in the transaction that needs the job, so that both happen or neither, and `jobs.wake()` after the commit.
 * A job's ordering key is its model.
 */
export async function enqueue<P extends ModelRef, R extends WorkResult>(
  transaction: Database,
  kind: JobKind<P, R>,
  payload: P & { actor?: Actor },
  { priority = kind.priority ?? 'normal', makes }: JobOptions = {},
): Promise<Job> {
  const row = await transaction
    .insertInto('jobs')
    .values({
      ...WAITING,
      ...PRIORITIES[priority],
      id: randomUUID(),
      company_id: payload.companyId,
      model_id: payload.modelId,
      actor: payload.actor && toJson(payload.actor),
      ordering_key: payload.modelId,
      kind: kind.name,
      shown: kind.shown ? 1 : 0,
      makes,
      payload: toJson(payload),
      warnings: toJson([]),
      created_at: await nextTime(transaction, 'model_id', payload.modelId),
    })
    .returningAll()
    .executeTakeFirstOrThrow();
  return describeJob(row);
}

export async function findJob(database: Database, companyId: string, id: string): Promise<Job | undefined> {
  const row = await database
    .selectFrom('jobs')
    .selectAll()
    .where('id', '=', id)
    .where('company_id', '=', companyId)
    .where('type', '=', 'job')
    .executeTakeFirst();
  return row && describeJob(row);
}
