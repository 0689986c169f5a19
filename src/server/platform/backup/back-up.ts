import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, readdir, readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { sql } from 'kysely';
import { forEachConcurrently } from '../concurrently';
import { rowsOf, tablesOf } from '../database/catalogue';
import { openDatabase, requireData, type Database } from '../database/connect';
import { isSqlite } from '../database/dialect';
import { isOfPlugin, migrationsRun, requireAnswer } from '../database/migrate';
import { StoreOutage } from '../errors/outage';
import type { StoredBy } from '../features';
import type { FileStore } from '../files/file-store';
import { openCheckedFiles } from '../files/open';
import { readStoreId, STORE_ID } from '../files/store-id';
import { OWNER_ONLY, tighten } from '../owner-only';
import { SECRET_KEY_FILE } from '../secrets/sealed';
import type { Settings } from '../settings/settings';
import { requireOwnStore, type Storage } from '../storage/pairing';
import { keyFault } from '../storage/sealing';
import { writeDurably } from '../write-durably';
import { findDamage } from './find-damage';
import { encodeRow, FILE_INDEX, filePath, MANIFEST, tablePath, type IndexedFile, type Manifest } from './format';
import type { Damage } from './inspection';

const MAX_ATTEMPTS = 6;

type Copies = Map<string, IndexedFile & { modifiedAt: number }>;
type Chunks = Iterable<Uint8Array | string> | AsyncIterable<Uint8Array | string>;

async function store(path: string, open: () => Chunks): Promise<{ bytes: number; sha256: string }> {
  const hash = createHash('sha256');
  let bytes = 0;
  async function* measured(): AsyncIterable<Uint8Array> {
    for await (const chunk of open()) {
      const content = typeof chunk === 'string' ? Buffer.from(chunk) : chunk;
      hash.update(content);
      bytes += content.length;
      yield content;
    }
  }
  await writeDurably(path, measured());
  return { bytes, sha256: hash.digest('hex') };
}

/** Copies what is new or changed since `copies` was made. */
function copyFiles(files: FileStore, folder: string, copies: Copies): Promise<void> {
  return forEachConcurrently(files.list(''), async ({ key, bytes, modifiedAt }) => {
    const known = copies.get(key);
    if (key === STORE_ID) return;
    if (known?.bytes === bytes && known.modifiedAt === modifiedAt) return;
    let unreadable: unknown;
    const open = (): Chunks => files.stream(key).on('error', (error) => (unreadable = error));
    try {
      copies.set(key, { key, modifiedAt, ...(await store(join(folder, filePath(key)), open)) });
    } catch (error) {
      // One file that has gone or cannot be read stops no other. If a row names it, it is reported as missing.
      if (error !== unreadable || error instanceof StoreOutage) throw error;
    }
  });
}

/** All tables as they were at one moment. Nobody who writes has to wait for it. */
function copyTables(
  database: Database,
  folder: string,
): Promise<Pick<Manifest, 'migration' | 'pluginMigrations' | 'tables'>> {
  return database.connection().execute(async (snapshot) => {
    await sql.raw(isSqlite(database) ? 'begin' : 'begin isolation level repeatable read read only').execute(snapshot);
    const run = await migrationsRun(snapshot);
    const tables = [] as Manifest['tables'];
    for (const table of await tablesOf(snapshot)) {
      // This table identifies the database and its store, so its rows are not copied.
      const where = table.name === 'installation' ? sql<boolean>`1 = 0` : undefined;
      let rows = 0;
      const { sha256 } = await store(join(folder, tablePath(table.name)), async function* () {
        for await (const page of rowsOf(snapshot, table, where)) {
          rows += page.length;
          yield page.map(encodeRow).join('');
        }
      });
      tables.push({ name: table.name, rows, sha256 });
    }
    await sql`commit`.execute(snapshot);
    return { migration: run.findLast((name) => !isOfPlugin(name))!, pluginMigrations: run.filter(isOfPlugin), tables };
  });
}

async function copyAll({ database, files, settings }: Storage, folder: string, copies: Copies): Promise<Manifest> {
  await rm(join(folder, MANIFEST), { force: true });
  // Files are copied before and after the tables, so the copy has every file they name, even one deleted meanwhile.
  await copyFiles(files, folder, copies);
  const tables = await copyTables(database, folder);
  const createdAt = new Date().toISOString();
  await copyFiles(files, folder, copies);

  let total = 0;
  const index = await store(join(folder, FILE_INDEX), function* () {
    for (const { key, bytes, sha256 } of copies.values()) {
      total += bytes;
      yield encodeRow({ key, bytes, sha256 });
    }
  });
  const keyFile = join(settings.PLINTH_DATA, SECRET_KEY_FILE);
  const key = existsSync(keyFile) ? await readFile(keyFile) : undefined;
  const manifest: Manifest = {
    format: 1,
    createdAt,
    ...tables,
    files: { count: copies.size, bytes: total, sha256: index.sha256 },
    storeId: await readStoreId(files),
    secretKey: key && { sha256: (await store(join(folder, SECRET_KEY_FILE), () => [key])).sha256 },
  };
  // Written last: a folder without a manifest is an unfinished backup.
  await store(join(folder, MANIFEST), () => [JSON.stringify(manifest, null, 2)]);
  return manifest;
}

export interface Backup {
  manifest: Manifest;
  damage: Damage[];
  /** Set when neither the backup nor the settings hold the key of its secrets. */
  keyFault?: string;
}

/** A file created and deleted during the copy is no damage, so tables are copied again until the result is stable. */
async function copyAndInspect(storage: Storage, stored: readonly StoredBy[], folder: string): Promise<Backup> {
  const copies: Copies = new Map();
  let missed = new Set<string>();
  for (let attempt = 1; ; attempt++) {
    const manifest = await copyAll(storage, folder, copies);
    const damage = await findDamage(folder, manifest, stored);
    if (attempt === MAX_ATTEMPTS || damage.every(({ key, fault }) => fault !== 'is missing' || missed.has(key)))
      return { manifest, damage };
    missed = new Set(damage.map(({ key }) => key));
  }
}

/** Copies a Plinth, running or not, to a new folder. It changes no data, and runs no migration. */
export async function backUp(settings: Settings, stored: readonly StoredBy[], folder: string): Promise<Backup> {
  requireData(settings);
  if (existsSync(folder) && (await readdir(folder).catch(() => [folder])).length)
    throw new Error(`${folder} is not an empty folder. Name a new one for each backup.`);
  if (join(folder, '/').startsWith(join(settings.PLINTH_DATA, 'files/')))
    throw new Error(`${folder} is among the files to back up. Name a folder outside them.`);
  const files = await openCheckedFiles(settings);
  await using database = openDatabase(settings);
  if (!(await requireAnswer(database)).length) throw new Error('The database holds no Plinth. Check DATABASE_URL.');
  const storage = { database, files, settings };
  await requireOwnStore(storage);
  await mkdir(folder, { recursive: true, mode: OWNER_ONLY.folder });
  await tighten(folder);
  const backup = await copyAndInspect(storage, stored, folder).catch(async (error: unknown) => {
    for (const name of await readdir(folder)) await rm(join(folder, name), { recursive: true });
    throw error;
  });
  return { ...backup, keyFault: await keyFault({ database, settings, stored }) };
}
