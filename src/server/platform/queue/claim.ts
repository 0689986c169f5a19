// Which work runs next. On PostgreSQL a worker skips the rows that others are claiming, so none waits for another.
import { randomUUID } from 'node:crypto';
import { sql, type RawBuilder } from 'kysely';
import type { Database } from '../database/connect';
import { isSqlite } from '../database/dialect';
import { LEASE_MS } from './lease';
import { BACKGROUND, NORMAL } from './priority';
import { isUnfinished } from './queue';
import type { QueueRow } from './tables';

export interface Wanted {
  type: QueueRow['type'];
  /** The kinds that this process can run. Work of any other kind waits, and holds nothing up. */
  kinds: readonly string[];
  /** The last priority to take. */
  upTo?: number;
  companyId?: string;
  exceptCompanies?: readonly string[];
}

type Sql = RawBuilder<unknown>;

const list = (values: readonly string[]): Sql => sql`(${sql.join(values.length ? values : [''])})`;

/** Whether `other` has the ordering key of `work` and comes before it. Incidental work comes last, by priority. */
const comesFirst = (kinds: readonly string[]): Sql => sql`other.kind in ${list(kinds)}
  and (other.incidental * other.priority, other.created_at, other.id)
    < (work.incidental * work.priority, work.created_at, work.id)`;

const SAME_KEY = sql`other.ordering_key = work.ordering_key and other.company_id = work.company_id
  and ${isUnfinished('other')}`;

/** The condition on `work` for it to start now. */
function runnable({ type, kinds, upTo = BACKGROUND, companyId, exceptCompanies = [] }: Wanted, now: number): Sql {
  return sql`work.state = 'queued' and work.type = ${type} and work.priority <= ${upTo} and work.run_at <= ${now}
    and work.kind in ${list(kinds)} and work.company_id not in ${list(exceptCompanies)}
    ${companyId ? sql`and work.company_id = ${companyId}` : sql``}
    and (work.job_id is null or not exists
      (select 1 from jobs as awaited where awaited.id = work.job_id and ${isUnfinished('awaited')}))
    and (work.ordering_key is null or not exists
      (select 1 from jobs as other where ${SAME_KEY} and (other.state = 'running' or ${comesFirst(kinds)})))`;
}

/**
 * The first runnable row of each company, as `heads`. The recursion steps from one company to the next in the index,
 * so the cost does not grow with the depth of the queue.
 */
function withHeads(wanted: Wanted, now: number): Sql {
  const waiting = sql`select company_id from jobs where state = 'queued' and type = ${wanted.type}`;
  return sql`with recursive waiting (company_id) as (
      select (${waiting} order by company_id, priority limit 1)
      union all
      select (${waiting} and company_id > waiting.company_id order by company_id, priority limit 1)
        from waiting where company_id is not null
    ), heads (id) as materialized (
      select (select id from jobs as work where work.company_id = waiting.company_id and ${runnable(wanted, now)}
        order by priority, run_at, created_at limit 1) from waiting
    )`;
}

/**
 * Of the company that has the fewest running and, among equals, has waited longest for its turn. PostgreSQL checks
 * `state` again once it has locked the row. Appending '' keeps the planner from reading all waiting rows for that.
 */
const nextInTurn = (wanted: Wanted, now: number): Sql => sql`${withHeads(wanted, now)},
  running as materialized (select company_id, type from jobs where state = 'running')
  select work.id from heads cross join jobs as work
  where work.id = heads.id and work.state || '' = 'queued' and work.run_at <= ${now}
  order by (select count(*) from running where company_id = work.company_id and type = ${wanted.type}),
    (select max(started_at) from jobs where company_id = work.company_id and type = ${wanted.type}), work.created_at`;

/** For when other workers are claiming the first row of each company. */
const anyRunnable = (wanted: Wanted, now: number): Sql =>
  sql`select id from jobs as work where ${runnable(wanted, now)} order by company_id, priority, run_at, created_at`;

async function take(database: Database, candidates: Sql, now: number): Promise<QueueRow | undefined> {
  const skipLocked = isSqlite(database) ? sql`` : sql`for update of work skip locked`;
  return database
    .updateTable('jobs')
    .set((eb) => ({
      state: 'running',
      holder: randomUUID(),
      attempts: eb('attempts', '+', 1),
      started_at: now,
      leased_until: now + LEASE_MS,
      asked_for: null,
    }))
    .where('id', '=', sql<string>`(${candidates} limit 1 ${skipLocked})`)
    .returningAll()
    .executeTakeFirst();
}

async function requeueLapsed(database: Database, now: number): Promise<void> {
  const lapsed = database
    .selectFrom('jobs')
    .select('id')
    .where('state', '=', 'running')
    .where('leased_until', '<', now);
  await database
    .updateTable('jobs')
    .set({ state: 'queued', holder: null })
    .where('id', 'in', isSqlite(database) ? lapsed : lapsed.forUpdate().skipLocked())
    .execute();
}

interface Survey {
  /** The id of some work whose runner is gone. */
  lapsed: string | null;
  /** The last priority to take: background work counts only when there is no other. Null when nothing can start. */
  priority: number | null;
}

/** What there is to do. It only reads, so that an idle worker's poll takes no lock. */
async function survey(database: Database, wanted: Wanted, now: number): Promise<Survey> {
  const exists = (upTo: number): Sql =>
    sql`(select id from jobs as work where ${runnable({ ...wanted, upTo }, now)}
      order by company_id, priority, run_at, created_at limit 1)`;
  const { upTo = BACKGROUND } = wanted;
  const foreground = Math.min(upTo, NORMAL);
  const { rows } = await sql<Survey>`select
    (select id from jobs where state = 'running' and leased_until < ${now} limit 1) as lapsed,
    case when ${exists(foreground)} is not null then ${sql.lit(foreground)}
      when ${exists(upTo)} is not null then ${sql.lit(upTo)} end as priority`.execute(database);
  return rows[0]!;
}

/** Takes the next work, of the company whose turn it is. Work with one ordering key runs one at a time, in order. */
export async function claim(database: Database, wanted: Wanted): Promise<QueueRow | undefined> {
  const now = Date.now();
  let found = await survey(database, wanted, now);
  if (found.lapsed) {
    await requeueLapsed(database, now);
    found = await survey(database, wanted, now);
  }
  if (found.priority === null) return undefined;
  const first = { ...wanted, upTo: found.priority };
  try {
    return (await take(database, nextInTurn(first, now), now)) ?? (await take(database, anyRunnable(first, now), now));
  } catch (error) {
    // Two workers saw different rows as the first of one key. The index `jobs_running` let only the other's start.
    if ((error as { constraint?: string }).constraint !== 'jobs_running') throw error;
    return claim(database, wanted);
  }
}

/** Whether a running job keeps other work with its ordering key waiting, which has a right to go first. */
export async function isInTheWay(database: Database, job: QueueRow, kinds: readonly string[]): Promise<boolean> {
  const { rows } = await sql`select 1 from jobs as work cross join jobs as other
    where work.id = ${job.id} and ${SAME_KEY} and ${comesFirst(kinds)} and other.run_at <= ${Date.now()}
    and coalesce(other.makes <> work.makes, true) limit 1`.execute(database);
  return rows.length > 0;
}

/** Whether a job that came later has started before this one ended. */
export async function wasPassed(database: Database, job: QueueRow): Promise<boolean> {
  const later = database
    .selectFrom('jobs')
    .select('id')
    .where('model_id', '=', job.model_id)
    .where('created_at', '>', job.created_at)
    .where('started_at', '>', 0);
  return (await later.limit(1).executeTakeFirst()) !== undefined;
}
