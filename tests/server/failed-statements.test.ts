// Whatever made a statement fail, the writes after it must commit.
import { sql } from 'kysely';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { openDatabase } from '../../src/server/platform/database/connect';
import { outageOf } from '../../src/server/platform/errors/outage';
import { readSettings } from '../../src/server/platform/settings/settings';
import { apiOf, shopOwner } from '../support/client';
import { addCompany, emptyDatabase } from '../support/empty-database';
import { startRelay } from '../support/relay';
import { secondProcess } from '../support/second-process';
import { startServer } from '../support/server';

const BIG = 'x'.repeat(500_000);

it('revokes a key for good after a request waited in vain for the lock, and reads while that one waits', async () => {
  const server = await startServer({}, { embedded: true });
  const other = secondProcess(server.data);
  onTestFinished(() => other.close().then(server.remove));
  const owner = await shopOwner(server);
  const newKey = () => owner.api('POST', '/api-key', { name: 'Script', scopes: ['read'] });
  const { id, key } = (await newKey()).body;

  await other.sql('begin immediate');
  const order = [];
  const waiting = owner.api('PUT', '/preferences/theme', { value: 'dark' }).then(({ status }) => order.push(status));
  for (let count = 0; count < 5; count++) order.push((await owner.api('GET', '/session')).status);
  await waiting;
  await other.sql('rollback');
  expect(order).toEqual([200, 200, 200, 200, 200, 503]);

  expect((await owner.api('DELETE', `/api-key/${id}`)).status).toBe(200);
  const { body: next } = await newKey();
  expect(await other.sql('select id from api_keys')).toEqual([{ id: next.id }]);
  await server.stop('SIGKILL');
  await server.start();
  expect((await apiOf(server, key)('GET', `/search-models/${owner.companyId}`)).status).toBe(401);
});

for (const embedded of [true, false]) {
  describe.skipIf(!embedded && !process.env.DATABASE_URL)(`${embedded ? 'SQLite' : 'PostgreSQL'}`, () => {
    let database;
    let other;
    let settings;
    let drop;
    beforeAll(async () => {
      ({ database: other, settings, drop } = await emptyDatabase({ embedded }));
      database = openDatabase(settings, 50);
    });
    afterAll(() => database.destroy().then(drop));

    const insert = (to, name, value = '') => to.insertInto('secrets').values({ name, value });
    const names = async () => (await other.selectFrom('secrets').select('name').execute()).map(({ name }) => name);

    /** Each runs the attempt while writes fail, and tells how they do. */
    const CAUSES = {
      busy: {
        outage: 'away',
        during: (attempt) =>
          other.transaction().execute(async (holder) => {
            if (!embedded) await sql`lock table secrets`.execute(holder);
            return attempt();
          }),
      },
      constraint: {
        async during(attempt) {
          await insert(other, 'failing').execute();
          return attempt().finally(() => other.deleteFrom('secrets').where('name', '=', 'failing').execute());
        },
      },
      ...(embedded && {
        full: {
          outage: 'full',
          async during(attempt) {
            await sql`pragma max_page_count = 1`.execute(database);
            return attempt().finally(() => sql`pragma max_page_count = 1000000`.execute(database));
          },
        },
      }),
    };
    const FORMS = {
      alone: () => insert(database, 'failing', BIG).execute(),
      'with rows returned': () => insert(database, 'failing', BIG).returning('name').execute(),
      'in a transaction': () =>
        database.transaction().execute(async (transaction) => {
          await insert(transaction, 'half').execute();
          await insert(transaction, 'failing', BIG).execute();
        }),
    };

    for (const [cause, { during, outage }] of Object.entries(CAUSES)) {
      it.each(Object.keys(FORMS))(`commits after a statement that was refused as ${cause}, %s`, async (form) => {
        await other.deleteFrom('secrets').execute();
        const error = await during(() => FORMS[form]().catch((thrown) => thrown));
        expect([error instanceof Error, outageOf(error)]).toEqual([true, outage]);

        await insert(database, 'a').execute();
        expect(await names()).toEqual(['a']);
        await insert(database, 'b').returning('name').execute();
        await database.transaction().execute((transaction) => insert(transaction, 'c').execute());
        expect((await names()).toSorted()).toEqual(['a', 'b', 'c']);
      });
    }

    it('neither commits nor reports success for a transaction that the database ended, if that was caught', async () => {
      await other.deleteFrom('secrets').execute();
      const ending = sql`insert ${sql.raw(embedded ? 'or rollback' : '')} into secrets values ('before', '')`;
      const careless = database.transaction().execute(async (transaction) => {
        await insert(transaction, 'before').execute();
        await ending.execute(transaction).catch(() => {});
        await insert(transaction, 'after')
          .execute()
          .catch(() => {});
      });
      await expect(careless).rejects.toThrow(/constraint|rolled back|aborted/i);
      expect(await names()).toEqual([]);
    });

    it.runIf(embedded)('is a version without the race that loses commits at a checkpoint', async () => {
      const { rows } = await sql`select sqlite_version() as version`.execute(database);
      expect(rows[0].version.localeCompare('3.51.3', 'en', { numeric: true })).toBeGreaterThanOrEqual(0);
    });

    it.runIf(embedded)('cuts no text at a NUL', async () => {
      const id = await addCompany(database);
      expect(await database.selectFrom('companies').select('id').where('id', '=', `${id}\0more`).execute()).toEqual([]);
    });

    it.skipIf(embedded)(
      'waits for a slow query, but not for one whose connection was lost without a word',
      async () => {
        const relay = await startRelay(settings.DATABASE_URL);
        const far = openDatabase(readSettings({ DATABASE_URL: relay.url }));
        onTestFinished(() => far.destroy().then(relay.cut));
        await sql`select 1`.execute(far);
        relay.freeze({ newOnesToo: false });
        const [lost, slow] = await Promise.allSettled([
          sql`select 1`.execute(far),
          sql`select pg_sleep(6)`.execute(database),
        ]);
        expect([outageOf(lost.reason), slow.status]).toEqual(['away', 'fulfilled']);
        expect((await sql`select 1 as one`.execute(far)).rows).toEqual([{ one: 1 }]);
      },
    );
  });
}
