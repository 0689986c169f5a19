import { randomUUID } from 'node:crypto';
import { mkdir, open, rename, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { OWNER_ONLY } from './owner-only';

/** Write, sync, rename: after a crash the file is whole or absent. Only its owner may read it. */
export async function writeDurably(path: string, content: Uint8Array | AsyncIterable<Uint8Array>): Promise<void> {
  const folder = dirname(path);
  const firstMade = await mkdir(folder, { recursive: true, mode: OWNER_ONLY.folder });
  const partial = join(folder, `.${randomUUID()}.partial`);
  try {
    const file = await open(partial, 'wx', OWNER_ONLY.file);
    try {
      await writeFile(file, content);
      await file.sync();
    } finally {
      await file.close();
    }
    await rename(partial, path);
  } catch (error) {
    await rm(partial, { force: true });
    throw error;
  }
  const top = firstMade ? dirname(firstMade) : folder;
  for (let each = folder; each.length >= top.length; each = dirname(each)) {
    await syncFolder(each);
    if (each === top) break;
  }
}

/** A new name is durable only once the folder that lists it is. Windows cannot sync a folder. */
export async function syncFolder(folder: string): Promise<void> {
  if (process.platform === 'win32') return;
  const handle = await open(folder, 'r');
  await handle.sync().finally(() => handle.close());
}
