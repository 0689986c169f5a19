// Reads what an outside plugin's folder holds. Each error completes "The plugin did not load:".
import { existsSync } from 'node:fs';
import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Script } from 'node:vm';
import { MessageError, toMessage } from '../../../contracts/message';
import {
  apiMismatch,
  BUILT,
  ENTRY,
  FILE_START,
  manifestSchema,
  NEEDS_THREE,
  type Manifest,
} from '../../../contracts/outside-plugin';
import { decodeText } from '../../../contracts/text';
import { validate } from '../../../core';
import { contentHash } from '../storage-keys';
import { outsidePluginMessages as messages } from './messages';
import { nearestName, unknownKey } from './misspelling';

/** Held in memory, so that building the plugin again disturbs no running server. */
export interface BrowserFiles {
  hash: string;
  /** The entry's definitions, as an expression. */
  entry: string;
  /** The lazy chunks, by their names. */
  chunks: Map<string, string>;
}

export async function readJson(path: string): Promise<unknown> {
  try {
    return JSON.parse(decodeText(await readFile(path)));
  } catch (error) {
    const missing = (error as NodeJS.ErrnoException).code === 'ENOENT';
    const detail = missing ? messages.noFile({ path }) : messages.unreadable({ path, cause: toMessage(error) });
    throw new MessageError(detail, { cause: error });
  }
}

export async function readManifest(folder: string): Promise<Manifest> {
  const json = await readJson(join(folder, 'package.json'));
  const manifest = manifestSchema.safeParse(json).data;
  // A later API may have more keys. The caller reports the version mismatch, which is the real cause.
  if (manifest && apiMismatch(manifest.plinth.api)) return manifest;
  const keys = Object.keys(manifestSchema.shape.plinth.shape);
  const key = unknownKey((json as { plinth?: unknown } | null)?.plinth, keys);
  if (key === undefined) return validate(manifestSchema, json, 'package.json');
  const nearest = nearestName(key, keys);
  throw new MessageError(nearest ? messages.misspeltKey({ key, nearest }) : messages.unknownKey({ key }));
}

export function checkApi(wanted: string): void {
  const mismatch = apiMismatch(wanted);
  if (mismatch) throw new MessageError(mismatch);
}

export async function readBrowserFiles(folder: string): Promise<BrowserFiles> {
  const names = await readdir(join(folder, BUILT.browser)).catch(() => []);
  const chunks = new Map<string, string>();
  for (const name of names.filter((each) => each.endsWith('.js')).toSorted())
    chunks.set(name, await readFile(join(folder, BUILT.browser, name), 'utf8'));
  const hash = contentHash(JSON.stringify([...chunks]));
  const file = chunks.get(ENTRY.slice(2))?.trim();
  chunks.delete(ENTRY.slice(2));
  if (!file?.startsWith(FILE_START)) throw new MessageError(messages.notBuilt());
  const entry = file.slice(FILE_START.length).replace(/;$/, '');
  try {
    // A syntax check only. All plugins' entries are sent as one file, so one broken entry would break them all.
    void new Script(`'use strict'; (${entry})`);
  } catch (error) {
    throw new MessageError(messages.damaged({ cause: toMessage(error) }), { cause: error });
  }
  return { hash, entry, chunks };
}

export interface ViewerFile {
  hash: string;
  code: string;
  needsThree: boolean;
}

/** Undefined for a plugin without a viewer half. */
export async function readViewerFile(folder: string): Promise<ViewerFile | undefined> {
  const path = join(folder, BUILT.viewer);
  if (!existsSync(path)) return undefined;
  const code = await readFile(path, 'utf8');
  return { hash: contentHash(code), code, needsThree: code.startsWith(NEEDS_THREE.trim()) };
}
