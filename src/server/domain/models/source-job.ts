import type { JobKind } from '../../platform/queue/job-kind';
import { PLINTH } from '../companies/actors';
import { announce } from '../events/model-events';
import type { UploadedFile } from '../uploads/staging';
import type { ImportPayload } from './import-job';
import { addSourceName, takeFromUpload } from './upload-files';

export type SourcePayload = ImportPayload & { source: string; added: UploadedFile[] };

/** Converts a further model for a variant. The document is not touched: an edit names the source afterwards. */
export const sourceJob: JobKind<SourcePayload> = {
  name: 'source',
  loadWork: () => import('./source-work'),
  async finish(transaction, { companyId, modelId, source, upload, actor = PLINTH }, _result, backend) {
    await addSourceName(transaction, { companyId, modelId }, source, upload.files);
    await announce(backend, transaction, { companyId, modelId, type: 'uploaded', source, actor });
  },
  discard: (transaction, { added, ...model }) => takeFromUpload(transaction, model, added),
};
