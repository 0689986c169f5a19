import type { Backend } from '../../platform/backend';
import { keys, type ModelRef } from '../../platform/storage-keys';
import { ownerOf } from './queries';

/** The model may have been refused, or deleted while the job wrote files for it. */
export async function removeFilesIfGone({ database, files }: Backend, model: ModelRef): Promise<void> {
  if (!(await ownerOf(database, model.modelId))) await files.remove(keys.model(model));
}
