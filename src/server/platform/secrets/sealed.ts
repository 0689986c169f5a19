// Secrets that Plinth must read back, such as a store's token. Their key is never in the database that holds them.
import { randomBytes, randomUUID } from 'node:crypto';
import { link, readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { OWNER_ONLY } from '../owner-only';
import type { Settings } from '../settings/settings';
import { syncFolder } from '../write-durably';
import { Keyring } from './keyring';

export type KeySource = Pick<Settings, 'PLINTH_DATA' | 'PLINTH_SECRET_KEY'>;

/** In the data folder. Made at the first start, unless `PLINTH_SECRET_KEY` is set. */
export const SECRET_KEY_FILE = 'secret.key';

async function storedKeys({ PLINTH_DATA }: KeySource): Promise<string[]> {
  try {
    return [(await readFile(join(PLINTH_DATA, SECRET_KEY_FILE), 'utf8')).trim()].filter(Boolean);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return [];
    throw error;
  }
}

/** `link` fails if the name exists, so two processes that race end up with the same key. */
async function createKey({ PLINTH_DATA }: KeySource): Promise<void> {
  const partial = join(PLINTH_DATA, `.${randomUUID()}.partial`);
  try {
    await writeFile(partial, `${randomBytes(32).toString('hex')}\n`, { mode: OWNER_ONLY.file, flush: true });
    await link(partial, join(PLINTH_DATA, SECRET_KEY_FILE));
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
  } finally {
    await rm(partial, { force: true });
  }
  await syncFolder(PLINTH_DATA);
}

/** The keys of the setting, then the data folder's. There may be none. */
export async function readKeyring(settings: KeySource): Promise<Keyring> {
  return new Keyring([...(settings.PLINTH_SECRET_KEY ?? []), ...(await storedKeys(settings))]);
}

const keyrings = new WeakMap<KeySource, Keyring>();

/** Creates a key if there is none. It is read once, so a key file that disappears is never replaced by a new key. */
export async function keyringOf(settings: KeySource): Promise<Keyring> {
  let keyring = keyrings.get(settings) ?? (await readKeyring(settings));
  if (!keyring.ids.length) {
    await createKey(settings);
    keyring = await readKeyring(settings);
  }
  if (!keyring.ids.length) throw new Error(`${join(settings.PLINTH_DATA, SECRET_KEY_FILE)} is empty`);
  keyrings.set(settings, keyring);
  return keyring;
}

export async function seal(settings: KeySource, purpose: string, text: string): Promise<string> {
  return (await keyringOf(settings)).seal(purpose, text);
}

export async function unseal(settings: KeySource, purpose: string, sealed: string): Promise<string> {
  return (await keyringOf(settings)).unseal(purpose, sealed);
}
