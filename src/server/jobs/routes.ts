import { getJob } from '../../contracts/api/models';
import type { Backend } from '../backend';
import type { Api } from '../http/api';
import { HttpError } from '../http/errors';
import { jobMessages } from './messages';
import { describeJob } from './queue';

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
