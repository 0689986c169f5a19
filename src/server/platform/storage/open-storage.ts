import { LOCK_WAIT_MS, openDatabase } from '../database/connect';
import { migrate, requireAnswer } from '../database/migrate';
import type { StoredBy } from '../features';
import { openCheckedFiles } from '../files/open';
import { logFailure } from '../monitoring/log';
import type { Settings } from '../settings/settings';
import { handToOwner, tightenDataFolder } from './data-folder';
import { eraseDeleted } from './erase';
import { pairStore, requireOwnStore, type Storage } from './pairing';
import { Reserve } from './reserve';
import { checkKeys } from './sealing';

/** The order matters: with a wrong store, no database may be changed and no key generated. */
async function prepare(storage: Storage, stored: readonly StoredBy[], withKeys: boolean): Promise<void> {
  const { database, settings } = storage;
  await requireAnswer(database);
  await requireOwnStore(storage);
  await tightenDataFolder(settings);
  await migrate(database, stored);
  await pairStore(storage);
  if (withKeys) await checkKeys({ database, settings, stored });
  await eraseDeleted(storage).catch(logFailure("The database's file still holds what was deleted or sealed"));
}

/** The database, migrated, and its files. Rejects, and names the setting, when the store or the key is not its own. */
export async function openStorage(
  settings: Settings,
  stored: readonly StoredBy[],
  { withKeys = true } = {},
): Promise<Storage & { reserve: Reserve }> {
  // Each machine would make a key of its own, and none could read what another encrypted.
  if (settings.DATABASE_URL && settings.PLINTH_S3_BUCKET && !settings.PLINTH_SECRET_KEY)
    throw new Error(
      'Wrong setting: with DATABASE_URL and PLINTH_S3_BUCKET, every process needs the same PLINTH_SECRET_KEY',
    );
  const files = await openCheckedFiles(settings);
  const database = openDatabase(settings);
  await using starting = openDatabase(settings, LOCK_WAIT_MS.atStart);
  const reserve = new Reserve(database, settings);
  const giveBack = reserve.borrow();
  try {
    await prepare({ database: starting, files, settings }, stored, withKeys);
    await giveBack();
    await handToOwner(settings);
    return { database, files, settings, reserve };
  } catch (error) {
    await database.destroy();
    throw error;
  }
}
