import { sql } from 'kysely';
import { expect, it, onTestFinished } from 'vitest';
import { quotaOf } from '../../../src/server/domain/companies/quota';
import { STORED } from '../../../src/server/features';
import { migrate, migrationsRun } from '../../../src/server/platform/database/migrate';
import { addCompany, emptyDatabase } from '../../support/empty-database';

async function releasedDatabase() {
  const { database, drop } = await emptyDatabase({ migrated: false });
  onTestFinished(drop);
  await migrate(database, STORED, (name) => name <= '015-authenticators');
  return database;
}

it('keeps the limits of a subscription that a release stored, unless it is suspended', async () => {
  const database = await releasedDatabase();
  const ids = [];
  for (const standing of ['active', 'overdue', 'suspended', undefined]) {
    const id = await addCompany(database);
    const subscription = standing ? JSON.stringify({ id: 'sub_1', standing, until: '', ending: false }) : null;
    await sql`update companies set subscription = ${subscription} where id = ${id}`.execute(database);
    ids.push(id);
  }
  await migrate(database, STORED);
  const quotas = await Promise.all(ids.map((id) => quotaOf(database, id)));
  expect(quotas.map(({ models }) => models)).toEqual([250, 250, 5, 5]);
});

it('runs each plugin’s migrations once, whatever has run since, and knows when a newer version has', async () => {
  const database = await releasedDatabase();
  const run = [];
  const plugin = (id, ...names) => ({
    plugin: id,
    migrations: Object.fromEntries(names.map((name) => [`./${name}.ts`, { up: async () => void run.push(id + name) }])),
  });
  await migrate(database, [...STORED, plugin('b', '001'), plugin('c', '001')]);
  const later = [...STORED, plugin('a', '001'), plugin('b', '001', '002'), plugin('c', '001')];
  await migrate(database, later);
  await migrate(database, later);
  expect(run).toEqual(['b001', 'c001', 'a001', 'b002']);
  expect(await migrationsRun(database)).toEqual(expect.arrayContaining(['015-authenticators', 'b/002']));
  await expect(migrate(database, STORED)).rejects.toThrow(
    /a newer version of Plinth has changed it \(migration \w\/00\d\)/,
  );
});
