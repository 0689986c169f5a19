import type { Colour } from '../../../contracts/conversion';
import type { SceneDocument } from '../../../contracts/document';
import type { Backend } from '../../platform/backend';
import type { Database } from '../../platform/database/connect';
import { toJson } from '../../platform/database/json';
import type { ModelRef } from '../../platform/storage-keys';
import type { Author } from '../companies/actors';
import { announce } from '../events/model-events';
import type { Source, Upload } from './records';
import { searchTextOf } from './search-text';
import { countUploads } from './upload-files';

export interface MadeModel {
  name: string;
  document: SceneDocument;
  source: Source;
  upload: Upload;
  colours: Colour[];
}

/** Saves what a plugin's job has made of a model, as its next revision. The company must be locked. */
export async function storeMade(
  backend: Pick<Backend, 'features'>,
  transaction: Database,
  { companyId, modelId }: ModelRef,
  { sub, actor }: Author,
  made: MadeModel,
): Promise<void> {
  const { revision } = await transaction
    .updateTable('models')
    .set((eb) => ({
      name: made.name,
      search_text: searchTextOf(made.name, made.document),
      document: toJson(made.document),
      source: toJson(made.source),
      upload: toJson(made.upload),
      colours: toJson(made.colours),
      revision: eb('revision', '+', 1),
      updated_at: Date.now(),
      updated_by: sub,
      saved_by: sub,
    }))
    .where('id', '=', modelId)
    .returning('revision')
    .executeTakeFirstOrThrow();
  await countUploads(transaction, { companyId, modelId }, { force: true });
  await announce(backend, transaction, { companyId, modelId, actor, type: 'uploaded' });
  await announce(backend, transaction, { companyId, modelId, actor, type: 'saved', revision });
}
