import { basename } from 'node:path';
import { sql } from 'kysely';
import { DEFAULT_MIGRATION_TABLE, Migrator, type Migration } from 'kysely/migration';
import { messageOf } from '../../../core';
import type { StoredBy } from '../features';
import type { Database } from './connect';

/** Only ever append. A released migration never changes. */
const OWN = import.meta.glob<Migration>('./migrations/*.ts', { eager: true });

const UNKNOWN_AUTHORITY = /SELF_SIGNED|UNABLE_TO_(VERIFY|GET_ISSUER)/;

/** By name: `016-sealed`, or a plugin's `billing/001-former-customers`. They run in that order, a plugin's after the rest. */
export function migrationsOf(stored: readonly StoredBy[]): Record<string, Migration> {
  const named = [{ plugin: undefined, migrations: OWN }, ...stored].flatMap(({ plugin, migrations = {} }) =>
    Object.entries(migrations).map(([path, migration]) => [
      (plugin ? `${plugin}/` : '') + basename(path, '.ts'),
      migration,
    ]),
  );
  return Object.fromEntries(named) as Record<string, Migration>;
}

export const isOfPlugin = (migration: string): boolean => migration.includes('/');

/** The names of those that have run. Empty for a database that Plinth has never opened. */
export async function migrationsRun(database: Database): Promise<string[]> {
  const tables = await database.introspection.getTables({ withInternalKyselyTables: true });
  if (!tables.some(({ name }) => name === DEFAULT_MIGRATION_TABLE)) return [];
  const { rows } = await sql<{ name: string }>`select name from ${sql.table(DEFAULT_MIGRATION_TABLE)}`.execute(
    database,
  );
  return rows.map(({ name }) => name).toSorted();
}

/** `migrationsRun` for a command's first query. It explains why the database cannot be opened. */
export const requireAnswer = (database: Database): Promise<string[]> =>
  migrationsRun(database).catch((error: unknown) => Promise.reject(cannotOpen(error)));

/** In one transaction, under a lock: of processes that start together, one migrates and the others wait for it. */
export async function migrate(
  database: Database,
  stored: readonly StoredBy[],
  wanted = (_name: string): boolean => true,
): Promise<void> {
  const migrations = Object.fromEntries(Object.entries(migrationsOf(stored)).filter(([name]) => wanted(name)));
  if (String(await migrationsRun(database)) === String(Object.keys(migrations).toSorted())) return;
  const provider = { getMigrations: async () => migrations };
  // A new migration of the platform sorts before the plugins' that have run.
  const { error } = await new Migrator({ db: database, provider, allowUnorderedMigrations: true }).migrateToLatest();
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
