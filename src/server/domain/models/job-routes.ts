import { getJob } from '../../../contracts/api/models';
import type { Backend } from '../../platform/backend';
import { HttpError } from '../../platform/errors/http-error';
import { jobMessages } from '../../platform/queue/messages';
import { describeJob } from '../../platform/queue/queue';
import type { Api } from '../access/api';

export function jobRoutes(api: Api, { database }: Backend): void {
  api(getJob, async ({ caller, params }) => {
    const job = await database
      .selectFrom('jobs')
      .selectAll()
      .where('id', '=', params.uuid)
      .where('company_id', '=', caller.companyId)
      .executeTakeFirst();
    if (!job) throw new HttpError(404, jobMessages.notFound());
    return describeJob(job);
  });
}
