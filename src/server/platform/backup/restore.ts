import { createReadStream, existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { sql } from 'kysely';
import { forEachConcurrently } from '../concurrently';
import { openDatabase, type Database } from '../database/connect';
import { isSqlite } from '../database/dialect';
import { lockDataFolder, requireUnused } from '../database/locks';
import { migrate, requireAnswer } from '../database/migrate';
import type { StoredBy } from '../features';
import { openCheckedFiles } from '../files/open';
import { readStoreId, STORE_ID } from '../files/store-id';
import { SECRET_KEY_FILE } from '../secrets/sealed';
import type { Settings } from '../settings/settings';
import { makeDataFolder, tightenDataFolder } from '../storage/data-folder';
import { expectedStoreId, pairAnew, placeOf, type Storage } from '../storage/pairing';
import { usesKeyFile } from '../storage/sealing';
import { writeDurably } from '../write-durably';
import { digestOf, filePath, hadRun, type Manifest } from './format';
import { loadTables } from './load-tables';
import { filesOf, verifyBackup, type Verified } from './read-backup';

async function requireEmpty(database: Database, manifest: Manifest): Promise<void> {
  const run = await requireAnswer(database);
  if (!run.length) return;
  for (const table of ['companies', 'pool_users'] as const) {
    if (await database.selectFrom(table).select('created_at').limit(1).executeTakeFirst())
      throw new Error('This Plinth has accounts already. Restore into a new data folder, or an empty database.');
  }
  if (run.some((name) => !hadRun(manifest, name)))
    throw new Error('This database is of a later version than the backup. Restore into one that Plinth never opened.');
}

/** The store may be new, the empty database's own, or that of the Plinth which was backed up. */
async function requireFreeStore({ database, files, settings }: Storage, { storeId }: Manifest): Promise<void> {
  const allowed = [undefined, await expectedStoreId(database), storeId];
  if (allowed.includes(await readStoreId(files))) return;
  const other = settings.PLINTH_S3_BUCKET ? 'PLINTH_S3_PREFIX' : 'data folder with --data';
  throw new Error(`Wrong setting: ${placeOf(settings)} holds the files of another Plinth. Name a new ${other}.`);
}

/** Copies the key to the data folder. It overwrites only a key that the empty Plinth generated itself. */
async function restoreKey(
  { database, settings }: Storage,
  stored: readonly StoredBy[],
  { secretKey }: Manifest,
  folder: string,
): Promise<void> {
  if (!secretKey) return;
  const path = join(settings.PLINTH_DATA, SECRET_KEY_FILE);
  if (existsSync(path)) {
    if ((await digestOf(path)) === secretKey.sha256) return;
    if (!(await usesKeyFile({ database, settings, stored })))
      throw new Error(`${path} belongs to another Plinth. Name a new data folder with --data.`);
  }
  await writeDurably(path, await readFile(join(folder, SECRET_KEY_FILE)));
}

/** Fills an empty Plinth from a backup, whichever database and store each has. One that was cut off can be run again. */
export async function restore(
  settings: Settings,
  stored: readonly StoredBy[],
  folder: string,
  { partial = false } = {},
): Promise<Verified> {
  const { manifest, changed } = await verifyBackup(folder, stored, { partial });
  const files = await openCheckedFiles(settings);
  await makeDataFolder(settings);
  using _lock = lockDataFolder(settings);
  await using database = openDatabase(settings);
  const storage = { database, files, settings };
  await requireEmpty(database, manifest);
  await requireUnused(database);
  await requireFreeStore(storage, manifest);
  await tightenDataFolder(settings);
  await restoreKey(storage, stored, manifest, folder);
  await forEachConcurrently(filesOf(folder), async ({ key }) => {
    if (changed.includes(key)) return;
    await files.write(key, {
      [Symbol.asyncIterator]: () => createReadStream(join(folder, filePath(key)))[Symbol.asyncIterator](),
    });
  });
  // If the restore is interrupted before it pairs database and store, the first start pairs them.
  await files.remove(STORE_ID);
  // The rows fit the schema of the backup's version. Later migrations then run as in an upgrade.
  await migrate(database, stored, (name) => hadRun(manifest, name));
  await database.transaction().execute((transaction) => loadTables(transaction, manifest, folder));
  await migrate(database, stored);
  await pairAnew(storage);
  if (!isSqlite(database)) await sql`analyze`.execute(database);
  return { manifest, changed };
}
