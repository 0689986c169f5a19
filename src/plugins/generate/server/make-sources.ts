// The part of a job that makes each size's source from stored photos.
import { factsOf } from '../../../pipeline/audit/facts';
import { writeGlb } from '../../../pipeline/io';
import { keepDraft } from '../../../server/domain/models/drafts';
import { readUpload } from '../../../server/domain/models/read-stored';
import type { Source } from '../../../server/domain/models/records';
import type { FurtherSource } from '../../../server/domain/models/sources';
import type { UploadedFile } from '../../../server/domain/uploads/staging';
import type { FileStore } from '../../../server/platform/files/file-store';
import type { GeneratedModel } from '../pipeline/assemble';
import { conversionOf, generate } from '../pipeline/generate';
import type { Photo } from '../pipeline/photo';
import { photosOf, type StoredRecipe } from './stored-recipe';

export async function makeSizes(order: StoredRecipe, files: FileStore): Promise<GeneratedModel[]> {
  const read = async (file: UploadedFile): Promise<Photo> => ({
    name: file.path,
    bytes: await readUpload(files, order, file),
  });
  const own = new Map<string, Photo>();
  for (const file of order.own ?? []) own.set(file.id, await read(file));
  return generate({ ...(await read(order.photo)), own }, order.recipe);
}

/** Stores the model of the size at `place`. `description` is the file by which a variant may refer to it. */
export async function keepSource(
  order: StoredRecipe,
  files: FileStore,
  made: GeneratedModel,
  place: number,
): Promise<{ source: Source; description: Uint8Array }> {
  const source = {
    file: await keepDraft(files, order, await writeGlb(made.document), 'glb'),
    thumbnail: '',
    facts: factsOf(made.document),
    conversion: conversionOf(made),
    options: {},
  };
  const further: FurtherSource = { ...source, upload: { entry: order.photo.path, files: photosOf(order, place) } };
  return { source, description: new TextEncoder().encode(JSON.stringify(further)) };
}
