import { getModelJobs, retryModel } from '../../../contracts/api/library';
import type { Backend } from '../../platform/backend';
import { HttpError } from '../../platform/errors/http-error';
import { findJobKind } from '../../platform/queue/kinds';
import { payloadOf } from '../../platform/queue/queue';
import type { Api } from '../access/api';
import { requireKeyScopes } from '../access/key-scopes';
import { describeModel } from '../models/describe';
import { activeJobs, findFailure, retryJob } from '../models/model-jobs';
import { refOf, requireModel } from '../models/records';
import { holds, uploadIn } from '../models/upload-files';
import { libraryMessages } from './messages';

export function modelJobRoutes(api: Api, backend: Backend): void {
  const { database, jobs } = backend;

  api(getModelJobs, ({ caller }) => activeJobs(database, caller.companyId));

  api(retryModel, async ({ caller, params, absolute }) => {
    const row = await requireModel(database, caller.companyId, params.uuid);
    const failed = await findFailure(database, refOf(row));
    if (!failed) throw new HttpError(409, libraryMessages.noFailedJob());
    const kind = findJobKind(backend, failed.kind);
    if (!kind) throw new HttpError(409, libraryMessages.retryNeedsPlugin());
    if (kind.mayPublish) requireKeyScopes(caller, ['publish']);
    const refusal = kind.whyNoRetry?.(payloadOf(failed), (file) => holds(uploadIn(row), file));
    if (refusal) throw new HttpError(409, refusal);
    await retryJob(database, failed.id);
    jobs.wake();
    return describeModel(backend, row, absolute);
  });
}
