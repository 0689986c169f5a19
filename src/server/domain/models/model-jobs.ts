// Every query on the jobs of models. Other folders ask here, and never read the queue's table.
import { sql, type Expression } from 'kysely';
import { describeError, serializeMessage, type Message } from '../../../contracts/message';
import type { ModelJob } from '../../../contracts/model';
import type { Backend } from '../../platform/backend';
import type { Database } from '../../platform/database/connect';
import { kindsOn } from '../../platform/queue/kinds';
import { BACKGROUND } from '../../platform/queue/priority';
import { WAITING } from '../../platform/queue/queue';
import type { QueueRow } from '../../platform/queue/tables';
import type { ModelRef } from '../../platform/storage-keys';
import type { Move } from '../companies/hooks';

type Needs = Pick<Backend, 'database' | 'features'>;
export type StoredJob = Pick<QueueRow, 'id' | 'kind' | 'payload'>;

const UNFINISHED = ['queued', 'running'] as const;
const ENDED = ['done', 'failed'] as const;
const KEPT_MS = 30 * 86_400_000;

const allJobs = (database: Database) => database.selectFrom('jobs').where('jobs.model_id', 'is not', null);
const jobsOf = (database: Database, companyId: string) => allJobs(database).where('jobs.company_id', '=', companyId);
const updateJobs = (database: Database, modelId: string) =>
  database.updateTable('jobs').where('model_id', '=', modelId);
type Jobs = ReturnType<typeof allJobs>;

const any = async (jobs: Jobs): Promise<boolean> => (await jobs.select('id').limit(1).executeTakeFirst()) !== undefined;

/** Jobs that are running or will run. One whose plugin is off holds nothing up. */
const underWay = (needs: Needs): Jobs =>
  allJobs(needs.database).where('jobs.state', 'in', UNFINISHED).where('jobs.kind', 'in', kindsOn(needs, 'job'));

const active = (database: Database, companyId: string): Jobs =>
  jobsOf(database, companyId).where('jobs.shown', '=', 1).where('jobs.state', 'in', UNFINISHED);

/** A failure shows until the model is saved again or gets another job. A failed first conversion outlasts a save. */
function failures(database: Database, companyId: string): Jobs {
  return jobsOf(database, companyId)
    .where('jobs.shown', '=', 1)
    .where('jobs.state', '=', 'failed')
    .where('jobs.cancelled', '=', 0)
    .where('jobs.created_at', '>=', ({ selectFrom }) =>
      selectFrom('models as saved')
        .select(sql<number>`case when saved.source is null then 0 else saved.updated_at end`.as('since'))
        .whereRef('saved.id', '=', 'jobs.model_id'),
    )
    .where(({ not, exists, selectFrom }) =>
      not(
        exists(
          selectFrom('jobs as later')
            .select('later.id')
            .whereRef('later.model_id', '=', 'jobs.model_id')
            .whereRef('later.created_at', '>', 'jobs.created_at')
            .where('later.shown', '=', 1),
        ),
      ),
    );
}

/** Each model's oldest job among these, which is the one that runs first. */
async function byModel(jobs: Jobs, modelIds?: string[]): Promise<Record<string, ModelJob>> {
  const rows = await (modelIds ? jobs.where('model_id', 'in', modelIds) : jobs)
    .select(['id', 'model_id', 'kind', 'state', 'step', 'progress', 'error'])
    .orderBy('created_at', 'desc')
    .execute();
  return Object.fromEntries(
    rows.map(({ model_id: modelId, error, ...job }) => [modelId!, { ...job, ...describeError(error) }]),
  );
}

type ByModel = (database: Database, companyId: string, modelIds?: string[]) => Promise<Record<string, ModelJob>>;

/** The jobs that the library shows as under way, by model. */
export const activeJobs: ByModel = (database, companyId, modelIds) => byModel(active(database, companyId), modelIds);

/** The failures that the library shows, by model. */
export const standingFailures: ByModel = (database, companyId, modelIds) =>
  byModel(failures(database, companyId), modelIds);

type ModelIds = Expression<{ model_id: string | null }>;

export const activeModelIds = (database: Database, companyId: string): ModelIds =>
  active(database, companyId).select('jobs.model_id');

export const failedModelIds = (database: Database, companyId: string): ModelIds =>
  failures(database, companyId).select('jobs.model_id');

/** The models that have a job under way, other than background work. */
export const busyModelIds = (needs: Needs): ModelIds =>
  underWay(needs).where('priority', '<', BACKGROUND).select('jobs.model_id');

