import { randomUUID } from 'node:crypto';
import { sql, type Selectable } from 'kysely';
import type { Job } from '../../../contracts/job';
import { describeError, describeWarnings, type StoredMessage } from '../../../contracts/message';
import type { Database } from '../database/connect';
import { lockInTransaction } from '../database/locks';
import type { Tables } from '../database/tables';
import type { ModelRef } from '../storage-keys';
import type { JobKind, WorkResult } from './job-kind';

export type JobRow = Selectable<Tables['jobs']>;

/** A runner renews its lease while it works. When the runner dies, the lease lapses and the job runs again. */
export const LEASE_MS = 10_000;

const UNFINISHED = ['queued', 'running'] as const;

export function describeJob({ id, state, step, progress, error, warnings }: JobRow): Job {
  return {
    id,
    state,
    step,
    progress,
    ...describeError(error),
    ...describeWarnings(JSON.parse(warnings) as StoredMessage[]),
  };
}

/** Call it in the transaction that needs the job, so that both happen or neither. */
export async function enqueue<P extends ModelRef, R extends WorkResult>(
  transaction: Database,
  kind: JobKind<P, R>,
  payload: P,
): Promise<Job> {
  const { latest } = await transaction
    .selectFrom('jobs')
    .select(({ fn }) => fn.max('created_at').as('latest'))
    .where('model_id', '=', payload.modelId)
    .executeTakeFirstOrThrow();
  const row = await transaction
    .insertInto('jobs')
    .values({
      id: randomUUID(),
      company_id: payload.companyId,
      model_id: payload.modelId,
      kind: kind.name,
      payload: JSON.stringify(payload),
      state: 'queued',
      attempts: 0,
      leased_until: 0,
      step: 'waiting',
      progress: 0,
      warnings: '[]',
      // A model's jobs keep their order within a millisecond, and between machines whose clocks differ.
      created_at: Math.max(Date.now(), (latest ?? 0) + 1),
    })
    .returningAll()
    .executeTakeFirstOrThrow();
  return describeJob(row);
}

/**
 * Jobs that nobody holds, and whose model has no job that is held or that came earlier.
 * Appending '' to `state` makes the planner use the index by model, not the index of all waiting jobs.
 */
const runnable = (database: Database, now: number) =>
  database
    .selectFrom('jobs')
    .where('jobs.state', 'in', UNFINISHED)
    .where('jobs.leased_until', '<', now)
    .where(
      sql<boolean>`not exists (select 1 from jobs as other
        where other.model_id = jobs.model_id and other.state || '' in ('queued', 'running') and other.id <> jobs.id
        and (other.created_at < jobs.created_at or (other.state = 'running' and other.leased_until >= ${now})))`,
    );

/** The company that has the fewest jobs running and, among equals, has waited longest for its turn. */
async function nextCompany(database: Database, now: number): Promise<string | undefined> {
  const waiting = runnable(database, now)
    .select(({ fn }) => ['company_id', fn.min('created_at').as('since')])
    .groupBy('company_id');
  const running = database
    .selectFrom('jobs')
    .select(({ fn }) => ['company_id', fn.countAll().as('count')])
    .where('state', '=', 'running')
    .where('leased_until', '>=', now)
    .groupBy('company_id');
  const next = await database
    .selectFrom(waiting.as('waiting'))
    .leftJoin(running.as('running'), 'running.company_id', 'waiting.company_id')
    .select('waiting.company_id')
    .orderBy(sql`coalesce(running.count, 0)`)
    .orderBy(sql`(select max(started_at) from jobs where company_id = waiting.company_id)`)
    .orderBy('since')
    .limit(1)
    .executeTakeFirst();
  return next?.company_id;
}

/** Takes the oldest job of the company whose turn it is. A model's jobs run one at a time, in order. */
export async function claim(database: Database): Promise<JobRow | undefined> {
  // An idle worker's poll takes no lock.
  if (!(await runnable(database, Date.now()).select('id').limit(1).executeTakeFirst())) return undefined;
  return database.transaction().execute(async (transaction) => {
    // Fairness and ordering depend on other rows than the one claimed, so a row lock would not be enough.
    await lockInTransaction(transaction, 'claim a job');
    const now = Date.now();
    const companyId = await nextCompany(transaction, now);
    if (!companyId) return undefined;
    const oldest = runnable(transaction, now).where('company_id', '=', companyId).orderBy('created_at').limit(1);
    return transaction
      .updateTable('jobs')
      .set((eb) => ({
        state: 'running',
        holder: randomUUID(),
        attempts: eb('attempts', '+', 1),
        started_at: now,
        leased_until: now + LEASE_MS,
      }))
      .where('id', '=', oldest.select('id'))
      .where('state', 'in', UNFINISHED)
      .where('leased_until', '<', now)
      .returningAll()
      .executeTakeFirst();
  });
}

/** Changes a job only while this attempt still holds it. Returns whether it did. */
export async function updateHeld(database: Database, job: JobRow, change: Partial<JobRow>): Promise<boolean> {
  const { numUpdatedRows } = await database
    .updateTable('jobs')
    .set(change)
    .where('id', '=', job.id)
    .where('holder', '=', job.holder)
    .where('state', '=', 'running')
    .executeTakeFirst();
  return numUpdatedRows > 0;
}
