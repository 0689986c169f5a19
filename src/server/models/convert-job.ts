import type { JobKind } from '../jobs/job-kind';
import { importJob, type ImportPayload, type ImportResult } from './import-job';

/** Imports a model's upload again. When that fails, the model stays as it was. */
export const convertJob: JobKind<ImportPayload, ImportResult> = {
  name: 'convert',
  loadWork: importJob.loadWork,
  finish: importJob.finish,
};
