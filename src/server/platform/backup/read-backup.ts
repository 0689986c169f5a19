import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { forEachConcurrently } from '../concurrently';
import { migrationsOf } from '../database/migrate';
import type { StoredBy } from '../features';
import { SECRET_KEY_FILE } from '../secrets/sealed';
import {
  digestOf,
  FILE_INDEX,
  filePath,
  indexedFileSchema,
  linesOf,
  MANIFEST,
  manifestSchema,
  tablePath,
  type IndexedFile,
  type Manifest,
} from './format';

export async function* filesOf(folder: string): AsyncIterable<IndexedFile> {
  for await (const line of linesOf(join(folder, FILE_INDEX))) yield indexedFileSchema.parse(JSON.parse(line));
}

async function readManifest(folder: string, stored: readonly StoredBy[]): Promise<Manifest> {
  const text = await readFile(join(folder, MANIFEST), 'utf8').catch(({ code }: NodeJS.ErrnoException) => {
    if (code !== 'ENOENT' && code !== 'ENOTDIR') throw new Error(`Cannot read ${join(folder, MANIFEST)} (${code})`);
    throw new Error(`${folder} is no backup, or one that did not finish: it has no ${MANIFEST}.`);
  });
  let json: { format?: number } | null;
  try {
    json = JSON.parse(text.replace(/^\uFEFF/, '')) as typeof json;
  } catch {
    json = null;
  }
  const manifest = manifestSchema.safeParse(json).data;
  const known = migrationsOf(stored);
  const run = manifest && [manifest.migration, ...manifest.pluginMigrations];
  if (run ? run.some((name) => !Object.hasOwn(known, name)) : Number(json?.format) > 1)
    throw new Error('A newer version of Plinth made this backup. Restore it with that version.');
  if (!manifest) throw new Error(`The backup is damaged: ${MANIFEST} cannot be read.`);
  return manifest;
}

export interface Verified {
  manifest: Manifest;
  /** The keys of stored files that are missing or changed inside the backup. */
  changed: string[];
}

/** Reads a whole backup, and rejects unless every byte is as it was written. With `partial`, stored files may not be. */
export async function verifyBackup(
  folder: string,
  stored: readonly StoredBy[],
  { partial = false } = {},
): Promise<Verified> {
  const manifest = await readManifest(folder, stored);
  async function faultOf(path: string, { sha256 }: { sha256: string }): Promise<string | undefined> {
    const found = await digestOf(join(folder, path)).catch((error: NodeJS.ErrnoException) =>
      error.code === 'ENOENT' ? undefined : Promise.reject(error),
    );
    if (found === sha256) return undefined;
    return `The backup is damaged: ${path} ${found ? 'has changed since it was written' : 'is missing'}.`;
  }
  async function check(path: string, written: { sha256: string }): Promise<void> {
    const fault = await faultOf(path, written);
    if (fault) throw new Error(fault);
  }
  for (const table of manifest.tables) await check(tablePath(table.name), table);
  if (manifest.secretKey) await check(SECRET_KEY_FILE, manifest.secretKey);
  await check(FILE_INDEX, manifest.files);

  const faults = new Map<string, string>();
  await forEachConcurrently(filesOf(folder), async (file) => {
    const fault = await faultOf(filePath(file.key), file);
    if (fault) faults.set(file.key, fault);
  });
  if (faults.size && !partial)
    throw new Error([...faults.values(), 'With --partial, all else is restored.'].join('\n'));
  return { manifest, changed: [...faults.keys()] };
}
