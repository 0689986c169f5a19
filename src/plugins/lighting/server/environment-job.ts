import { takeFromUpload } from '../../../server/domain/models/upload-files';
import type { UploadedFile } from '../../../server/domain/uploads/staging';
import type { JobKind } from '../../../server/platform/queue/job-kind';
import type { ModelRef } from '../../../server/platform/storage-keys';

export type EnvironmentPayload = ModelRef & { upload: UploadedFile; file: string };

/** Filters an uploaded panorama into a draft file. The document is not touched: an edit names the file afterwards. */
export const environmentJob: JobKind<EnvironmentPayload> = {
  name: 'environment',
  loadWork: () => import('./environment-work'),
  finish: () => Promise.resolve(),
  discard: (transaction, { upload, ...model }) => takeFromUpload(transaction, model, [upload]),
};
