// What both databases must do, the queue of jobs among it.
import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { sql } from 'kysely';
import { afterAll, beforeAll, beforeEach, describe, expect, it, onTestFinished, vi } from 'vitest';
import { retryJob, sweepJobs } from '../../../src/server/domain/models/model-jobs';
import { tidyJob } from '../../../src/server/domain/publishing/tidy-job';
import { featuresOf, STORED } from '../../../src/server/features';
import { backUp } from '../../../src/server/platform/backup/back-up';
import { restore } from '../../../src/server/platform/backup/restore';
import { ofCompany, rowsOf, tablesOf } from '../../../src/server/platform/database/catalogue';
import { migrate } from '../../../src/server/platform/database/migrate';
import { claim, isInTheWay } from '../../../src/server/platform/queue/claim';
import { retryTransaction, runJob } from '../../../src/server/platform/queue/job-runs';
import { LEASE_MS, updateHeld } from '../../../src/server/platform/queue/lease';
import { enqueue } from '../../../src/server/platform/queue/queue';
import { enqueueTask } from '../../../src/server/platform/queue/tasks';
import { addCompany, emptyDatabase } from '../../support/empty-database';
import { folderWith } from '../../support/files';
import { PATIENT } from '../../support/patience';
import { plinth } from '../../support/plinth-process';

