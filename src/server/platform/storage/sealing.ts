// Keeps the secret key and the database's sealed values in step.
import { join } from 'node:path';
import type { Database } from '../database/connect';
import { lockInTransaction } from '../database/locks';
import type { StoredBy } from '../features';
import { isSealed, type Keyring } from '../secrets/keyring';
import { keyringOf, readKeyring, SECRET_KEY_FILE, type KeySource } from '../secrets/sealed';
import { noteUnerased } from './erase';
import { sealedValues } from './sealed-values';

declare module '../database/tables' {
  interface Tables {
    /** The keys that may have sealed a value. A process that has them all need try no value. */
    sealing_keys: { id: string };
  }
}

interface Sealing {
  database: Database;
  settings: KeySource;
  stored: readonly StoredBy[];
}

const TURN = 'seal the secrets';

/** Undefined when the keys of these settings open every sealed value. */
export async function keyFault({ database, settings, stored }: Sealing): Promise<string | undefined> {
  const keyring = await readKeyring(settings);
  for await (const { purpose, value } of sealedValues(database, stored)) {
    if (!isSealed(value) || keyring.open(purpose, value) !== undefined) continue;
    const file = join(settings.PLINTH_DATA, SECRET_KEY_FILE);
    if (settings.PLINTH_SECRET_KEY) return "PLINTH_SECRET_KEY lacks a key that sealed this database's secrets";
    return keyring.ids.length
      ? `PLINTH_SECRET_KEY is not set, and ${file} is not the key that sealed this database's secrets`
      : `PLINTH_SECRET_KEY is not set and there is no ${file}, but this database's secrets are sealed`;
  }
  return undefined;
}

/** Whether the data folder's key is one that has sealed this database's secrets. */
export async function usesKeyFile({ database, settings: { PLINTH_DATA }, stored }: Sealing): Promise<boolean> {
  const keyring = await readKeyring({ PLINTH_DATA });
  for await (const { purpose, value } of sealedValues(database, stored))
    if (keyring.open(purpose, value) !== undefined) return true;
  return false;
}

async function requireFit(sealing: Sealing): Promise<void> {
  const fault = await keyFault(sealing);
  if (fault)
    throw new Error(
      `Wrong setting: ${fault}. List every key that it was run with in PLINTH_SECRET_KEY. ` +
        'If one is lost for good, see "plinth admin reseal --forget" in the manual.',
    );
}

async function recordKey(transaction: Database, { ids }: Keyring): Promise<void> {
  await transaction
    .insertInto('sealing_keys')
    .values({ id: ids[0]! })
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}

/** Throws unless the keys open all that is sealed, and seals what is not yet. */
export async function checkKeys({ database, settings, stored }: Sealing): Promise<void> {
  const recorded = (await database.selectFrom('sealing_keys').select('id').execute()).map(({ id }) => id);
  const { ids } = await readKeyring(settings);
  if (recorded.includes(ids[0] ?? '') && recorded.every((id) => ids.includes(id))) return;
  await database.transaction().execute(async (transaction) => {
    await lockInTransaction(transaction, TURN);
    await requireFit({ database: transaction, settings, stored });
    const keyring = await keyringOf(settings);
    let hadPlain = false;
    for await (const { purpose, value, replace } of sealedValues(transaction, stored)) {
      if (isSealed(value)) continue;
      await replace(keyring.seal(purpose, value));
      hadPlain = true;
    }
    if (hadPlain) await noteUnerased(transaction);
    await recordKey(transaction, keyring);
  });
}

/** Seals every value anew with the first key, so that the others can go. With `forget`, what no key opens is dropped. */
export function reseal(
  { database, settings, stored }: Sealing,
  forget: boolean,
): Promise<{ sealed: number; forgotten: number }> {
  return database.transaction().execute(async (transaction) => {
    await lockInTransaction(transaction, TURN);
    if (!forget) await requireFit({ database: transaction, settings, stored });
    const keyring = await keyringOf(settings);
    const counts = { sealed: 0, forgotten: 0 };
    for await (const found of sealedValues(transaction, stored)) {
      const seal = (text: string): string => keyring.seal(found.purpose, text);
      const text = isSealed(found.value) ? keyring.open(found.purpose, found.value) : found.value;
      await (text === undefined ? found.forget(seal) : found.replace(seal(text)));
      counts[text === undefined ? 'forgotten' : 'sealed']++;
    }
    await transaction.deleteFrom('sealing_keys').execute();
    await recordKey(transaction, keyring);
    await noteUnerased(transaction);
    return counts;
  });
}
