import { getModelJobs, retryModel } from '../../../contracts/api/library';
import { generateJob } from '../../../plugins/generate/server/generate-job';
import type { Backend } from '../../platform/backend';
import { HttpError } from '../../platform/errors/http-error';
import type { Api } from '../access/api';
import { requireKeyScopes } from '../access/key-scopes';
import { describeModel } from '../models/describe';
import { activeJobs, byModel, standingFailures } from '../models/model-jobs';
import { requireModel, type Upload } from '../models/records';
import { holds } from '../models/upload-files';
import { publishJob } from '../publishing/publish-job';
import type { UploadedFile } from '../uploads/staging';
import { libraryMessages } from './messages';

export function modelJobRoutes(api: Api, backend: Backend): void {
  const { database, jobs } = backend;

  api(getModelJobs, ({ caller }) => byModel(activeJobs(database, caller.companyId)));

  api(retryModel, async ({ caller, params, absolute }) => {
    const row = await requireModel(database, caller.companyId, params.uuid);
    const failed = await standingFailures(database, caller.companyId)
      .where('model_id', '=', row.id)
      .select(['id', 'kind', 'payload'])
      .executeTakeFirst();
    if (!failed) throw new HttpError(409, libraryMessages.noFailedJob());
    // These two jobs may publish the model.
    if ([publishJob.name, generateJob.name].includes(failed.kind)) requireKeyScopes(caller, ['publish']);
    const { added = [], photo } = JSON.parse(failed.payload) as { added?: UploadedFile[]; photo?: UploadedFile };
    const isKept = (file: UploadedFile): boolean => holds(JSON.parse(row.upload) as Upload, file);
    if (failed.kind === generateJob.name && !(photo && isKept(photo)))
      throw new HttpError(409, libraryMessages.creditsRefunded());
    if (!added.every(isKept)) throw new HttpError(409, libraryMessages.uploadNotKept());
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
