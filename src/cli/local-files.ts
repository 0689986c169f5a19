import { readdir, readFile, stat } from 'node:fs/promises';
import { posix } from 'node:path';
import { DEFAULT_MAX_FILE_BYTES, fileTooBig } from '../contracts/files';
import type { Format } from '../contracts/formats';
import type { FileSet } from '../pipeline/import/file-set';
import { Refusal } from '../pipeline/refusal';

export const MAX_FILE_BYTES = Number(process.env.PLINTH_MAX_FILE_BYTES) || DEFAULT_MAX_FILE_BYTES;

/** A model may lie in a huge folder, such as a home folder. The search for its files stops after this many. */
const MAX_ENTRIES = 20_000;

async function walk(root: string): Promise<string[]> {
  const files: string[] = [];
  const folders: string[] = [root];
  for (const folder of folders) {
    if (files.length + folders.length > MAX_ENTRIES) break;
    for (const entry of await readdir(folder, { withFileTypes: true }).catch(() => [])) {
      if (!entry.name.startsWith('.')) (entry.isDirectory() ? folders : files).push(posix.join(folder, entry.name));
    }
  }
  return files.toSorted();
}

/** The user's own disk. Any exact reference is followed, and the rest are looked for below `root` and among `also`. */
export function localFiles(root: string, formats: readonly Format[], also: string[] = []): FileSet {
  let listing: Promise<string[]> | undefined;
  return {
    formats,
    list: () => (listing ??= walk(root).then((found) => [...new Set([...found, ...also])])),
    has: async (path) => (await stat(path).catch(() => undefined))?.isFile() ?? false,
    async read(path) {
      const { size } = await stat(path);
      if (size > MAX_FILE_BYTES) throw new Refusal(fileTooBig(path, size, MAX_FILE_BYTES));
      return readFile(path);
    },
  };
}
