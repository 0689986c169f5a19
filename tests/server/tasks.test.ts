import { randomUUID } from 'node:crypto';
import { buffer } from 'node:stream/consumers';
import { strFromU8, unzipSync } from 'fflate';
import { afterAll, beforeAll, beforeEach, expect, it, vi } from 'vitest';
import { exportOf } from '../../src/server/domain/account/export';
import { Features } from '../../src/server/platform/features';
import { openFiles } from '../../src/server/platform/files/open';
import { log } from '../../src/server/platform/monitoring/log';
import { claim } from '../../src/server/platform/queue/claim';
import { enqueue } from '../../src/server/platform/queue/queue';
import { afterJob, again } from '../../src/server/platform/queue/task-kind';
import { runTask } from '../../src/server/platform/queue/task-runs';
import { cancelTasks, enqueueTask } from '../../src/server/platform/queue/tasks';
import { addCompany, emptyDatabase } from '../support/empty-database';

let database;
let settings;
let drop;
let companyId;
beforeAll(async () => ({ database, settings, drop } = await emptyDatabase()));
afterAll(() => drop());
beforeEach(async () => {
  await database.deleteFrom('companies').execute();
  companyId = await addCompany(database);
  log.level = 'silent';
  vi.useFakeTimers({ toFake: ['Date'] });
  return () => vi.useRealTimers();
});

const later = (ms) => vi.setSystemTime(Date.now() + ms);
const claimTask = () => claim(database, { type: 'task', kinds: ['test'] });
const rows = () => database.selectFrom('jobs').where('type', '=', 'task').selectAll().execute();
const kindOf = (run, more = {}) => ({ name: 'test', run: vi.fn<(...args) => never>(run), ...more });
async function runNext(kind, signal = new AbortController().signal) {
  const task = await claimTask();
  if (task) await runTask({ database, features: new Features([{ tasks: [kind] }], []) }, task, signal);
  return Boolean(task);
}

it('exists only if its transaction commits, waits for its time, and leaves no row', async () => {
  const kind = kindOf(async () => {});
  const undone = database.transaction().execute(async (transaction) => {
    await enqueueTask(transaction, kind, { companyId });
    throw new Error('undone');
  });
  await expect(undone).rejects.toThrow('undone');
  await enqueueTask(database, kind, { companyId }, { at: Date.now() + 5000 });
  expect(await runNext(kind)).toBe(false);
  later(5000);
  expect([await runNext(kind), await runNext(kind), await rows()]).toEqual([true, false, []]);
});

it('runs again after a delay or a job, with a new payload', async () => {
  const job = await enqueue(database, { name: 'any' } as never, { companyId, modelId: randomUUID() });
  const kind = kindOf(
    async ({ page }) => [again(900, { companyId, page: 1 }), afterJob(job.id, { companyId, page: 2 })][page],
  );
  await enqueueTask(database, kind, { companyId, page: 0 });
  expect([await runNext(kind), await runNext(kind)]).toEqual([true, false]);
  later(900);
  expect([await runNext(kind), await runNext(kind)]).toEqual([true, false]);
  await database.updateTable('jobs').set({ state: 'failed' }).where('id', '=', job.id).execute();
  await runNext(kind);
  expect(kind.run.mock.calls.map(([{ page }]) => page)).toEqual([0, 1, 2]);
});

it('keeps one task for a key, and runs it once more when it is asked for while it runs', async () => {
  const ask = (n) => enqueueTask(database, kind, { companyId, n }, { key: 'sync' });
  const kind = kindOf(async ({ n }) => {
    if (n === 2) await ask(3);
    expect(await claimTask()).toBeUndefined();
  });
  await ask(1);
  await ask(2);
  while (await runNext(kind));
  expect(kind.run.mock.calls.map(([{ n }]) => n)).toEqual([2, 3]);
  expect(await rows()).toEqual([]);
});

it('runs the tasks of an ordering key each to its end, and background tasks last', async () => {
  const kind = kindOf(async ({ name }) =>
    name === 'first' ? again(0, { companyId, name: 'first again' }) : undefined,
  );
  await enqueueTask(database, kind, { companyId, name: 'background' }, { priority: 'background' });
  for (const name of ['first', 'second'])
    await enqueueTask(database, kind, { companyId, name }, { orderingKey: 'store' });
  while (await runNext(kind)) later(1);
  expect(kind.run.mock.calls.map(([{ name }]) => name)).toEqual(['first', 'first again', 'second', 'background']);
});

it('tries again after a throw, then gives up with the cause', async () => {
  const kind = kindOf(() => Promise.reject(new Error('No answer')), { attempts: 2, fail: vi.fn<(...args) => never>() });
  await enqueueTask(database, kind, { companyId });
  expect([await runNext(kind), await runNext(kind)]).toEqual([true, false]);
  later(1000);
  await runNext(kind);
  const cause = { code: 'text', values: {}, message: 'No answer' };
  expect(kind.fail).toHaveBeenCalledExactlyOnceWith(expect.anything(), { companyId }, cause, expect.anything());
  expect(await rows()).toMatchObject([{ state: 'failed', error: JSON.stringify(cause) }]);
});

it("leaves a task's payload out of an export, which has the company's jobs", async () => {
  const job = await enqueue(database, { name: 'any' } as never, { companyId, modelId: randomUUID() });
  await enqueueTask(database, { name: 'test' }, { companyId, token: 'a-secret' });
  const zip = unzipSync(await buffer(await exportOf({ database, files: await openFiles(settings) }, companyId)));
  const everything = Object.values(zip)
    .map((bytes) => strFromU8(bytes))
    .join();
  expect([everything.includes(job.id), everything.includes('a-secret')]).toEqual([true, false]);
});

it('stops a task that hangs', async () => {
  const kind = kindOf(() => new Promise(() => {}), { attempts: 1, seconds: 0.01 });
  await enqueueTask(database, kind, { companyId });
  await runNext(kind);
  const cause = { code: 'job.taskTooSlow', values: { seconds: 0.01 }, message: 'Stopped after 0.01 seconds' };
  expect(await rows()).toMatchObject([{ state: 'failed', error: JSON.stringify(cause) }]);
});

it('puts a task back at shutdown, and counts no attempt', async () => {
  const stopping = new AbortController();
  const kind = kindOf(() => new Promise(() => stopping.abort()));
  await enqueueTask(database, kind, { companyId });
  await runNext(kind, stopping.signal);
  expect(await rows()).toMatchObject([{ state: 'queued', attempts: 0 }]);
});

it.each([
  ['was cancelled', (kind) => cancelTasks(database, kind, companyId)],
  ['lost its lease', () => (later(60_000), claimTask())],
])('lets no run commit that %s', async (_, interfere) => {
  const work = vi.fn<(...args) => never>();
  const kind = kindOf(async (_payload, { commit }) => {
    await commit(async () => work('before'));
    await interfere(kind);
    await commit(async () => work('after'));
  });
  await enqueueTask(database, kind, { companyId });
  await runNext(kind);
  expect(work.mock.calls).toEqual([['before']]);
});

it('gives each task to one of many claimants, and a second company its turn', async () => {
  const other = await addCompany(database);
  for (let n = 0; n < 20; n++) await enqueueTask(database, { name: 'test' }, { companyId });
  later(1);
  await enqueueTask(database, { name: 'test' }, { companyId: other });
  await claimTask();
  expect((await claimTask()).company_id).toBe(other);
  const claimed = (await Promise.all(Array.from({ length: 25 }, () => claimTask()))).filter(Boolean);
  expect([claimed.length, new Set(claimed.map(({ id }) => id)).size]).toEqual([19, 19]);
});
