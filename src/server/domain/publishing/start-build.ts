import type { Actor } from '../../../contracts/actor';
import type { Job } from '../../../contracts/job';
import type { Backend } from '../../platform/backend';
import type { Database } from '../../platform/database/connect';
import { HttpError } from '../../platform/errors/http-error';
import type { JobKind } from '../../platform/queue/job-kind';
import type { Priority } from '../../platform/queue/priority';
import { enqueue } from '../../platform/queue/queue';
import { lockCompany } from '../companies/quota';
import { convertJob } from '../models/convert-job';
import { modelMessages } from '../models/messages';
import { hasJobOfKind } from '../models/model-jobs';
import { lockModel } from '../models/records';
import { buildJob } from './build-job';
import { reuseBuild } from './builds';
import { checkBuildable, type BuiltDraft, type Draft } from './draft';
import { publishMessages } from './messages';

export type Locked = NonNullable<Awaited<ReturnType<typeof lockModel>>>;

/** `prepare` makes the job's payload, under the locks of the company and the model. */
export async function startBuild<D extends Draft>(
  backend: Backend,
  kind: JobKind<D, BuiltDraft>,
  draft: Draft,
  prepare = async (_transaction: Database, _model: Locked): Promise<D> => draft as D,
  priority?: Priority,
): Promise<Job> {
  checkBuildable(backend, draft);
  const job = await backend.database.transaction().execute(async (transaction) => {
    await lockCompany(transaction, draft.companyId);
    const locked = await lockModel(transaction, draft.modelId);
    if (!locked) throw new HttpError(404, modelMessages.notFound());
    if (await hasJobOfKind(transaction, draft.modelId, convertJob))
      throw new HttpError(409, publishMessages.converting());
    const payload = await prepare(transaction, locked);
    // A publish of some variants would wait for longer than it gains by a build of all.
    return enqueue(transaction, kind, payload, { priority, makes: payload.variants ? undefined : payload.stamp });
  });
  backend.jobs.wake();
  return job;
}

/** The id of the job to wait for, unless the draft is built already. */
export async function ensureBuilt(backend: Backend, draft: Draft, actor: Actor): Promise<string | undefined> {
  return (await reuseBuild(backend.database, draft))
    ? undefined
    : (await startBuild(backend, buildJob, draft, async () => ({ ...draft, actor }))).id;
}
