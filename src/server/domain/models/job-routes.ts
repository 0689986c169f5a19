import { getJob } from '../../../contracts/api/models';
import type { Backend } from '../../platform/backend';
import { HttpError } from '../../platform/errors/http-error';
import { jobMessages } from '../../platform/queue/messages';
import { findJob } from '../../platform/queue/queue';
import type { Api } from '../access/api';

export function jobRoutes(api: Api, { database }: Backend): void {
  api(getJob, async ({ caller, params }) => {
    const job = await findJob(database, caller.companyId, params.uuid);
    if (!job) throw new HttpError(404, jobMessages.notFound());
    return job;
  });
}
