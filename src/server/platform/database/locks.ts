// Locks among the processes that share a database. Each is released when its holder exits, even by a crash.
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { sql } from 'kysely';
import type { Settings } from '../settings/settings';
import type { Database } from './connect';
import { isSqlite } from './dialect';
import { APPLICATION_NAME } from './postgres';
import { createPrivately } from './sqlite';
import { withCode } from './sqlite-errors';

/** Held until the transaction ends. SQLite needs none, since its transactions run one at a time. */
export async function lockInTransaction(transaction: Database, name: string, idleSeconds = 10): Promise<void> {
  if (isSqlite(transaction)) return;
  // The timeout frees the lock of a machine that froze or lost its network.
  await sql`select set_config('idle_in_transaction_session_timeout', ${`${idleSeconds}s`}, true),
    pg_advisory_xact_lock(hashtext(${name}))`.execute(transaction);
}

/** Shortens a transaction's wait for locks, so that in a deadlock this transaction fails and the other goes on. */
export async function shortenLockTimeout(transaction: Database): Promise<void> {
  if (!isSqlite(transaction)) await sql`set local lock_timeout = '500ms'`.execute(transaction);
}

/** Runs `work` unless another process holds the lock of that name. */
export async function unlessTaken(database: Database, name: string, work: () => Promise<void>): Promise<void> {
  if (isSqlite(database)) return work();
  await database.connection().execute(async (held) => {
    const { rows } = await sql<{ won: boolean }>`select pg_try_advisory_lock(hashtext(${name})) as won`.execute(held);
    if (rows[0]!.won) await work().finally(() => sql`select pg_advisory_unlock(hashtext(${name}))`.execute(held));
  });
}

/**
 * PostgreSQL's counterpart of `lockDataFolder`. A running server has cached keys that the caller is about to replace.
 */
export async function requireUnused(database: Database): Promise<void> {
  if (isSqlite(database)) return;
  const { rows } = await sql`select 1 from pg_stat_activity where datname = current_database()
    and application_name = ${APPLICATION_NAME} and pid <> pg_backend_pid()`.execute(database);
  if (rows.length) throw new Error('Another Plinth is using this database. Stop its servers and workers first.');
}

/**
 * Claims the folder of an embedded database, until the result is disposed of. Node has no file locks of its own,
 * so this borrows SQLite's, which the system drops with the process.
 */
export function lockDataFolder({ DATABASE_URL, PLINTH_DATA }: Settings): Disposable | undefined {
  if (DATABASE_URL) return undefined;
  const path = createPrivately(join(PLINTH_DATA, 'plinth.lock'));
  const lock = new DatabaseSync(path);
  try {
    lock.exec('PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE');
  } catch (error) {
    lock.close();
    if (withCode(error, path).code !== 'SQLITE_BUSY') throw error;
    throw new Error(`Another Plinth is using ${PLINTH_DATA}. Stop it first, or name another folder with --data.`);
  }
  return lock;
}
