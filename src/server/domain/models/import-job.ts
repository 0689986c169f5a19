import type { Actor } from '../../../contracts/actor';
import type { Colour, ImportOptions } from '../../../contracts/conversion';
import type { SceneDocument } from '../../../contracts/document';
import type { Backend } from '../../platform/backend';
import type { Database } from '../../platform/database/connect';
import { fromJson, toJson } from '../../platform/database/json';
import type { JobKind, WorkResult } from '../../platform/queue/job-kind';
import type { ModelRef } from '../../platform/storage-keys';
import { authorOf } from '../companies/actors';
import { announce } from '../events/model-events';
import { removeModel, type Source, type Upload } from './records';
import { searchTextOf } from './search-text';

/** A job that an earlier release queued has no `actor` and no `maxFileBytes`. */
export type ImportPayload = ModelRef & {
  upload: Upload;
  options: ImportOptions;
  revisions?: Source['revisions'];
  actor?: Actor;
  maxFileBytes?: number;
};
export type ImportResult = WorkResult & { source: Source; colours: Colour[]; variants: SceneDocument['variants'] };

async function record(
  transaction: Database,
  { companyId, modelId, actor }: ImportPayload,
  { source, colours, variants }: ImportResult,
  backend: Backend,
): Promise<void> {
  const model = transaction.updateTable('models').where('id', '=', modelId);
  const row = await model
    .set({ colours: toJson(colours) })
    .returning(['name', 'document', 'updated_by'])
    .executeTakeFirst();
  if (!row) return;
  const stored = fromJson(row, 'document');
  // Settings that were saved while it ran apply to each variant.
  const imported = variants.map((each) => ({ ...each, slices: { ...stored.variants[0]!.slices, ...each.slices } }));
  const document = { ...stored, variants: imported };
  await model
    .set({
      source: toJson(source),
      document: toJson(document),
      search_text: searchTextOf(row.name, document),
    })
    .execute();
  await announce(backend, transaction, {
    companyId,
    modelId,
    type: 'uploaded',
    actor: authorOf(row.updated_by, actor).actor,
  });
}

export const importJob: JobKind<ImportPayload, ImportResult> = {
  name: 'import',
  shown: true,
  survivesDeletion: true,
  loadWork: () => import('./import-work'),
  finish: record,
  // A refused upload leaves no model. The job keeps the cause.
  discard: removeModel,
};
