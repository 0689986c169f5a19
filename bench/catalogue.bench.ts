// How the library and the analytics scale, measured on the built server. Run by `npm run bench`.
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, it, onTestFinished } from 'vitest';
import { addDays } from '../src/plugins/analytics/contract/days';
import { DEVICES, SOURCES } from '../src/plugins/analytics/contract/events';
import { CATEGORIES } from '../src/contracts/model';
import { EventCounter } from '../src/plugins/analytics/server/counter';
import { copyModel } from '../tests/support/catalogue';
import { shopOwner } from '../tests/support/client';
import { databaseOf } from '../tests/support/database';
import { boxGlb, noise } from '../tests/support/models';
import { startServer } from '../tests/support/server';
import { percentile, show } from './load';

const WOODS = ['Oak', 'Walnut', 'Teak', 'Birch', 'Pine', 'Maple', 'Cherry'];
const KINDS = ['chair', 'table', 'stool', 'bench', 'shelf', 'lamp', 'desk', 'sofa', 'bed', 'mirror'];
const pick = (list, seed, salt) => list[Math.floor(noise(seed, salt) * list.length)];

async function shopWith(count) {
  const server = await startServer();
  onTestFinished(() => server.remove());
  const owner = await shopOwner(server);
  const { id } = await owner.upload({ 'box.glb': await boxGlb() });
  const entries = Array.from({ length: count }, (_, at) => ({
    name: `${pick(WOODS, at, 1)} ${pick(KINDS, at, 2)} SKU-${String(at).padStart(6, '0')}`,
    categories: JSON.stringify([pick(CATEGORIES, at, 3)]),
  }));
  const models = [];
  for (let at = 0; at < count; at += 5000) models.push(...(await copyModel(server, id, entries.slice(at, at + 5000))));
  if (process.env.DATABASE_URL) await server.sql('vacuum analyze');
  return { server, owner, id, models };
}

/** Asks a small and a large shop in turn, and gives the ratio of their median times. */
async function ratioOf(shops, name, pathFor) {
  const times = [[], []];
  // Filling a database blocks this process, which must first notice the connections that closed meanwhile.
  await sleep(200);
  for (let round = 0; round < 31; round++) {
    for (const [at, { owner }] of shops.entries()) {
      const start = performance.now();
      expect((await owner.api('GET', pathFor(owner))).status).toBe(200);
      times[at].push(performance.now() - start);
    }
  }
  const [small, large] = times.map((each) => percentile(each, 0.5));
  show(`${name}: ${small.toFixed(1)} ms, then ${large.toFixed(1)} ms: ${(large / small).toFixed(1)}x.`);
  return large / small;
}

it('lists and searches 100,000 models in at most 3 times the time of 1,000', async () => {
  const shops = [await shopWith(1000), await shopWith(100_000)];
  const ask = (route, query) =>
    ratioOf(shops, `${route} ${query}`, ({ companyId }) => `/${route}/${companyId}?${query}`);
  for (const query of [
    '',
    'searchString=chair',
    'searchString=walnut+lamp',
    'searchString=sku-000777',
    'searchString=zebra',
    'searchString=zz',
    'searchString=oa',
    'categories=Office',
    'needsWork=changes',
    'needsWork=warnings',
    'needsWork=failed',
    'fileType=stl',
    'fileType=glb',
  ])
    expect.soft(await ask('search-models', query)).toBeLessThanOrEqual(3);
  for (const query of ['', 'searchString=chair&upTo=1001'])
    expect.soft(await ask('search-models-count', query)).toBeLessThanOrEqual(3);
  // No index serves a filter of these kinds that nothing matches, and the manual says so.
  for (const query of ['color=purple', 'status=PUBLISHED']) await ask('search-models', query);
});

it('reports a month of 10 million events in at most 3 times the time of 100,000', async () => {
  const dateFrom = '2024-03-01';
  const days = 30;
  const quarters = 30 * 96;
  const shops = [];
  for (const events of [100_000, 10_000_000]) {
    const shop = await shopWith(100);
    const counter = new EventCounter((await databaseOf(shop.server)).database);
    // Two writers would wait for each other's lock.
    await shop.server.stop();
    const start = Date.parse(`${dateFrom}T00:00+05:45`);
    for (let at = 0; at < events; at++) {
      const type = at % 10 ? 'view' : 'ar';
      const event = {
        model: pick(shop.models, at, 1),
        variant: 0,
        type,
        source: pick(SOURCES, at, 2),
        device: pick(DEVICES.slice(0, 2), at, 3),
        site: '',
      };
      counter.count(shop.owner.companyId, event, start + Math.floor((at / events) * quarters) * 900_000);
      if ((at + 1) % (events / days) < 1) await counter.flush();
    }
    await counter.flush();
    await shop.server.start();
    shops.push(shop);
  }
  const query = new URLSearchParams({ dateFrom, dateTo: addDays(dateFrom, days - 1), timeZone: 'Asia/Kathmandu' });
  for (const route of ['searchCount', 'searchViewCountPerDay', 'searchModelViewCount', 'searchSourceTypeCount'])
    expect.soft(await ratioOf(shops, route, () => `/${route}?${query}`)).toBeLessThanOrEqual(3);
  expect((await shops[1].owner.api('GET', `/searchCount?${query}`)).body).toMatchObject({
    views: 9_000_000,
    arViews: 1_000_000,
  });
});
