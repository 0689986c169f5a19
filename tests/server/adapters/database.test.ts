// What both databases must do, the queue of jobs among it.
import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { sql } from 'kysely';
import { afterAll, beforeAll, beforeEach, describe, expect, it, onTestFinished, vi } from 'vitest';
import { STORED } from '../../../src/server/features';
import { ofCompany, rowsOf, tablesOf } from '../../../src/server/platform/database/catalogue';
import { migrate } from '../../../src/server/platform/database/migrate';
import { retryTransaction } from '../../../src/server/platform/queue/job-runs';
import { claim, enqueue, LEASE_MS, updateHeld } from '../../../src/server/platform/queue/queue';
import { sweepJobs } from '../../../src/server/platform/queue/sweep';
import { addCompany, emptyDatabase } from '../../support/empty-database';
import { PATIENT } from '../../support/patience';
import { plinth } from '../../support/plinth-process';

for (const embedded of [true, false]) {
  describe.skipIf(!embedded && !process.env.DATABASE_URL)(`${embedded ? 'SQLite' : 'PostgreSQL'}`, () => {
    let database;
    let drop;
    let a;
    let b;
    beforeAll(async () => ({ database, drop } = await emptyDatabase({ embedded })));
    afterAll(() => drop());
    beforeEach(async () => {
      await database.deleteFrom('companies').execute();
      a = await addCompany(database);
      b = await addCompany(database);
      vi.useFakeTimers({ toFake: ['Date'] });
      return () => vi.useRealTimers();
    });

    const later = (ms) => vi.setSystemTime(Date.now() + ms);
    const add = async (companyId, modelId = randomUUID(), to = database) =>
      (await enqueue(to, { name: 'test' }, { companyId, modelId })).id;
    const addMany = (companyId, count) =>
      database.transaction().execute(async (transaction) => {
        for (let n = 0; n < count; n++) await add(companyId, undefined, transaction);
      });
    const take = () => (later(1), claim(database));
    const end = (job) => updateHeld(database, job, { state: 'done' });

    it('migrates once when several processes start together', async () => {
      const fresh = await emptyDatabase({ embedded, migrated: false });
      onTestFinished(() => fresh.drop());
      const { PLINTH_DATA, DATABASE_URL = '' } = fresh.settings;
      const runs = await Promise.all(
        [1, 2, 3].map(() => plinth(['admin', 'companies'], { PLINTH_DATA, DATABASE_URL })),
      );
      expect(runs.map(({ code, stderr }) => [code, stderr])).toEqual([
        [0, ''],
        [0, ''],
        [0, ''],
      ]);
      const done = async (on) => (await sql`select name from kysely_migration order by name`.execute(on)).rows;
      expect(await done(fresh.database)).toEqual(await done(database));
    });

    it('refuses a database that a newer version has changed', async () => {
      await sql`insert into kysely_migration values ('999-later', '2999-01-01T00:00:00Z')`.execute(database);
      onTestFinished(() => sql`delete from kysely_migration where name = '999-later'`.execute(database));
      await expect(migrate(database, STORED)).rejects.toThrow(/newer version of Plinth .*999-later/);
    });

    it('gives back large numbers and any text, undoes a failed transaction, and follows foreign keys', async () => {
      const values = { name: "Çağ's «متجر» 🛋\\%", storage_bytes: Number.MAX_SAFE_INTEGER };
      await database.updateTable('companies').set(values).where('id', '=', a).execute();
      const orphan = database.transaction().execute(async (transaction) => {
        await transaction.deleteFrom('companies').execute();
        await add(a, undefined, transaction);
      });
      await expect(orphan).rejects.toThrow(/foreign key/i);
      expect(await database.selectFrom('companies').selectAll().where('id', '=', a).execute()).toMatchObject([values]);
    });

    it("describes its tables, parents first, and reads all of a company's rows across pages", async () => {
      const tables = await tablesOf(database);
      const names = tables.map(({ name }) => name);
      expect(names.filter((name) => /^(companies|models|releases|model_(keys|search)|kysely)/.test(name))).toEqual([
        'companies',
        'models',
        'releases',
      ]);
      expect(tables.find(({ name }) => name === 'builds').primaryKey).toEqual(['model_id', 'stamp']);
      await addMany(a, 400);
      await add(b);
      const jobs = tables.find(({ name }) => name === 'jobs');
      const ids = [];
      for await (const page of rowsOf(database, jobs, ofCompany(tables, jobs, a)))
        ids.push(...page.map(({ id }) => id));
      expect([ids.length, new Set(ids).size]).toEqual([400, 400]);
    });

    it("lets a company's one job go next, past another's 500, and then takes turns", async () => {
      await addMany(a, 500);
      await end(await take());
      await addMany(b, 2);
      const order = [];
      for (let n = 0; n < 5; n++) {
        const job = await take();
        order.push(job.company_id);
        await end(job);
      }
      expect(order).toEqual([b, a, b, a, a]);
    });

    it('gives a free slot to the company that holds the fewest', async () => {
      await addMany(a, 5);
      await take();
      await addMany(b, 5);
      await end(await take());
      expect((await take()).company_id).toBe(b);
    });

    it("gives each job to one of many workers, and a model's jobs one at a time, in order", async () => {
      const models = Array.from({ length: 6 }, () => randomUUID());
      const rounds = [[], [], []];
      for (const round of rounds) for (const model of models) round.push(await add(a, model));
      for (const round of rounds) {
        const taken = (await Promise.all(Array.from({ length: 9 }, () => claim(database)))).filter(Boolean);
        expect(taken.map(({ id }) => id).toSorted()).toEqual(round.toSorted());
        for (const job of taken) await end(job);
      }
    });

    it('hands on a job whose lease has lapsed, and takes no result from its first holder', async () => {
      await add(a);
      const first = await take();
      expect(await take()).toBeUndefined();
      later(LEASE_MS);
      const second = await take();
      expect([second.id, second.attempts, await end(first), await end(second), await end(second)]).toEqual([
        first.id,
        2,
        false,
        true,
        false,
      ]);
    });

    // SQLite's transactions take turns.
    it.skipIf(embedded)("ends a deadlock between a job's end and a request in the request's favour", async () => {
      const rename = (transaction, id, name) =>
        transaction.updateTable('companies').set({ name }).where('id', '=', id).execute();
      let jobEnded;
      let jobBegan;
      await database.transaction().execute(async (request) => {
        await rename(request, a, 'request');
        jobEnded = retryTransaction(database, new AbortController().signal, async (job) => {
          await rename(job, b, 'job');
          jobBegan = true;
          // The request waits first, so PostgreSQL by itself would end the request.
          await sleep(200);
          await rename(job, a, 'job');
        });
        await vi.waitUntil(() => jobBegan, { ...PATIENT, interval: 1 });
        await rename(request, b, 'request');
      });
      await jobEnded;
      expect(await database.selectFrom('companies').select('name').execute()).toEqual([
        { name: 'job' },
        { name: 'job' },
      ]);
    });

    it('forgets a job a month after it ended, and none that waits', async () => {
      await add(a);
      await end(await take());
      const waiting = await add(a);
      later(31 * 86_400_000);
      const recent = await add(b);
      await database.updateTable('jobs').set({ state: 'failed' }).where('id', '=', recent).execute();
      await sweepJobs({ database });
      expect(
        (await database.selectFrom('jobs').select('id').orderBy('created_at').execute()).map(({ id }) => id),
      ).toEqual([waiting, recent]);
    });
  });
}
