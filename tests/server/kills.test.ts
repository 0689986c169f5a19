import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { shopOwner } from '../support/client';
import { killAndRevive, seededRandom, untilAnswered } from '../support/kills';
import { boxGlb } from '../support/models';
import { PATIENT } from '../support/patience';
import { plinth } from '../support/plinth-process';
import { startServer } from '../support/server';
import { merchantOf, paidCredits, smallPhoto } from '../support/shopify/merchant';
import { startShopify } from '../support/shopify/stand-in';
import { visitRelease } from '../support/whole-release';

/** Each step is cut once, at a random moment within about as many milliseconds as it takes. */
const STEPS = { upload: 40, convert: 400, save: 15, publish: 600, republish: 200, sync: 1200 };

const random = seededRandom();

let server;
let shopify;
let owner;
beforeAll(async () => {
  shopify = await startShopify();
  server = await startServer({ ...shopify.settings, ...paidCredits(shopify, 250) });
  owner = await shopOwner(server);
});
afterAll(() => Promise.all([server.remove(), shopify.close()]));

/** A request dies with a server, and a job with a worker. Either of the two may have it, so both go. */
async function killedDuring(step, verb, work) {
  const victims = server.processes.filter((each) => each.verb === verb || server.processes.length === 1);
  const killing = sleep(random() * STEPS[step]).then(() =>
    Promise.all(victims.map((each) => killAndRevive(server, each))),
  );
  await Promise.all([work(), killing]);
}

it.skipIf(process.env.DATABASE_URL)('refuses a second server on one data folder', async () => {
  expect(await plinth(['serve', '--port', '0', '--data', server.data])).toEqual({
    code: 1,
    stdout: '',
    stderr: `Another Plinth is using ${server.data}. Stop it first, or name another folder with --data.\n`,
  });
});

it('loses no answered write, ends each job once and shows no half release, wherever it is killed', async () => {
  const glb = await boxGlb();
  const id = randomUUID();
  async function call(...request) {
    const { status, body } = await untilAnswered(() => owner.api(...request));
    expect({ status, body }).toMatchObject({ status: 200 });
    return body;
  }
  const finish = async (jobId) =>
    expect(await untilAnswered(() => owner.finish(jobId))).toMatchObject({ state: 'done' });
  const publish = async () => finish((await call('POST', `/model/${id}/publish`)).id);
  const settings = () => call('GET', `/modelSetting/${id}`);

  const shown = new Set();
  const faults = [];
  const visiting = new AbortController();
  const visitor = (async () => {
    for (; !visiting.signal.aborted; await sleep(50)) {
      const seen = await untilAnswered(() => visitRelease(server, id));
      if (seen.release) shown.add(`${seen.release.name} ${seen.release.slices.camera.value.fov}`);
      else if (shown.size || seen.status !== 404) faults.push(`release.json: HTTP ${seen.status}`);
      faults.push(...seen.faults);
    }
  })();

  await killedDuring('upload', 'serve', async () => {
    await untilAnswered(() => owner.stage({ 'box.glb': glb }, id));
    await call('POST', '/model', { id, companyId: owner.companyId });
  });
  const other = await owner.stage({ 'other.glb': glb });
  await call('POST', '/model', { id: other, companyId: owner.companyId });
  await killedDuring('convert', 'worker', async () => {
    for (const job of await server.sql("select id from jobs where type = 'job'")) await finish(job.id);
  });
  await killedDuring('save', 'serve', () => call('POST', '/modelSetting', { uuid: id, name: 'First', fov: 21 }));
  expect(await settings()).toMatchObject({ name: 'First', fov: 21 });
  await killedDuring('publish', 'worker', publish);
  await expect.poll(() => shown.has('First 21'), PATIENT).toBe(true);
  await call('POST', '/modelSetting', { uuid: id, name: 'Second', fov: 22, backgroundColor: '102030' });
  await killedDuring('republish', 'worker', publish);

  await expect.poll(() => shown.has('Second 22'), PATIENT).toBe(true);
  visiting.abort();
  await visitor;
  expect([[...shown], faults]).toEqual([['First 21', 'Second 22'], []]);
  expect(await settings()).toMatchObject({ name: 'Second', fov: 22 });

  // A request whose answer was lost was sent again, and may have made a job of its own.
  for (const job of await server.sql("select id from jobs where type = 'job'")) await finish(job.id);
  const count = async (from) => (await server.sql(`select id from ${from}`)).length;
  expect([await count("jobs where kind = 'import'"), await count('releases')]).toEqual([
    2,
    await count("jobs where kind = 'publish'"),
  ]);
  const [{ storage_bytes: bytes, model_count: models }] = await server.sql('select * from companies');
  expect([Number(bytes), models]).toEqual([2 * glb.length, 2]);
  for (const row of await server.sql('select upload from models')) {
    const [file] = JSON.parse(row.upload).files;
    expect(readFileSync(server.storedFiles().find((path) => path.endsWith(file.id))).equals(glb)).toBe(true);
  }
});

it('makes and charges each product of a sync once, wherever it is killed', async () => {
  const store = shopify.open();
  const merchant = await merchantOf(server, store, owner);
  await merchant.setUp();
  await merchant.connect();
  await merchant.settled();
  const titles = ['Heriz', 'Kilim'];
  for (const [at, title] of titles.entries())
    store.add(title, { photo: await smallPhoto(at), sizes: { '80x115': null } });

  await merchant.must('POST', '/sync', { shopifyStoreUrl: store.shop });
  for (let kills = 0; kills < 2; kills++) await killedDuring('sync', 'worker', () => {});
  expect((await merchant.settled()).state).toBe('done');
  expect((await merchant.ledger()).toSorted()).toEqual(titles.map((title) => `spend -50 ${title}`));
  const made = await server.sql("select id, name from models where name in ('Heriz', 'Kilim') order by name");
  expect([made.map(({ name }) => name), shopify.mistakes]).toEqual([titles, []]);
  for (const { id } of made) expect(await visitRelease(server, id)).toMatchObject({ status: 200, faults: [] });
});
