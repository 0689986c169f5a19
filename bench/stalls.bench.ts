// How long the heaviest requests keep the server from answering others. Run by `npm run bench -- stalls`.
// BENCH_BIN names another build's plinth.js, to compare with.
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import { expect, it, onTestFinished } from 'vitest';
import { copyFiles, copyModel } from '../tests/support/catalogue';
import { shopOwner } from '../tests/support/client';
import { HEAVY_REQUESTS } from '../tests/support/heavy-requests';
import { boxGlb } from '../tests/support/models';
import { startServer } from '../tests/support/server';
import { merchantOf } from '../tests/support/shopify/merchant';
import { startShopify } from '../tests/support/shopify/stand-in';
import { show } from './load';

const MAX_STALL_MS = 150;
/** A scene is parsed and stored whole, so the largest, of 62 MB, misses that bound. */
const LONGER = { 'a scene with every annotation at full length': 2000 };

async function serverWith(settings = {}) {
  const server = await startServer(settings, { embedded: true, bin: process.env.BENCH_BIN });
  onTestFinished(() => server.remove());
  return server;
}

async function expectNoStall(name, { url, pid }, send) {
  const probe = new Worker(new URL('stall-probe.js', import.meta.url), { workerData: { url, pid } });
  await once(probe, 'message');
  const start = performance.now();
  const { status } = await send();
  const seconds = (performance.now() - start) / 1000;
  probe.postMessage('stop');
  const [{ waitMs, busyMs }] = await once(probe, 'message');
  await probe.terminate();
  show(
    `${name}: ${status} after ${seconds.toFixed(1)} s. /healthz waited up to ${waitMs.toFixed(0)} ms, and behind ${busyMs.toFixed(0)} ms of CPU.`,
  );
  expect.soft(busyMs).toBeLessThan(LONGER[name] ?? MAX_STALL_MS);
}

it.each(Object.keys(HEAVY_REQUESTS))('answers others during %s', async (name) => {
  const server = await serverWith();
  await expectNoStall(name, server, await HEAVY_REQUESTS[name]({ server, owner: await shopOwner(server) }, 1));
});

it('answers others during a long text that is no address', async () => {
  const server = await serverWith();
  const { api, companyId } = await shopOwner(server);
  const body = { website: `${'a.'.repeat(30_000)}@` };
  await expectNoStall('60 kB that is no address', server, () => api('PUT', `/company/${companyId}/websiteInfo`, body));
});

it('answers others during the export of a company', async () => {
  const server = await serverWith();
  const { api, companyId, upload } = await shopOwner(server);
  const { id } = await upload({ 'box.glb': await boxGlb() });
  const names = Array.from({ length: 5000 }, (_, at) => ({ name: `Chair ${at}` }));
  copyFiles(server, companyId, id, await copyModel(server, id, names));
  await sleep(200);
  const { url } = (await api('POST', `/company/${companyId}/export`)).body;
  await expectNoStall('the export of a company with 5,000 models', server, async () => {
    const answer = await fetch(url);
    await answer.arrayBuffer();
    return answer;
  });
});

it('answers others during a sync of products with many variants, and a large webhook', async () => {
  const shopify = await startShopify();
  onTestFinished(() => shopify.close());
  const server = await serverWith(shopify.settings);
  const store = shopify.open({ bucket: { size: 1e9, perSecond: 1e9, points: 1e9, at: Date.now() } });
  const sizes = Object.fromEntries(Array.from({ length: 2048 }, (_, at) => [`${100 + at / 10} x 230 cm`, `R-${at}`]));
  for (let at = 0; at < 20; at++) store.add(`Rug ${at}`, { sizes });
  const merchant = await merchantOf(server, store);
  await merchant.setUp();
  await merchant.connect();
  await expectNoStall('a sync of 20 products with 2,048 variants', server, async () => ({
    status: (await merchant.sync()).state,
  }));

  const product = { id: 1, variants: Array.from({ length: 3_300_000 }, () => ({})) };
  const to = { secret: store.customApp.secret, uri: `${server.url}/api/shopify/webhook` };
  await expectNoStall('a webhook of 10 MB', server, async () => ({
    status: await store.deliver('products/update', product, to),
  }));
});