/** A new SQLite database, from a backup of another. */
async function restored(settings) {
  const fresh = await emptyDatabase({ embedded: true, migrated: false });
  onTestFinished(() => fresh.drop());
  const backup = join(folderWith(), 'backup');
  await backUp(settings, STORED, backup);
  await restore(fresh.settings, STORED, backup);
  return fresh.database;
}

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
    const addWith = async (options, companyId, modelId = randomUUID(), name = 'test') =>
      (later(1), await enqueue(database, { name }, { companyId, modelId }, options)).id;
    const take = (kinds = ['test'], type = 'job') => (later(1), claim(database, { type, kinds }));
    const end = async (job) => Boolean(await updateHeld(database, job, { state: 'done' }));
    async function drain(kinds?) {
      const ids = [];
      for (let job; (job = await take(kinds)); await end(job)) ids.push(job.id);
      return ids;
    }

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
        const taken = (await Promise.all(Array.from({ length: 9 }, () => take()))).filter(Boolean);
        expect(taken.map(({ id }) => id).toSorted()).toEqual(round.toSorted());
        for (const job of taken) await end(job);
      }
    });

    it('keeps order, and runs each job once, while workers claim and incidental jobs are passed', async () => {
      const models = Array.from({ length: 4 }, () => ({ id: randomUUID(), added: [], ran: [], busy: false }));
      const ran = [];
      const adding = Promise.all(
        models.map(async ({ id, added }, at) => {
          for (let n = 0; n < 10; n++) {
            await addWith({ priority: 'background' }, [a, b][at % 2], id);
            added.push(await addWith({ priority: n % 2 ? 'high' : 'normal' }, [a, b][at % 2], id));
          }
        }),
      );
      async function work() {
        while (ran.length < 80) {
          const job = await claim(database, { type: 'job', kinds: ['test'] });
          if (!job) {
            await sleep(1);
            continue;
          }
          const model = models.find(({ id }) => id === job.model_id);
          expect(model.busy).toBe(false);
          model.busy = true;
          ran.push(job.id);
          if (!job.incidental) model.ran.push(job.id);
          await sleep(1);
          model.busy = false;
          await end(job);
        }
      }
      await Promise.all([adding, ...Array.from({ length: 8 }, work)]);
      expect(new Set(ran).size).toBe(80);
      expect(models.map((model) => model.ran)).toEqual(models.map((model) => model.added));
    });

    it.skipIf(embedded)('skips a row that another worker has locked, and does not wait for it', async () => {
      const first = await addWith({}, a);
      const second = await addWith({}, a);
      await database.transaction().execute(async (other) => {
        await other.selectFrom('jobs').select('id').where('id', '=', first).forUpdate().execute();
        expect([(await take()).id, await take()]).toEqual([second, undefined]);
      });
    });

    it("puts a publish before its company's other work, but after its model's changes, and background work last", async () => {
      const model = randomUUID();
      const elsewhere = await addWith({ priority: 'background' }, b);
      const audit = await addWith({ priority: 'background' }, a, model);
      const preview = await addWith({ priority: 'preview' }, a, model);
      const change = await addWith({}, a, model);
      const upload = await addWith({}, a);
      const publish = await addWith({ priority: 'high' }, a, model);
      expect(await drain()).toEqual([change, publish, preview, upload, elsewhere, audit]);
    });

    it('finds a running audit in the way of a publish, unless it makes the same files', async () => {
      const model = randomUUID();
      await addWith({ priority: 'background', makes: 'one' }, a, model);
      const audit = await take();
      await addWith({ priority: 'background' }, a, model);
      await addWith({ priority: 'high', makes: 'one' }, a, model);
      expect([await isInTheWay(database, audit, ['test']), await take()]).toEqual([false, undefined]);
      await addWith({ priority: 'high', makes: 'two' }, a, model);
      expect(await isInTheWay(database, audit, ['test'])).toBe(true);
    });

    it('removes no files for a tidy that a later job has passed, which may have reused them', async () => {
      const modelId = randomUUID();
      await enqueue(database, tidyJob, { companyId: a, modelId, parts: ['reused.glb'] });
      const publish = await addWith({ priority: 'high' }, a, modelId);
      const first = await take(['test', 'tidy']);
      await end(first);
      const processes = { work: vi.fn<() => never>() };
      await runJob(
        { database, features: featuresOf([]) },
        processes,
        await take(['tidy']),
        new AbortController().signal,
      );
      later(LEASE_MS);
      expect([first.id, processes.work.mock.calls, await take(['tidy'])]).toEqual([publish, [], undefined]);
    });

    it('lets work wait while its plugin is off, and holds nothing up for it', async () => {
      const model = randomUUID();
      const interrupted = await addWith({}, a, model, 'off');
      await take(['off']);
      const waiting = await addWith({}, a, model, 'off');
      await enqueueTask(database, { name: 'off' }, { companyId: a });
      const next = await addWith({}, a, model);
      later(LEASE_MS);
      expect([await drain(), await take(['test'], 'task')]).toEqual([[next], undefined]);
      expect(await drain(['test', 'off'])).toEqual([interrupted, waiting]);
      expect(await take(['off'], 'task')).toMatchObject({ kind: 'off', attempts: 1 });
    });

    it.each(['data', 'backup'])('goes on with the jobs and tasks in the %s of release 190e4cd', async (source) => {
      const old = await emptyDatabase({ embedded, migrated: false });
      onTestFinished(() => old.drop());
      await migrate(old.database, STORED, (name) => name <= '015-authenticators');
      const companyId = await addCompany(old.database);
      const common = { company_id: companyId, payload: '{}', attempts: 1, leased_until: Date.now() + LEASE_MS };
      const jobs = [
        ['audit', 'one', 'running'],
        ['convert', 'one', 'running'],
        ['publish', 'one', 'queued'],
        ['import', 'two', 'failed'],
      ].map(([kind, model_id, state], created_at) => ({ id: kind, kind, model_id, state, created_at }));
      const tasks = [
        ['running', 'running', null],
        ['waits', 'queued', 'publish'],
        ['failed', 'failed', null],
      ].map(([id, state, job_id], created_at) => ({ id, key: id, state, job_id, created_at }));
      for (const job of jobs)
        await old.database
          .insertInto('jobs')
          .values({ ...common, ...job, step: '', progress: 0, warnings: '[]' })
          .execute();
      for (const task of tasks)
        await old.database
          .insertInto('tasks')
          .values({ ...common, ...task, kind: 'sync', run_at: 1 })
          .execute();
      const upgraded = source === 'backup' ? await restored(old.settings) : old.database;
      await migrate(upgraded, STORED);

      const order = [];
      const next = (type) => claim(upgraded, { type, kinds: ['sync', ...jobs.map(({ kind }) => kind)] });
      await retryJob(upgraded, 'import');
      await enqueueTask(upgraded, { name: 'sync' }, { companyId }, { key: 'running' });
      for (let row; (row = (await next('task')) ?? (await next('job'))); order.push([row.id, row.model_id, row.shown]))
        await updateHeld(upgraded, row, { state: 'done' });
      expect(order).toEqual([
        ['running', null, 0],
        ['convert', 'one', 1],
        ['publish', 'one', 1],
        ['waits', null, 0],
        ['import', 'two', 1],
        ['audit', 'one', 0],
      ]);
      expect(await upgraded.selectFrom('jobs').select('id').where('state', '=', 'failed').execute()).toEqual([
        { id: 'failed' },
      ]);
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
