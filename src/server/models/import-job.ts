import type { JobKind, WorkResult } from '../jobs/job-kind';
import type { ModelRef } from '../storage-keys';
import { removeModel, type Source, type Upload } from './records';

export type ImportPayload = ModelRef & { upload: Upload };
export type ImportResult = WorkResult & { source: Source };

export const importJob: JobKind<ImportPayload, ImportResult> = {
  name: 'import',
  loadWork: () => import('./import-work'),
  async finish(transaction, { modelId }, { source }) {
    await transaction
      .updateTable('models')
      .set({ source: JSON.stringify(source) })
      .where('id', '=', modelId)
      .execute();
  },
  // No half-made model remains. The job keeps the cause.
  fail: removeModel,
};
