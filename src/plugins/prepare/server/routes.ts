import type { Api } from '../../../server/domain/access/api';
import { refOf, requireModel } from '../../../server/domain/models/records';
import { requireSource, sourceNamesOf } from '../../../server/domain/models/sources';
import { addToUpload } from '../../../server/domain/models/upload-files';
import type { Backend } from '../../../server/platform/backend';
import { HttpError } from '../../../server/platform/errors/http-error';
import { enqueue } from '../../../server/platform/queue/queue';
import { contentHash } from '../../../server/platform/storage-keys';
import { prepareSource } from '../contract/endpoints';
import { prepareMessages } from '../contract/messages';
import { MAX_STEPS } from '../contract/step';
import { prepareJob } from './prepare-job';

export function prepareRoutes(api: Api, backend: Backend): void {
  const { database, jobs } = backend;

  api(prepareSource, async ({ caller: { companyId, actor }, params, body }) => {
    const { steps } = body;
    const row = await requireModel(database, companyId, params.uuid);
    const { facts, ...from } = await requireSource(backend, row, body.from);
    const stray = steps.find(({ part }) => !facts.parts.some(({ key }) => key === part));
    if (stray) throw new HttpError(400, prepareMessages.noPart({ key: stray.part }));
    if ((from.revisions?.length ?? 0) + steps.length > MAX_STEPS)
      throw new HttpError(409, prepareMessages.tooManySteps({ limit: MAX_STEPS }));

    // The same steps give the same model, so repeating them after an undo makes nothing.
    const source = `${contentHash(JSON.stringify([body.from, from.file, steps]))}.json`;
    const model = refOf(row);
    const extent = { bounds: facts.bounds, size: facts.size };
    const job = await database.transaction().execute(async (transaction) => {
      // It is kept for a month from now, and cleared away if no draft has named it by then.
      await addToUpload(transaction, model, [], { [source]: from.upload.files });
      if (sourceNamesOf(row).includes(source)) return undefined;
      return enqueue(transaction, prepareJob, { ...model, from, extent, steps, source, actor });
    });
    jobs.wake();
    return { source, jobId: job?.id };
  });
}
