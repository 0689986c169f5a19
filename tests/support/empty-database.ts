import { randomUUID } from 'node:crypto';
import { rmSync } from 'node:fs';
import { migrate, openDatabase } from '../../src/server/adapters/database/connect';
import { readSettings } from '../../src/server/settings';
import { ownDatabase, temporaryFolder } from './server';

/** A database that no server works on. */
export async function emptyDatabase({ embedded = false, migrated = true } = {}) {
  const own = await ownDatabase(embedded);
  const data = temporaryFolder();
  const settings = readSettings({ PLINTH_DATA: data, DATABASE_URL: own.url });
  const database = openDatabase(settings);
  if (migrated) await migrate(database);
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
