// What products from photos cost, by their number and their sizes. Run by `npm run bench`.
import { execFile } from 'node:child_process';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { afterAll, beforeAll, expect, it, onTestFinished, vi } from 'vitest';
import { parseSize } from '../src/plugins/generate/contract/dimensions';
import { shopOwner } from '../tests/support/client';
import { photo } from '../tests/support/photos';
import { BIN } from '../tests/support/plinth-process';
import { startServer } from '../tests/support/server';
import { percentile, show } from './load';

const FEW = Number(process.env.BENCH_PRODUCTS ?? 4);
const ROUNDS = 5;
const SIZES = ['160x230', '120x170', '200x290', '240x300', '80x150', '80x300'];

let server;
let owner;
let drawn = 0;
beforeAll(async () => {
  server = await startServer({ PLINTH_DEFAULT_PLAN: 'ENTERPRISE' });
  owner = await shopOwner(server);
});
afterAll(() => server.remove());

/** A shop's photo of 2,000 pixels. No two are alike, so that nothing is reused between products. */
const nextPhoto = () =>
  photo({ width: 1250, height: 1800, margin: 100 + drawn++, design: 'medallion', grain: true, shadow: true })
    .jpeg({ quality: 85 })
    .toBuffer();

async function secondsOf(work) {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

/** From the first upload until all are live. */
async function publishing(products, sizes) {
  const photos = [];
  for (let at = 0; at < products; at++) photos.push(await nextPhoto());
  const recipe = { kind: 'rug', sizes: SIZES.slice(0, sizes).map((text) => ({ size: parseSize(text).size })) };
  const orders = [];
  const seconds = await secondsOf(async () => {
    for (const bytes of photos) {
      const upload = await owner.stage({ 'photo.jpg': bytes });
      const order = { companyId: owner.companyId, upload, name: 'Rug', recipe, publish: true, checked: true };
      orders.push((await owner.api('POST', '/generation', order)).body);
    }
    for (const { reference } of orders) {
      const state = async () =>
        (await owner.api('GET', `/company/${owner.companyId}/generations?references=${reference}`)).body.items[0].state;
      await vi.waitUntil(async () => (await state()) !== 'working', { timeout: 300_000, interval: 100 });
    }
  });
  for (const { modelId } of orders)
    expect((await (await fetch(`${server.url}/cdn/${modelId}/release.json`)).json()).variants).toHaveLength(sizes);
  return seconds;
}

/** The time of each further size, as a share of that of a product with one. */
async function furtherShare(name, secondsFor) {
  const times = [[], []];
  for (let round = 0; round < ROUNDS; round++)
    for (const [at, sizes] of [1, SIZES.length].entries()) times[at].push(await secondsFor(sizes));
  const [first, all] = times.map((each) => percentile(each, 0.5));
  const further = (all - first) / (SIZES.length - 1);
  show(
    `${name}: ${first.toFixed(2)} s for the first size, ${further.toFixed(2)} s for a further: ${(further / first).toFixed(2)}x.`,
  );
  return further / first;
}

it('publishes ten times the products in at most 11 times the time', async () => {
  // The first jobs start their processes.
  await publishing(2, 1);
  const few = await publishing(FEW, 1);
  const many = await publishing(10 * FEW, 1);
  show(`${FEW} rugs: ${few.toFixed(1)} s. ${10 * FEW} rugs: ${many.toFixed(1)} s: ${(many / few).toFixed(1)}x.`);
  expect(many / few).toBeLessThanOrEqual(11);
});

it('publishes a further size in at most 0.3 times the time of the first', async () => {
  await publishing(1, 1);
  expect(await furtherShare('Through the server', (sizes) => publishing(1, sizes))).toBeLessThanOrEqual(0.3);
});

it('writes a further size in at most 0.3 times the time of the first', async () => {
  const folder = await mkdtemp(join(tmpdir(), 'plinth-bench-'));
  onTestFinished(() => rm(folder, { recursive: true }));
  const file = join(folder, 'rug.jpg');
  await writeFile(file, await nextPhoto());
  const share = await furtherShare('plinth generate', (sizes) => {
    const flags = SIZES.slice(0, sizes).flatMap((size) => ['--size', size]);
    const args = [BIN, 'generate', 'rug', file, ...flags, '--out', join(folder, 'out')];
    return secondsOf(() => promisify(execFile)(process.execPath, args));
  });
  expect(share).toBeLessThanOrEqual(0.3);
});
