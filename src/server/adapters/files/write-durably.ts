import { randomUUID } from 'node:crypto';
import { mkdir, open, rename, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';

/** Write, sync, rename: after a crash the file is whole or absent. */
export async function writeDurably(path: string, content: Uint8Array | AsyncIterable<Uint8Array>): Promise<void> {
  const folder = dirname(path);
  const firstMade = await mkdir(folder, { recursive: true });
  const partial = join(folder, `.${randomUUID()}.partial`);
  try {
    const file = await open(partial, 'wx');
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
  // A new name is durable only once the folder that lists it is. Windows cannot sync a folder.
  if (process.platform === 'win32') return;
  const top = firstMade ? dirname(firstMade) : folder;
  for (let each = folder; each.length >= top.length; each = dirname(each)) {
    const handle = await open(each, 'r');
    await handle.sync().finally(() => handle.close());
    if (each === top) break;
  }
}
