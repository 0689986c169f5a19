// The bytes of a staged file. One that is sent in several parts is a folder of them in the store, until it is claimed.
import { buffer } from 'node:stream/consumers';
import type { Selectable } from 'kysely';
import { bytesOfPart, countParts } from '../../../contracts/parts/part-sizes';
import type { Tables } from '../../platform/database/tables';
import type { FileStore } from '../../platform/files/file-store';
import { keys } from '../../platform/storage-keys';

export type StagedFile = Selectable<Tables['staged_files']>;

const keyOf = (file: StagedFile): string => keys.staged(file.company_id, file.id);
const isSplit = (file: StagedFile): boolean => file.upload_id !== null && countParts(file.granted_bytes) > 1;

export const partKey = (file: StagedFile, part: number): string =>
  isSplit(file) ? `${keyOf(file)}/${part}` : keyOf(file);

export const partsOf = (file: StagedFile): number[] =>
  Array.from({ length: countParts(file.granted_bytes) }, (_, part) => part);

/** The store alone says what has arrived, so a restart loses nothing and any server can answer. */
export async function missingParts(files: FileStore, file: StagedFile): Promise<number[]> {
  const sizes = new Map<string, number | undefined>();
  if (isSplit(file)) for await (const { key, bytes } of files.list(keyOf(file))) sizes.set(key, bytes);
  else sizes.set(keyOf(file), await files.size(keyOf(file)));
  return partsOf(file).filter((part) => sizes.get(partKey(file, part)) !== bytesOfPart(file.granted_bytes, part));
}

/** Undefined until all of it has arrived. */
export async function stagedSize(files: FileStore, file: StagedFile): Promise<number | undefined> {
  if (file.upload_id === null) return files.size(keyOf(file));
  return (await missingParts(files, file)).length ? undefined : file.granted_bytes;
}

async function* joined(files: FileStore, file: StagedFile): AsyncIterable<Uint8Array> {
  for (const part of partsOf(file)) yield* files.stream(partKey(file, part));
}

export const readStaged = (files: FileStore, file: StagedFile): Promise<Uint8Array> =>
  isSplit(file) ? buffer(joined(files, file)) : files.read(keyOf(file));

export const copyStaged = (files: FileStore, file: StagedFile, to: string): Promise<void> =>
  isSplit(file) ? files.write(to, joined(files, file)) : files.copy(keyOf(file), to);
