import { clearName, thumbnailName } from '../../../server/domain/models/drafts';
import { HttpError } from '../../../server/platform/errors/http-error';
import type { FileStore } from '../../../server/platform/files/file-store';
import { keys, type ModelRef } from '../../../server/platform/storage-keys';
import { macroMessages } from './messages';

/** The folder that holds a model's uploaded files. The company in the key keeps another's out of reach. */
export const draftFolder = (model: ModelRef): string => keys.draft(model, '').slice(0, -1);

/** Copies the files that a model lacks, from the first folder that has each. A dry run only looks for them. */
export async function borrow(
  files: FileStore,
  model: ModelRef,
  wanted: readonly string[],
  folders: readonly string[],
  dryRun = false,
): Promise<void> {
  const exists = async (key: string): Promise<boolean> => (await files.size(key)) !== undefined;
  for (const file of wanted) {
    if (await exists(keys.draft(model, file))) continue;
    const found = await Promise.all(folders.map((folder) => exists(`${folder}/${file}`)));
    const folder = folders[found.indexOf(true)];
    if (!folder) throw new HttpError(404, macroMessages.fileGone({ file }));
    if (dryRun) continue;
    // Environments and posters have thumbnails. The file is copied last, since its presence means that all are there.
    for (const name of new Set([`${file}.webp`, thumbnailName(file), clearName(file), file]))
      if (await exists(`${folder}/${name}`)) await files.copy(`${folder}/${name}`, keys.draft(model, name));
  }
}
