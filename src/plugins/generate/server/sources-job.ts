import type { Actor } from '../../../contracts/actor';
import { announce } from '../../../server/domain/events/model-events';
import { addSourceName, takeFromUpload } from '../../../server/domain/models/upload-files';
import type { JobKind } from '../../../server/platform/queue/job-kind';
import { photosOf, type StoredRecipe } from './stored-recipe';

/** `names` has one for each size. */
export type SourcesPayload = StoredRecipe & { names: string[]; actor: Actor };

/** Makes sizes from photos. The document is not touched: an edit names the sources afterwards. */
export const sourcesJob: JobKind<SourcesPayload> = {
  name: 'generate.sources',
  loadWork: () => import('./sources-work'),
  async finish(transaction, payload, _result, backend) {
    const { companyId, modelId, names, actor } = payload;
    for (const [at, source] of names.entries()) {
      await addSourceName(transaction, { companyId, modelId }, source, photosOf(payload, at));
      await announce(backend, transaction, { companyId, modelId, type: 'uploaded', source, actor });
    }
  },
  discard: (transaction, { added, ...model }) => takeFromUpload(transaction, model, added),
};
