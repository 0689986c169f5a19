import type { Api } from '../../../server/domain/access/api';
import { refOf, requireModel } from '../../../server/domain/models/records';
import { addToUpload } from '../../../server/domain/models/upload-files';
import { withClaimedAssets } from '../../../server/domain/uploads/staging';
import type { Backend } from '../../../server/platform/backend';
import { HttpError } from '../../../server/platform/errors/http-error';
import { enqueue } from '../../../server/platform/queue/queue';
import { contentHash } from '../../../server/platform/storage-keys';
import { addEnvironment } from '../contract';
import { environmentJob } from './environment-job';
import { environmentMessages } from './messages';

export function environmentRoutes(api: Api, backend: Backend): void {
  const { database, jobs } = backend;

  api(addEnvironment, async ({ caller, params }) => {
    const model = refOf(await requireModel(database, caller.companyId, params.uuid));
    const started = await withClaimedAssets(backend, model, async (added) => {
      const [upload] = added;
      if (!upload || added.length > 1)
        throw new HttpError(400, environmentMessages.oneEnvironment({ files: added.length }));
      // Named before it is made, since a job's result does not reach the caller.
      const file = `${contentHash(upload.id)}.env`;
      const job = await database.transaction().execute(async (transaction) => {
        await addToUpload(transaction, model, added, { [file]: added });
        return enqueue(transaction, environmentJob, { ...model, upload, file, actor: caller.actor });
      });
      return { file, jobId: job.id };
    });
    jobs.wake();
    return started;
  });
}
