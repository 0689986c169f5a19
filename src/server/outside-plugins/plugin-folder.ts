// Reads what an outside plugin's folder holds. Each error completes "The plugin did not load:".
import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Script } from 'node:vm';
import { apiMismatch, BUILT, ENTRY, FILE_START, manifestSchema, type Manifest } from '../../contracts/outside-plugin';
import { decodeText } from '../../contracts/text';
import { messageOf, validate } from '../../core';
import { contentHash } from '../storage-keys';
import { didYouMean, unknownKey } from './misspelling';

/** Held in memory, so that building the plugin again disturbs no running server. */
export interface BrowserFiles {
  hash: string;
  /** The entry's definitions, as an expression. */
  entry: string;
  /** The lazy chunks, by their names. */
  chunks: Map<string, string>;
}

export const NOT_BUILT = 'it is not built. Run "plinth plugin build" in its folder.';

export async function readJson(path: string): Promise<unknown> {
  try {
    return JSON.parse(decodeText(await readFile(path)));
  } catch (error) {
    const missing = (error as NodeJS.ErrnoException).code === 'ENOENT';
    throw new Error(`Cannot read ${path}: ${missing ? 'there is no such file' : messageOf(error)}`, { cause: error });
  }
}

export async function readManifest(folder: string): Promise<Manifest> {
  const json = await readJson(join(folder, 'package.json'));
  const manifest = manifestSchema.safeParse(json).data;
  // A later API may have more keys, and the mismatch says more than they would.
  if (manifest && apiMismatch(manifest.plinth.api)) return manifest;
  const keys = Object.keys(manifestSchema.shape.plinth.shape);
  const key = unknownKey((json as { plinth?: unknown } | null)?.plinth, keys);
  if (key !== undefined) throw new Error(`package.json: "${key}" is not a key of "plinth".` + didYouMean(key, keys));
  return validate(manifestSchema, json, 'package.json');
}

export function checkApi(wanted: string): void {
  const mismatch = apiMismatch(wanted);
  if (mismatch) throw new Error(mismatch);
}

export async function readBrowserFiles(folder: string): Promise<BrowserFiles> {
  const names = await readdir(join(folder, BUILT.browser)).catch(() => []);
  const chunks = new Map<string, string>();
  for (const name of names.filter((each) => each.endsWith('.js')).toSorted())
    chunks.set(name, await readFile(join(folder, BUILT.browser, name), 'utf8'));
  const hash = contentHash(JSON.stringify([...chunks]));
  const file = chunks.get(ENTRY.slice(2))?.trim();
  chunks.delete(ENTRY.slice(2));
  if (!file?.startsWith(FILE_START)) throw new Error(NOT_BUILT);
  const entry = file.slice(FILE_START.length).replace(/;$/, '');
  try {
    // Compiled and never run. All plugins' entries share one file, which a single broken one would spoil.
    void new Script(`'use strict'; (${entry})`);
  } catch (error) {
    throw new Error(`its browser entry is damaged (${messageOf(error)}). Build it again.`, { cause: error });
  }
  return { hash, entry, chunks };
}
