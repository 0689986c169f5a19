import { LOCK_WAIT_MS, migrate, openDatabase, requireAnswer } from '../adapters/database/connect';
import { openCheckedFiles } from '../adapters/files/open';
import { handToOwner, tightenDataFolder } from '../data-folder';
import { logFailure } from '../monitoring/log';
import type { Settings } from '../settings';
import { eraseDeleted } from './erase';
import { pairStore, requireOwnStore, type Storage } from './pairing';
import { Reserve } from './reserve';
import { checkKeys } from './sealing';

/** The order matters: with a wrong store, no database may be changed and no key generated. */
async function prepare(storage: Storage, withKeys: boolean): Promise<void> {
  const { database, settings } = storage;
  await requireAnswer(database);
  await requireOwnStore(storage);
  await tightenDataFolder(settings);
  await migrate(database);
  await pairStore(storage);
  if (withKeys) await checkKeys(database, settings);
  await eraseDeleted(storage).catch(logFailure("The database's file still holds what was deleted or sealed"));
}

/** The database, migrated, and its files. Rejects, and names the setting, when the store or the key is not its own. */
export async function openStorage(
  settings: Settings,
  { withKeys = true } = {},
): Promise<Storage & { reserve: Reserve }> {
  // Each machine would make a key of its own, and none could read what another encrypted.
  if (settings.DATABASE_URL && settings.PLINTH_S3_BUCKET && !settings.PLINTH_SECRET_KEY)
    throw new Error(
      'Wrong setting: with DATABASE_URL and PLINTH_S3_BUCKET, every process needs the same PLINTH_SECRET_KEY',
    );
  const files = await openCheckedFiles(settings);
  const database = openDatabase(settings);
  const starting = openDatabase(settings, LOCK_WAIT_MS.atStart);
  const reserve = new Reserve(database, settings);
  const giveBack = reserve.borrow();
  try {
    await prepare({ database: starting, files, settings }, withKeys);
    await giveBack();
    await handToOwner(settings);
    return { database, files, settings, reserve };
  } catch (error) {
    await database.destroy();
    throw error;
  } finally {
    await starting.destroy();
  }
}
