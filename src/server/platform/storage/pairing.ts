// A database and its file store carry the same id, so that neither is ever used with that of another installation.
import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import type { Database } from '../database/connect';
import { readFact, writeFact } from '../database/installation';
import { lockInTransaction } from '../database/locks';
import { migrationsRun } from '../database/migrate';
import type { FileStore } from '../files/file-store';
import { readStoreId, STORE_ID, writeStoreId } from '../files/store-id';
import type { Settings } from '../settings/settings';
import { keys } from '../storage-keys';

export interface Storage {
  database: Database;
  files: FileStore;
  settings: Settings;
}

const FIRST_WITH_ID = '016';
/** The transaction waits for the store meanwhile. */
const PAIRING_SECONDS = 120;
const SAMPLED_MODELS = 20;
const FOLDER = 'the folder';
const DATA_SETTING = '--data (PLINTH_DATA)';

export function placeOf({ PLINTH_DATA, PLINTH_S3_BUCKET, PLINTH_S3_PREFIX }: Settings): string {
  if (!PLINTH_S3_BUCKET) return `${FOLDER} ${join(PLINTH_DATA, 'files')}`;
  return `the bucket ${PLINTH_S3_BUCKET}${PLINTH_S3_PREFIX ? `/${PLINTH_S3_PREFIX}` : ''}`;
}

/** The setting that differs from where the files were last found. */
function suspectOf({ PLINTH_S3_BUCKET }: Settings, lastPlace?: string): string {
  const wasFolder = lastPlace?.startsWith(FOLDER);
  if (PLINTH_S3_BUCKET)
    return wasFolder ? 'PLINTH_S3_BUCKET' : 'PLINTH_S3_BUCKET, PLINTH_S3_PREFIX or PLINTH_S3_ENDPOINT';
  if (wasFolder === undefined) return `${DATA_SETTING} or PLINTH_S3_BUCKET`;
  return wasFolder ? DATA_SETTING : 'PLINTH_S3_BUCKET is not set';
}

function wrongStore(settings: Settings, lastPlace?: string, expected?: string): Error {
  const place = placeOf(settings);
  const refusal = `Wrong setting: ${suspectOf(settings, lastPlace)}: ${place} does not hold this database's files.`;
  if (!lastPlace) return new Error(refusal);
  if (lastPlace !== place) return new Error(`${refusal} They were last found in ${lastPlace}.`);
  return new Error(
    `${refusal} They were there before, so check that it is mounted, and that no restored database has taken it over. ` +
      `If they are there after all, its file "${STORE_ID}" needs the text ${expected}`,
  );
}

function wrongDatabase(settings: Settings): Error {
  const store = settings.PLINTH_S3_BUCKET ? 'PLINTH_S3_PREFIX' : 'folder with --data';
  const suspect = settings.DATABASE_URL ? 'DATABASE_URL' : `DATABASE_URL is not set, or ${DATA_SETTING} is wrong`;
  return new Error(
    `Wrong setting: ${suspect}: ${placeOf(settings)} holds the files of another database. ` +
      `Name that database or, for a new Plinth, a new ${store}.`,
  );
}

async function hasFiles(files: FileStore, prefix: string): Promise<boolean> {
  for await (const _file of files.list(prefix)) return true;
  return false;
}

/** Until both have an id, compares the store's files with the database's rows. */
async function requireLikeness({ database, files, settings }: Storage, isNew: boolean): Promise<void> {
  if (isNew || !(await database.selectFrom('companies').select('id').limit(1).executeTakeFirst())) {
    if (await hasFiles(files, 'models')) throw wrongDatabase(settings);
    return;
  }
  const models = await database
    .selectFrom('models')
    .select(['id as modelId', 'company_id as companyId'])
    .orderBy('created_at', 'desc')
    .limit(SAMPLED_MODELS)
    .execute();
  for (const model of models) if (await hasFiles(files, keys.model(model))) return;
  if (models.length) throw wrongStore(settings);
}

const keepsStoreId = (run: string[]): boolean => run.some((name) => name > FIRST_WITH_ID);

/** The id that the database expects of its store, if it has one yet. */
export async function expectedStoreId(database: Database): Promise<string | undefined> {
  return keepsStoreId(await migrationsRun(database)) ? readFact(database, 'store-id') : undefined;
}

/** Throws, and names the setting, unless the store is the database's. It changes neither, whatever their version. */
export async function requireOwnStore(storage: Storage): Promise<void> {
  const { database, files, settings } = storage;
  // Read in the reverse of the order in which `pairStore` writes, since another process may be pairing now.
  const run = await migrationsRun(database);
  const lastPlace = keepsStoreId(run) ? await readFact(database, 'store-place') : undefined;
  const found = await readStoreId(files);
  const expected = await expectedStoreId(database);
  if (found && found === expected) return;
  // The data was moved to another database, and this is the old one.
  if (found && settings.PLINTH_S3_BUCKET && !settings.DATABASE_URL && lastPlace?.startsWith(FOLDER))
    throw wrongDatabase(settings);
  if (lastPlace) throw wrongStore(settings, lastPlace, expected);
  if (found) throw wrongDatabase(settings);
  await requireLikeness(storage, !run.length);
}

/** Gives both their id, at the first start. After a crash between the steps, the next start goes on. */
export async function pairStore({ database, files, settings }: Storage): Promise<void> {
  const place = placeOf(settings);
  if ((await readFact(database, 'store-place')) === place && (await readStoreId(files))) return;
  await database
    .insertInto('installation')
    .values({ name: 'store-id', value: randomUUID() })
    .onConflict((conflict) => conflict.doNothing())
    .execute();
  await database.transaction().execute(async (transaction) => {
    // Of two processes that start together with different stores, the second is refused.
    await lockInTransaction(transaction, 'pair the store', PAIRING_SECONDS);
    await requireOwnStore({ database: transaction, files, settings });
    if (!(await readStoreId(files))) await writeStoreId(files, (await readFact(transaction, 'store-id'))!);
    await writeFact(transaction, 'store-place', place);
  });
}

/** For a restore. With the original's id, the copy's database or store could be mixed up with the original's. */
export async function pairAnew({ database, files, settings }: Storage): Promise<void> {
  const id = randomUUID();
  await writeFact(database, 'store-id', id);
  await writeStoreId(files, id);
  await writeFact(database, 'store-place', placeOf(settings));
}
