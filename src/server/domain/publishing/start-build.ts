import type { Job } from '../../../contracts/job';
import type { Backend } from '../../platform/backend';
import type { Database } from '../../platform/database/connect';
import { HttpError } from '../../platform/errors/http-error';
import type { JobKind } from '../../platform/queue/job-kind';
import { enqueue } from '../../platform/queue/queue';
import { lockCompany } from '../companies/quota';
import { convertJob } from '../models/convert-job';
import { modelMessages } from '../models/messages';
import { lockModel } from '../models/records';
import { auditJob, buildJob } from './build-job';
import { reuseBuild } from './builds';
import { checkBuildable, type BuiltDraft, type Draft } from './draft';
import { publishMessages } from './messages';

export const unfinishedJobs = (database: Database) =>
  database.selectFrom('jobs').where('jobs.state', 'in', ['queued', 'running']);

/** Cancels the background audit of another draft, which would keep the user waiting. It runs again later. */
async function dropOtherAudit(transaction: Database, { modelId, stamp }: Draft): Promise<void> {
  const { numUpdatedRows } = await transaction
    .updateTable('jobs')
    .set({ state: 'done' })
    .where('model_id', '=', modelId)
    .where('kind', '=', auditJob.name)
    .where('state', 'in', ['queued', 'running'])
    .where('payload', 'not like', `%${stamp}%`)
    .executeTakeFirst();
  if (numUpdatedRows)
    await transaction.updateTable('models').set({ audited_at: 0 }).where('id', '=', modelId).execute();
}

type Locked = NonNullable<Awaited<ReturnType<typeof lockModel>>>;

/** `prepare` makes the job's payload, under the locks of the company and the model. */
export async function startBuild<D extends Draft>(
  backend: Backend,
  kind: JobKind<D, BuiltDraft>,
  draft: Draft,
  prepare = async (_transaction: Database, _model: Locked): Promise<D> => draft as D,
): Promise<Job> {
  checkBuildable(backend, draft);
  const job = await backend.database.transaction().execute(async (transaction) => {
    await lockCompany(transaction, draft.companyId);
    const locked = await lockModel(transaction, draft.modelId);
    if (!locked) throw new HttpError(404, modelMessages.notFound());
    const converting = unfinishedJobs(transaction)
      .select('id')
      .where('model_id', '=', draft.modelId)
      .where('kind', '=', convertJob.name);
    if (await converting.executeTakeFirst()) throw new HttpError(409, publishMessages.converting());
    await dropOtherAudit(transaction, draft);
    return enqueue(transaction, kind, await prepare(transaction, locked));
  });
  backend.jobs.wake();
  return job;
}

/** The id of the job to wait for, unless the draft is built already. */
export async function ensureBuilt(backend: Backend, draft: Draft): Promise<string | undefined> {
  return (await reuseBuild(backend.database, draft)) ? undefined : (await startBuild(backend, buildJob, draft)).id;
}
