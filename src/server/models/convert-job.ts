import type { JobKind } from '../jobs/job-kind';
import type { UploadedFile } from '../uploads/staging';
import { importJob, type ImportPayload, type ImportResult } from './import-job';
import { takeFromUpload } from './upload-files';

/** Imports a model's upload again. When that fails the model stays as it was, and refused files that were `added` go. */
export const convertJob: JobKind<ImportPayload & { added: UploadedFile[] }, ImportResult> = {
  name: 'convert',
  loadWork: importJob.loadWork,
  finish: importJob.finish,
  discard: (transaction, { added, ...model }) => takeFromUpload(transaction, model, added),
};
