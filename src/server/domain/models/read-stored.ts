// Reads stored files and checks that they are intact, so that damage in the store is not blamed on the user.
import { buffer } from 'node:stream/consumers';
import type { RangedFile } from '../../../contracts/zip/ranged-file';
import type { FileStore } from '../../platform/files/file-store';
import { inMemory } from '../../platform/http/send-file';
import { keys, type ModelRef } from '../../platform/storage-keys';
import { fitsItsName } from '../parts/intact-part';
import type { UploadedFile } from '../uploads/staging';

export class DamagedFile extends Error {
  constructor(key: string) {
    super(`${key} is missing, or is not as it was stored`);
  }
}

export async function requireUpload(files: FileStore, model: ModelRef, { id, bytes }: UploadedFile): Promise<void> {
  if ((await files.size(keys.upload(model, id))) !== bytes) throw new DamagedFile(keys.upload(model, id));
}

export async function readUpload(files: FileStore, model: ModelRef, upload: UploadedFile): Promise<Uint8Array> {
  await requireUpload(files, model, upload);
  return files.read(keys.upload(model, upload.id));
}

export function rangesOfUpload(files: FileStore, model: ModelRef, { id, bytes }: UploadedFile): RangedFile {
  return { size: bytes, read: (start, end) => buffer(files.stream(keys.upload(model, id), { start, end: end - 1 })) };
}

export async function readDraft(files: FileStore, model: ModelRef, file: string): Promise<Uint8Array> {
  const content = await files.read(keys.draft(model, file));
  if (!(await fitsItsName(file, inMemory(Buffer.from(content.buffer, content.byteOffset, content.length)))))
    throw new DamagedFile(keys.draft(model, file));
  return content;
}
