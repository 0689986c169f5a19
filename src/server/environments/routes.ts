import { addEnvironment } from '../../contracts/api/environments';
import type { Backend } from '../backend';
import type { Api } from '../http/api';
import { HttpError } from '../http/errors';
import { enqueue } from '../jobs/queue';
import { refOf, requireModel } from '../models/records';
import { addToUpload } from '../models/upload-files';
import { contentHash } from '../storage-keys';
import { uploadMessages } from '../uploads/messages';
import { withClaimed } from '../uploads/staging';
import { environmentJob } from './environment-job';

export function environmentRoutes(api: Api, backend: Backend): void {
  const { database, jobs } = backend;

  api(addEnvironment, async ({ caller, params }) => {
    const model = refOf(await requireModel(database, caller.companyId, params.uuid));
    const started = await withClaimed(backend, model, async (added) => {
      const [upload] = added;
      if (!upload || added.length > 1) throw new HttpError(400, uploadMessages.oneEnvironment({ files: added.length }));
      // Named before it is made, since a job's result does not reach the caller.
      const file = `${contentHash(upload.id)}.env`;
      const job = await database.transaction().execute(async (transaction) => {
        await addToUpload(transaction, model, added, { [file]: added });
        return enqueue(transaction, environmentJob, { ...model, upload, file });
      });
      return { file, jobId: job.id };
    });
    jobs.wake();
    return started;
  });
}
