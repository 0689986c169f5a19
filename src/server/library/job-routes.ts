import { getModelJobs, retryModel } from '../../contracts/api/library';
import { requireKeyScopes } from '../api-keys/scopes';
import type { Backend } from '../backend';
import { generateJob } from '../generate/generate-job';
import type { Api } from '../http/api';
import { HttpError } from '../http/errors';
import { describeModel } from '../models/describe';
import { requireModel, type Upload } from '../models/records';
import { holds } from '../models/upload-files';
import { publishJob } from '../publishing/publish-job';
import type { UploadedFile } from '../uploads/staging';
import { byModel, jobsInHand, standingFailures } from './model-jobs';

export function modelJobRoutes(api: Api, backend: Backend): void {
  const { database, jobs } = backend;

  api(getModelJobs, ({ caller }) => byModel(jobsInHand(database, caller.companyId)));

  api(retryModel, async ({ caller, params, absolute }) => {
    const row = await requireModel(database, caller.companyId, params.uuid);
    const failed = await standingFailures(database, caller.companyId)
      .where('model_id', '=', row.id)
      .select(['id', 'kind', 'payload'])
      .executeTakeFirst();
    if (!failed) throw new HttpError(409, 'This model has no failed job to try again');
    // These two may put the model live.
    if ([publishJob.name, generateJob.name].includes(failed.kind)) requireKeyScopes(caller, ['publish']);
    const { added = [], photo } = JSON.parse(failed.payload) as { added?: UploadedFile[]; photo?: UploadedFile };
    const isKept = (file: UploadedFile): boolean => holds(JSON.parse(row.upload) as Upload, file);
    if (failed.kind === generateJob.name && !(photo && isKept(photo)))
      throw new HttpError(409, 'Its credits were given back. Make the model from its photo again.');
    if (!added.every(isKept))
      throw new HttpError(409, 'The files of the failed upload were not kept. Open the model and upload them again.');
    await database
      .updateTable('jobs')
      .set({
        state: 'queued',
        attempts: 0,
        leased_until: 0,
        step: 'waiting',
        progress: 0,
        error: null,
        created_at: Date.now(),
      })
      .where('id', '=', failed.id)
      .where('state', '=', 'failed')
      .execute();
    jobs.wake();
    return describeModel(backend, row, absolute);
  });
}
