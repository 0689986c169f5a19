import type { Colour } from '../../../contracts/conversion';
import { reconvertSource } from '../../../core';
import { loadPluginModels } from '../../platform/plugins/plugins';
import type { JobKind, WorkResult } from '../../platform/queue/job-kind';
import { authorOf } from '../companies/actors';
import type { UploadedFile } from '../uploads/staging';
import type { ImportPayload } from './import-job';
import { retryMessages } from './messages';
import { lockModel, requireModel, showInLibrary, sourceOf, type Source } from './records';
import { currentDocument, saveChecked } from './scene';
import { addSourceName, takeFromUpload } from './upload-files';

export type ConvertPayload = ImportPayload & {
  added: UploadedFile[];
  /** The source that is converted again. Absent for the first. */
  from?: string;
  /** Absent in a job that an earlier release queued. */
  by?: string;
};

export interface ConvertResult extends WorkResult {
  name: string;
  source: Source;
  colours: Colour[];
  /** Absent for the first source, which the model's row has. */
  before?: Source;
  plugins: string[];
}

/** Converts an upload again, as an edit of the saved draft. A failure leaves the model as it was. */
export const convertJob: JobKind<ConvertPayload, ConvertResult> = {
  name: 'convert',
  shown: true,
  whyNoRetry: ({ added = [] }, isKept) => (added.every(isKept) ? undefined : retryMessages.uploadNotKept()),
  loadWork: () => import('./convert-work'),
  async finish(
    transaction,
    { upload, from, by, actor, ...model },
    { name, source, colours, before, plugins: listed },
    { features },
  ) {
    await addSourceName(transaction, model, name, upload.files);
    await lockModel(transaction, model.modelId);
    const row = await requireModel(transaction, model.companyId, model.modelId);
    const plugins = await loadPluginModels(listed);
    const old = { ...(before ?? sourceOf(row)), name: from };
    const { document } = reconvertSource(currentDocument({ plugins }, row), plugins.slices, old, { ...source, name });
    await saveChecked({ database: transaction, plugins, features }, authorOf(by ?? row.updated_by, actor), row, {
      document,
      revision: row.revision,
    });
    await showInLibrary(transaction, model.modelId, { thumbnail: source.thumbnail, colours });
  },
  discard: (transaction, { added, ...model }) => takeFromUpload(transaction, model, added),
};
