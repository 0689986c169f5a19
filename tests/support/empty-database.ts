import { randomUUID } from 'node:crypto';
import { rmSync } from 'node:fs';
import { STORED } from '../../src/server/features';
import { openDatabase } from '../../src/server/platform/database/connect';
import { migrate } from '../../src/server/platform/database/migrate';
import { readSettings } from '../../src/server/platform/settings/settings';
import { ownDatabase, temporaryFolder } from './server';

/** A database that no server works on. */
export async function emptyDatabase({ embedded = false, migrated = true } = {}) {
  const own = await ownDatabase(embedded);
  const data = temporaryFolder();
  const settings = readSettings({ PLINTH_DATA: data, DATABASE_URL: own.url });
  const database = openDatabase(settings);
  if (migrated) await migrate(database, STORED);
  async function drop() {
    await database.destroy();
    await own.drop();
    rmSync(data, { recursive: true, force: true });
  }
  return { database, settings, drop };
}

export async function addCompany(database) {
  const id = randomUUID();
  await database
    .insertInto('companies')
    .values({ id, name: 'Shop', plan: 'BASIC', profile: '{}', storage_bytes: 0, model_count: 0, created_at: 0 })
    .execute();
  return id;
}
