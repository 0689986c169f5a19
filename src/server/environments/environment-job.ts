import type { JobKind } from '../jobs/job-kind';
import { takeFromUpload } from '../models/upload-files';
import type { ModelRef } from '../storage-keys';
import type { UploadedFile } from '../uploads/staging';

export type EnvironmentPayload = ModelRef & { upload: UploadedFile; file: string };

/** Filters an uploaded panorama into a draft file. The document is not touched: an edit names the file afterwards. */
export const environmentJob: JobKind<EnvironmentPayload> = {
  name: 'environment',
  loadWork: () => import('./environment-work'),
  finish: () => Promise.resolve(),
  discard: (transaction, { upload, ...model }) => takeFromUpload(transaction, model, [upload]),
};
