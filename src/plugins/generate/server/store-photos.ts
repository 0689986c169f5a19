import { findStoredModel } from '../../../server/domain/models/queries';
import type { UploadedFile } from '../../../server/domain/uploads/staging';
import type { Backend } from '../../../server/platform/backend';
import type { FileStore } from '../../../server/platform/files/file-store';
import { keys, type ModelRef } from '../../../server/platform/storage-keys';
import type { FoundPhoto, FoundPhotos } from './order-photos';
import type { RecipeWithPhotos } from './stored-recipe';

type Stored = RecipeWithPhotos & {
  /** Each once, the product's first. */
  photos: UploadedFile[];
};

const fileOf = ({ id, path, bytes }: FoundPhoto): UploadedFile => ({ id, path, bytes });

/** Writes the photos that were just sent. They count once a transaction lists them with the model. */
export async function storePhotos(
  files: FileStore,
  model: ModelRef,
  { recipe, photo, own }: FoundPhotos,
): Promise<Stored> {
  const all = [photo, ...own.filter(({ id }) => id !== photo.id)];
  for (const { id, content } of all) if (content) await files.write(keys.upload(model, id), content);
  return { recipe, photo: fileOf(photo), own: own.map(fileOf), photos: all.map(fileOf) };
}

export async function dropUnlessListed(
  { database, files }: Backend,
  model: ModelRef,
  photos: UploadedFile[],
): Promise<void> {
  const row = await findStoredModel(database, model);
  for (const { id } of photos) if (!row?.upload.includes(id)) await files.remove(keys.upload(model, id));
}
