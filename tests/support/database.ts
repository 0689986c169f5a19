import { onTestFinished } from 'vitest';
import { openDatabase } from '../../src/server/platform/database/connect';
import { readSettings } from '../../src/server/platform/settings/settings';

/** A second connection to a running server's database, as the operator's commands have. It closes with the test. */
export async function databaseOf(server, more = {}) {
  const settings = readSettings({ ...server.storage, ...more });
  const database = openDatabase(settings);
  onTestFinished(() => database.destroy());
  return { database, settings };
}
