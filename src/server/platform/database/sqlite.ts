import { closeSync, openSync } from 'node:fs';
import { SqliteAdapter, SqliteIntrospector, SqliteQueryCompiler, type Dialect } from 'kysely';
import { OWNER_ONLY } from '../owner-only';
import { SqliteDriver } from './sqlite-driver';

/** SQLite can roll back DDL, though Kysely assumes not. With it, a crash cannot leave half a migration. */
class AtomicSqliteAdapter extends SqliteAdapter {
  override get supportsTransactionalDdl(): boolean {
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
    createAdapter: () => new AtomicSqliteAdapter(),
    createQueryCompiler: () => new SqliteQueryCompiler(),
    createIntrospector: (database) => new SqliteIntrospector(database),
  };
}
