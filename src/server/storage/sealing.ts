// Keeps the secret key and the database's sealed values in step.
import { join } from 'node:path';
import type { Database } from '../adapters/database/connect';
import { lockInTransaction } from '../adapters/database/locks';
import { isSealed, type Keyring } from '../adapters/keyring';
import { keyringOf, readKeyring, SECRET_KEY_FILE, type KeySource } from '../adapters/sealed';
import { noteUnerased } from './erase';
import { sealedValues } from './sealed-values';

declare module '../adapters/database/tables' {
  interface Tables {
    /** The keys that may have sealed a value. A process that has them all need try no value. */
    sealing_keys: { id: string };
  }
}

const TURN = 'seal the secrets';

/** Undefined when the keys of these settings open every sealed value. */
export async function keyFault(database: Database, settings: KeySource): Promise<string | undefined> {
  const keyring = await readKeyring(settings);
  for await (const { purpose, value } of sealedValues(database)) {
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
export async function usesKeyFile(database: Database, { PLINTH_DATA }: KeySource): Promise<boolean> {
  const keyring = await readKeyring({ PLINTH_DATA });
  for await (const { purpose, value } of sealedValues(database))
    if (keyring.open(purpose, value) !== undefined) return true;
  return false;
}

async function requireFit(database: Database, settings: KeySource): Promise<void> {
  const fault = await keyFault(database, settings);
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
export async function checkKeys(database: Database, settings: KeySource): Promise<void> {
  const recorded = (await database.selectFrom('sealing_keys').select('id').execute()).map(({ id }) => id);
  const { ids } = await readKeyring(settings);
  if (recorded.includes(ids[0] ?? '') && recorded.every((id) => ids.includes(id))) return;
  await database.transaction().execute(async (transaction) => {
    await lockInTransaction(transaction, TURN);
    await requireFit(transaction, settings);
    const keyring = await keyringOf(settings);
    let hadPlain = false;
    for await (const { purpose, value, replace } of sealedValues(transaction)) {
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
  database: Database,
  settings: KeySource,
  forget: boolean,
): Promise<{ sealed: number; forgotten: number }> {
  return database.transaction().execute(async (transaction) => {
    await lockInTransaction(transaction, TURN);
    if (!forget) await requireFit(transaction, settings);
    const keyring = await keyringOf(settings);
    const counts = { sealed: 0, forgotten: 0 };
    for await (const stored of sealedValues(transaction)) {
      const seal = (text: string): string => keyring.seal(stored.purpose, text);
      const text = isSealed(stored.value) ? keyring.open(stored.purpose, stored.value) : stored.value;
      await (text === undefined ? stored.forget(seal) : stored.replace(seal(text)));
      counts[text === undefined ? 'forgotten' : 'sealed']++;
    }
    await transaction.deleteFrom('sealing_keys').execute();
    await recordKey(transaction, keyring);
    await noteUnerased(transaction);
    return counts;
  });
}