export function findFailure(database: Database, { companyId, modelId }: ModelRef): Promise<StoredJob | undefined> {
  return failures(database, companyId)
    .where('model_id', '=', modelId)
    .select(['id', 'kind', 'payload'])
    .executeTakeFirst();
}

export const hasJobOfKind = (database: Database, modelId: string, { name }: { name: string }): Promise<boolean> =>
  any(allJobs(database).where('model_id', '=', modelId).where('kind', '=', name).where('state', 'in', UNFINISHED));

export const hasJobUnderWay = (needs: Needs, modelId: string): Promise<boolean> =>
  any(underWay(needs).where('model_id', '=', modelId));

export const hadJobSince = (database: Database, modelId: string, since: number): Promise<boolean> =>
  any(allJobs(database).where('model_id', '=', modelId).where('created_at', '>', since));

/** Whether the company has a job under way, other than background work. */
export const isWorking = (needs: Needs, companyId: string): Promise<boolean> =>
  any(underWay(needs).where('company_id', '=', companyId).where('priority', '<', BACKGROUND));

/** Whether the company has no job at all under way, and no other company's job waits. */
export async function isIdle(needs: Needs, companyId: string): Promise<boolean> {
  const busy = underWay(needs).where(({ eb }) =>
    eb('company_id', '=', companyId).or(eb('state', '=', 'queued').and('run_at', '<=', Date.now())),
  );
  return !(await any(busy));
}

/** Whether a job has yet to change one of the company's models, even if its plugin is off. */
export const hasPendingChanges = (database: Database, companyId: string): Promise<boolean> =>
  any(jobsOf(database, companyId).where('state', 'in', UNFINISHED).where('incidental', '=', 0));

export type EndedJob = Pick<QueueRow, 'id' | 'kind' | 'state' | 'error' | 'warnings' | 'actor' | 'created_at'> & {
  model_id: string;
};

/** The latest first, without background work. */
export function endedJobs(database: Database, companyId: string, since: number, limit: number): Promise<EndedJob[]> {
  return jobsOf(database, companyId)
    .select(['id', 'kind', 'model_id', 'state', 'error', 'warnings', 'actor', 'created_at'])
    .where('state', 'in', ENDED)
    .where('cancelled', '=', 0)
    .where('priority', '<', BACKGROUND)
    .where('created_at', '>', since)
    .orderBy('created_at', 'desc')
    .limit(limit)
    .$narrowType<{ model_id: string }>()
    .execute();
}

export async function retryJob(database: Database, id: string): Promise<void> {
  await database
    .updateTable('jobs')
    .set({ ...WAITING, run_at: 0, error: null, created_at: Date.now() })
    .where('id', '=', id)
    .where('state', '=', 'failed')
    .execute();
}

/** Fails a model's unfinished jobs of these kinds, and returns them. One that is running is aborted. */
export function failJobs(
  transaction: Database,
  { companyId, modelId }: ModelRef,
  kinds: string[],
  cause: Message,
): Promise<StoredJob[]> {
  return updateJobs(transaction, modelId)
    .set({ state: 'failed', error: serializeMessage(cause) })
    .where('company_id', '=', companyId)
    .where('state', 'in', UNFINISHED)
    .where('kind', 'in', kinds)
    .returning(['id', 'kind', 'payload'])
    .execute();
}

/** Ends a model's jobs of a kind for good. None shows as a failure, and none can be tried again. */
export async function cancelJobs(transaction: Database, modelId: string, kind: string, cause: Message): Promise<void> {
  const jobs = updateJobs(transaction, modelId).where('kind', '=', kind);
  await jobs
    .set({ state: 'failed', error: serializeMessage(cause) })
    .where('state', 'in', UNFINISHED)
    .execute();
  await jobs.set({ cancelled: 1 }).where('state', '=', 'failed').execute();
}

/** Takes a model's ended jobs to its new company, so that a failure stays on show and can be tried again. */
export async function moveJobs(transaction: Database, modelId: string, { from, to }: Move): Promise<void> {
  await updateJobs(transaction, modelId)
    .set({ company_id: to, payload: sql`replace(payload, ${from}, ${to})` })
    .where('company_id', '=', from)
    .where('state', 'in', ENDED)
    .execute();
}

/** Deletes the jobs that ended over a month ago. */
export async function sweepJobs({ database }: Pick<Backend, 'database'>): Promise<void> {
  // A model that was never converted needs its job, to try again.
  const unconverted = database.selectFrom('models').select('id').where('source', 'is', null);
  await database
    .deleteFrom('jobs')
    .where('type', '=', 'job')
    .where('state', 'in', ENDED)
    .where('created_at', '<', Date.now() - KEPT_MS)
    .where('model_id', 'not in', unconverted)
    .execute();
}
