import type { Backend } from '../../platform/backend';
import { keys, type ModelRef } from '../../platform/storage-keys';

/** The model may have been refused, or deleted while the job wrote files for it. */
export async function removeFilesIfGone({ database, files }: Backend, model: ModelRef): Promise<void> {
  const row = await database.selectFrom('models').select('id').where('id', '=', model.modelId).executeTakeFirst();
  if (!row) await files.remove(keys.model(model));
}
