import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import { DEFAULT_MIGRATION_TABLE, Kysely, Migrator, sql, type Migration } from 'kysely';
import { messageOf } from '../../../core';
import { yieldAfterQueries } from '../../offload/yield';
import type { Settings } from '../../settings';
import { postgres } from './postgres';
import { sqlite } from './sqlite';
import type { Tables } from './tables';

/** SQLite has one connection: inside a transaction, use the transaction, or the query waits for ever. */
export type Database = Kysely<Tables>;

/** Only ever append. A released migration never changes. */
const MIGRATIONS = Object.fromEntries(
  Object.entries(import.meta.glob<Migration>('./migrations/*.ts', { eager: true })).map(([path, migration]) => [
    basename(path, '.ts'),
    migration,
  ]),
);

const LATEST = Object.keys(MIGRATIONS).toSorted().at(-1);
const UNKNOWN_AUTHORITY = /SELF_SIGNED|UNABLE_TO_(VERIFY|GET_ISSUER)/;

export const isKnownMigration = (name: string): boolean => Object.hasOwn(MIGRATIONS, name);

const migratorOf = (db: Database): Migrator =>
  new Migrator({ db, provider: { getMigrations: async () => MIGRATIONS } });

export const sqlitePath = ({ PLINTH_DATA }: Settings): string => join(PLINTH_DATA, 'plinth.sqlite');

/** A mistyped folder must not become a new, empty Plinth. */
export function requireData(settings: Settings): void {
  if (!settings.DATABASE_URL && !existsSync(sqlitePath(settings)))
    throw new Error(`There is no Plinth data in ${settings.PLINTH_DATA}. Name the folder with --data.`);
}

/** How long a statement waits for another's lock. At start, that other may be migrating. */
export const LOCK_WAIT_MS = { usual: 5000, atStart: 600_000 };

/** The database as it is, with no migration run. */
export function openDatabase(settings: Settings, lockWaitMs = LOCK_WAIT_MS.usual): Database {
  const { DATABASE_URL, PLINTH_DATABASE_CONNECTIONS: connections } = settings;
  const dialect = DATABASE_URL
    ? postgres(DATABASE_URL, { connections, lockWaitMs })
    : sqlite(sqlitePath(settings), lockWaitMs);
  return new Kysely<Tables>({ dialect, plugins: [yieldAfterQueries] });
}

/** Undefined for a database that Plinth has never opened. */
export async function lastMigration(database: Database): Promise<string | undefined> {
  const tables = await database.introspection.getTables({ withInternalKyselyTables: true });
  if (!tables.some(({ name }) => name === DEFAULT_MIGRATION_TABLE)) return undefined;
  const { rows } = await sql<{ name: string }>`select name from ${sql.table(DEFAULT_MIGRATION_TABLE)}`.execute(
    database,
  );
  return rows
    .map(({ name }) => name)
    .toSorted()
    .at(-1);
}

/** `lastMigration` for a command's first query. It explains why the database cannot be opened. */
export const requireAnswer = (database: Database): Promise<string | undefined> =>
  lastMigration(database).catch((error: unknown) => Promise.reject(cannotOpen(error)));

/** In one transaction, under a lock: of processes that start together, one migrates and the others wait for it. */
export async function migrate(database: Database, upTo?: string): Promise<void> {
  if ((await lastMigration(database)) === LATEST) return;
  const migrator = migratorOf(database);
  const { error } = await (upTo ? migrator.migrateTo(upTo) : migrator.migrateToLatest());
  if (error) throw cannotOpen(error);
}

function cannotOpen(error: unknown): Error {
  const { code } = error as NodeJS.ErrnoException;
  const newer = /previously executed migration (\S+) is missing/.exec(messageOf(error))?.[1];
  // Node reports a name with several addresses, all refused, with a code and no message.
  let cause = messageOf(error) || code;
  if (newer) cause = `a newer version of Plinth has changed it (migration ${newer}). Run that version.`;
  if (UNKNOWN_AUTHORITY.test(code ?? ''))
    cause += ". Name your provider's certificate authority in DATABASE_URL, with sslrootcert=FILE.";
  return new Error(`Cannot open the database: ${cause}`, { cause: error });
}
