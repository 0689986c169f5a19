import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { Kysely } from 'kysely';
import { yieldAfterQueries } from '../offload/yield';
import type { Settings } from '../settings/settings';
import { postgres } from './postgres';
import { sqlite } from './sqlite';
import type { Tables } from './tables';

/** SQLite has one connection: inside a transaction, use the transaction, or the query waits for ever. */
export type Database = Kysely<Tables>;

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
