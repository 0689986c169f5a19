// SQLite overwrites a deleted row, but copies can stay in its journal, its search index and pages that it has
// rearranged. Only writing the file anew removes them all.
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { stat } from 'node:fs/promises';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import type { Backend } from '../backend';
import { sqlitePath, type Database } from '../database/connect';
import { isSqlite } from '../database/dialect';
import { readFact, writeFact } from '../database/installation';
import { PACKAGE_ROOT } from '../package-root';

type Needs = Pick<Backend, 'database' | 'settings'>;

const THREAD = join(PACKAGE_ROOT, 'dist/node/erase-thread.js');

/** Other writes wait for the rewrite, which takes about a second at this size. */
const MAX_PROMPT_BYTES = 100_000_000;

/** Call it in the transaction that deletes or seals. */
export async function noteUnerased(transaction: Database): Promise<void> {
  if (isSqlite(transaction)) await writeFact(transaction, 'unerased', randomUUID());
}

/** Rewrites the file on another thread, if a rewrite is pending. After a failure it stays pending. */
export async function eraseDeleted({ database, settings }: Needs): Promise<void> {
  const mark = isSqlite(database) && (await readFact(database, 'unerased'));
  if (!mark) return;
  await once(new Worker(THREAD, { workerData: sqlitePath(settings), execArgv: [] }), 'exit');
  await database.deleteFrom('installation').where('name', '=', 'unerased').where('value', '=', mark).execute();
}

/** For a request. A large file waits for the hourly sweep, so that no user can keep it locked. */
export async function eraseIfQuick(needs: Needs): Promise<void> {
  if (isSqlite(needs.database) && (await stat(sqlitePath(needs.settings))).size <= MAX_PROMPT_BYTES)
    await eraseDeleted(needs);
}
