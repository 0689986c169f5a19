// The entry point of the thread that rewrites SQLite's file, which would stop the server's event loop.
import { DatabaseSync } from 'node:sqlite';
import { workerData } from 'node:worker_threads';

using database = new DatabaseSync(workerData as string, { timeout: 3000 });
database.exec(`
  pragma synchronous = FULL;
  insert into model_search (model_search) values ('optimize');
  vacuum;
`);
if (database.prepare('pragma wal_checkpoint(truncate)').get()!.busy)
  throw new Error('Another process, such as a backup, still reads the database as it was');
