import type { Colour, ImportOptions } from '../../contracts/conversion';
import type { JobKind, WorkResult } from '../jobs/job-kind';
import type { ModelRef } from '../storage-keys';
import { removeModel, type Source, type Upload } from './records';

export type ImportPayload = ModelRef & { upload: Upload; options: ImportOptions };
export type ImportResult = WorkResult & { source: Source; colours: Colour[] };

export const importJob: JobKind<ImportPayload, ImportResult> = {
  name: 'import',
  loadWork: () => import('./import-work'),
  async finish(transaction, { modelId }, { source, colours }) {
    await transaction
      .updateTable('models')
      .set({ source: JSON.stringify(source), colours: JSON.stringify(colours) })
      .where('id', '=', modelId)
      .execute();
  },
  // No half-made model remains. The job keeps the cause.
  fail: removeModel,
};
