import { openAsBlob, type Dirent } from 'node:fs';
import { readdir, readFile, stat } from 'node:fs/promises';
import { posix } from 'node:path';
import { fileTooBig, LARGE_FILE_BYTES } from '../contracts/files';
import type { Format } from '../contracts/formats';
import { nameOfBytes } from '../contracts/names/code-pages';
import { UnusableFile, type FileSet } from '../pipeline/import/file-set';

export const MAX_FILE_BYTES = Number(process.env.PLINTH_MAX_FILE_BYTES) || LARGE_FILE_BYTES;

/** A model may lie in a huge folder, such as a home folder. The search for its files stops after this many. */
const MAX_ENTRIES = 20_000;

/** A file's place on the disk. It is bytes, since a name that was unzipped from a code page is not UTF-8. */
export type DiskPath = Buffer | string;

/**
 * The files below a folder, but for hidden ones, in order: each one's path within it, and its place on the disk.
 * With `maxEntries` it is only a search, which gives up after so many, and passes over folders that it cannot read.
 */
export async function filesBelow(root: string, maxEntries?: number): Promise<Map<string, DiskPath>> {
  const files: [string, Buffer][] = [];
  const folders: [string, Buffer][] = [['', Buffer.from(root)]];
  for (const [folder, place] of folders) {
    if (maxEntries && files.length + folders.length > maxEntries) break;
    const entries: Dirent<Buffer>[] = await readdir(place, { withFileTypes: true, encoding: 'buffer' }).catch(
      (error: unknown) => (maxEntries ? [] : Promise.reject(error)),
    );
    for (const entry of entries) {
      const name = nameOfBytes(entry.name);
      if (name.startsWith('.')) continue;
      const found = entry.isDirectory() ? folders : files;
      found.push([posix.join(folder, name), Buffer.concat([place, Buffer.from('/'), entry.name])]);
    }
  }
  return new Map(files.toSorted(([a], [b]) => (a < b ? -1 : 1)));
}

export interface LocalFiles extends FileSet {
  blob(path: string): Promise<Blob>;
}

/** The user's own disk. Any exact reference is followed, and the rest are looked for below `root` and among `also`. */
export function localFiles(root: string, formats: readonly Format[], also: string[] = []): LocalFiles {
  const places = new Map<string, DiskPath>();
  const placeOf = (path: string): DiskPath => places.get(path) ?? path;
  async function walk(): Promise<string[]> {
    for (const [path, place] of await filesBelow(root, MAX_ENTRIES)) places.set(posix.join(root, path), place);
    return [...new Set([...places.keys(), ...also])];
  }
  let listing: Promise<string[]> | undefined;
  return {
    formats,
    list: () => (listing ??= walk()),
    has: async (path) => (await stat(placeOf(path)).catch(() => undefined))?.isFile() ?? false,
    blob: (path) => openAsBlob(placeOf(path)),
    async read(path) {
      const { size } = await stat(placeOf(path));
      if (size > MAX_FILE_BYTES) throw new UnusableFile(fileTooBig(path, size, MAX_FILE_BYTES));
      return readFile(placeOf(path));
    },
  };
}
