import { randomUUID } from 'node:crypto';
import { sql } from 'kysely';
import { expect, it, onTestFinished } from 'vitest';
import { STORED } from '../../../src/server/features';
import { openDatabase } from '../../../src/server/platform/database/connect';
import { migrate } from '../../../src/server/platform/database/migrate';
import { readSettings } from '../../../src/server/platform/settings/settings';
import { folderWith } from '../../support/files';
import { ownDatabase } from '../../support/server';

it('keeps the lock on an app’s codes and a void code', async () => {
  const { url, drop } = await ownDatabase();
  const database = await openDatabase(readSettings({ PLINTH_DATA: folderWith(), DATABASE_URL: url }));
  onTestFinished(() => database.destroy().then(drop));
  const run = async (text) => (await sql.raw(text).execute(database)).rows;
  const sub = randomUUID();
  await migrate(database, STORED, (name) => name <= '015-authenticators');
  await run(`insert into pool_users (sub, email, name, salt, verifier, confirmed, created_at)
    values ('${sub}', 'ayse@example.com', '', 'ab', 'cd', 1, 1)`);
  await run(`insert into pool_authenticators (sub) values ('${sub}')`);
  await run(`insert into pool_failures values ('APP ${sub}', 7, 99, 99), ('${sub}', 3, 0, 99)`);
  await run(`insert into pool_codes values ('${sub}', 'confirm', 'a', 4, 99), ('${sub}', 'recover', 'b', 5, 99)`);

  await migrate(database, STORED);
  expect(await run('select failures, locked_until from pool_authenticators')).toEqual([
    { failures: 7, locked_until: 99 },
  ]);
  expect(await run('select expires_at from pool_codes order by purpose')).toEqual([
    { expires_at: 99 },
    { expires_at: 0 },
  ]);
});
