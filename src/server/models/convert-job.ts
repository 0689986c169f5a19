import type { JobKind } from '../jobs/job-kind';
import type { UploadedFile } from '../uploads/staging';
import { importJob, type ImportPayload, type ImportResult } from './import-job';
import { takeFromUpload } from './upload-files';

/** Imports a model's upload again. A failure leaves the model as it was, and a refusal removes the `added` files. */
export const convertJob: JobKind<ImportPayload & { added: UploadedFile[] }, ImportResult> = {
  name: 'convert',
  loadWork: importJob.loadWork,
  finish: importJob.finish,
  discard: (transaction, { added, ...model }) => takeFromUpload(transaction, model, added),
};
