// What others may know of the queue as a whole.
import { sql, type RawBuilder } from 'kysely';
import type { Backend } from '../backend';
import type { Table } from '../database/catalogue';
import type { JobCount } from '../monitoring/metrics';
import { kindsOn } from './kinds';

type Condition = RawBuilder<boolean>;

/** Jobs whose plugin is off are left out, since no further worker would run them. */
export function countJobs(needs: Pick<Backend, 'database' | 'features'>): Promise<JobCount[]> {
  return needs.database
    .selectFrom('jobs')
    .select(({ fn }) => ['state', fn.countAll<number>().as('count'), fn.min('created_at').as('since')])
    .where('state', 'in', ['queued', 'running'])
    .where('type', '=', 'job')
    .where('kind', 'in', kindsOn(needs, 'job'))
    .groupBy('state')
    .execute();
}

/** Narrows a table's rows to those that an export may hold. A task's payload may hold secrets. */
export const withoutTasks = ({ name }: Table, rows: Condition): Condition =>
  name === 'jobs' ? sql`${rows} and type = 'job'` : rows;

/** Narrows a table's rows to those that may need their files. A job that failed can be tried again. */
export const withoutDoneJobs = ({ name }: Table, rows: Condition): Condition =>
  name === 'jobs' ? sql`${rows} and state <> 'done'` : rows;
