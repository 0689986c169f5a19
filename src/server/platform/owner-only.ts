import { chmod, readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';

export const OWNER_ONLY = { file: 0o600, folder: 0o700 };

/**
 * Ignores a file that was deleted meanwhile, and disks that keep no modes, such as a container's mount of a host
 * folder.
 */
function unlessFixed(error: NodeJS.ErrnoException): undefined {
  if (!['ENOENT', 'EPERM', 'ENOTSUP', 'EROFS'].includes(error.code ?? '')) throw error;
}

/** Takes away the rights of the group and of others. */
export async function tighten(path: string): Promise<void> {
  const found = await stat(path).catch(unlessFixed);
  if (found && found.mode & 0o077) await chmod(path, found.mode & 0o700).catch(unlessFixed);
}

/** Children are tightened before their folder, so an owner-only folder can be skipped. */
export async function tightenTree(path: string): Promise<void> {
  const found = await stat(path).catch(unlessFixed);
  if (!found || !(found.mode & 0o077)) return;
  if (found.isDirectory()) await tightenContents(path);
  await tighten(path);
}

async function tightenContents(folder: string): Promise<void> {
  for (const entry of (await readdir(folder, { withFileTypes: true }).catch(unlessFixed)) ?? []) {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) await tightenContents(path);
    if (!entry.isSymbolicLink()) await tighten(path);
  }
}
