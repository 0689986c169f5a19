import type { JobKind } from '../../platform/queue/job-kind';
import type { UploadedFile } from '../uploads/staging';
import type { ImportPayload } from './import-job';
import { addSourceName, takeFromUpload } from './upload-files';

export type SourcePayload = ImportPayload & { source: string; added: UploadedFile[] };

/** Converts a further model for a variant. The document is not touched: an edit names the source afterwards. */
export const sourceJob: JobKind<SourcePayload> = {
  name: 'source',
  loadWork: () => import('./source-work'),
  finish: (transaction, { source, upload, ...model }) => addSourceName(transaction, model, source, upload.files),
  discard: (transaction, { added, ...model }) => takeFromUpload(transaction, model, added),
};
