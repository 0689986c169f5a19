import { Readable } from 'node:stream';
import type { FileStore } from '../../platform/files/file-store';
import { contentName, keys, type Content, type ModelRef } from '../../platform/storage-keys';

/** Stores a private file of a model under a name made from its content, and returns that name. */
export async function keepDraft(
  files: FileStore,
  model: ModelRef,
  content: Content,
  extension: string,
): Promise<string> {
  const file = contentName(content, extension);
  await files.write(keys.draft(model, file), content instanceof Uint8Array ? content : Readable.from(content));
  return file;
}

/** Where the thumbnail of a user's own poster is. */
export const thumbnailName = (poster: string): string => poster.replace(/\.jpeg$/, '.small.jpeg');

/** Where such a poster is with nothing behind the product, if it came with a clear background. */
export const clearName = (poster: string): string => poster.replace(/\.jpeg$/, '.clear.avif');
