// The jobs that the library shows on a model.
import { sql } from 'kysely';
import { describeError } from '../../../contracts/message';
import type { ModelJob } from '../../../contracts/model';
import type { Database } from '../../platform/database/connect';

/** Other work leaves the model as it is, and its own panel reports on it. */
const SHOWN_KINDS = ['import', 'convert', 'generate', 'publish'];

const jobsOf = (database: Database, companyId: string) =>
  database.selectFrom('jobs').where('jobs.company_id', '=', companyId).where('jobs.kind', 'in', SHOWN_KINDS);

export function activeJobs(database: Database, companyId: string) {
  return jobsOf(database, companyId).where('jobs.state', 'in', ['queued', 'running']);
}

/** A failure shows until the model is saved again or gets another job. A failed first conversion outlasts a save. */
export function standingFailures(database: Database, companyId: string) {
  return jobsOf(database, companyId)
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
            .where('later.kind', 'in', SHOWN_KINDS),
        ),
      ),
    );
}

/** Each model's oldest job among these, which is the one that runs first. */
export async function byModel(jobs: ReturnType<typeof jobsOf>): Promise<Record<string, ModelJob>> {
  const rows = await jobs
    .select(['id', 'model_id', 'kind', 'state', 'step', 'progress', 'error'])
    .orderBy('created_at', 'desc')
    .execute();
  return Object.fromEntries(
    rows.map(({ model_id: modelId, error, ...job }) => [modelId, { ...job, ...describeError(error) }]),
  );
}
