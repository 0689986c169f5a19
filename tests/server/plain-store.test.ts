// Plinth on a bucket that has no more than every S3 store has.
import { afterAll, afterEach, beforeAll, expect, it } from 'vitest';
import { openFiles } from '../../src/server/platform/files/open';
import { readSettings } from '../../src/server/platform/settings/settings';
import { shopOwner } from '../support/client';
import { boxGlb } from '../support/models';
import { startPlainStore } from '../support/plain-store';
import { startServer } from '../support/server';

const DAY_MS = 86_400_000;

let store;
let server;
let owner;
beforeAll(async () => {
  store = await startPlainStore();
  server = await startServer(store.settings, { embedded: true });
  owner = await shopOwner(server);
});
afterEach(() => void Object.assign(store, { wholeKeys: false, prefixOnly: false, readOnly: false, takesForms: false }));
afterAll(() => server.remove().then(store.close));

async function verdict() {
  const { verdicts } = (await owner.api('POST', '/setUp/check')).body;
  const { state, detail } = verdicts.find(({ check }) => check === 'store');
  return detail || state;
}

it('takes an upload with no further setting', async () => {
  const { id } = await owner.upload({ 'box.glb': await boxGlb() });
  expect([...store.objects.keys()]).toContainEqual(expect.stringContaining(`/${id}/uploads/`));
});

it('tries an upload in the set-up check, and leaves nothing', async () => {
  const before = [...store.objects.keys()];
  expect(await verdict()).toBe('passed');
  expect([[...store.objects.keys()], store.uploads.size]).toEqual([before, 0]);
  store.readOnly = true;
  expect(await verdict()).toContain('AccessDenied');
});

it('names what direct uploads lack', async () => {
  await server.restart({ PLINTH_S3_UPLOADS: 'direct' });
  expect(await verdict()).toBe(`POST ${store.url}: HTTP 501`);
  store.takesForms = true;
  expect(await verdict()).toBe(`POST ${store.url}: no CORS rule for ${server.url}`);
});

it.each([{}, { wholeKeys: true }, { prefixOnly: true }])(
  'clears all of its own old multipart uploads, and no others, with %o',
  async (quirk) => {
    Object.assign(store, quirk).uploads.clear();
    const old = Date.now() - 2 * DAY_MS;
    for (const name of 'aabcd') store.begin(`shop/live/staging/${name}`, old);
    store.begin('shop/live-too/staging/a', old);
    const files = await openFiles(readSettings(store.settings));
    const left = async () => {
      await files.dropUnfinished(Date.now() - DAY_MS);
      return [...store.uploads.values()].map(({ Key }) => Key);
    };
    expect(await left()).toEqual(['shop/live-too/staging/a']);
    // Once more with none of its own, which is when it lists the whole bucket.
    await left();
    store.begin('shop/live/staging/recent');
    expect(await left()).toEqual(['shop/live-too/staging/a', 'shop/live/staging/recent']);
  },
);
