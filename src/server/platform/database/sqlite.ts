import { closeSync, openSync } from 'node:fs';
import { SqliteAdapter, SqliteIntrospector, SqliteQueryCompiler, type Dialect } from 'kysely';
import { OWNER_ONLY } from '../owner-only';
import { SqliteDriver } from './sqlite-driver';

class DriverAdapter extends SqliteAdapter {
  /** SQLite can roll back DDL, though Kysely assumes not. With it, a crash cannot leave half a migration. */
  override get supportsTransactionalDdl(): boolean {
    return true;
  }

  /** The driver gives out the turns. Kysely's own lock would keep readers waiting while a write waits. */
  override get supportsMultipleConnections(): boolean {
    return true;
  }
}

/** SQLite would make a file that everyone can read. Its journals take the mode of that file. */
export function createPrivately(path: string): string {
  try {
    // Never an existing file: closing any descriptor of one drops this process's locks on it.
    closeSync(openSync(path, 'wx', OWNER_ONLY.file));
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
  }
  return path;
}

export function sqlite(path: string, lockWaitMs: number): Dialect {
  const driver = new SqliteDriver(createPrivately(path), lockWaitMs);
  return {
    createDriver: () => driver,
    createAdapter: () => new DriverAdapter(),
    createQueryCompiler: () => new SqliteQueryCompiler(),
    createIntrospector: (database) => new SqliteIntrospector(database),
  };
}
