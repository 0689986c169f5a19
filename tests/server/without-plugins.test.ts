// Leaving a plugin out of plugins.json takes its server half out, and keeps what it stored.
import { randomUUID } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { unzipSync } from 'fflate';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { DECLARED, featuresOf } from '../../src/server/features';
import { ENDPOINTS } from '../../src/server/platform/plugins/contracts';
import { shippedPlugins } from '../../src/server/platform/plugins/plugins';
import { enqueue } from '../../src/server/platform/queue/queue';
import { enqueueTask } from '../../src/server/platform/queue/tasks';
import { admin } from '../support/admin';
import { macroOf, runBatch } from '../support/batches';
import { apiOf, ONBOARDING, shopOwner } from '../support/client';
import { databaseOf } from '../support/database';
import { folderWith } from '../support/files';
import { boxGlb } from '../support/models';
import { PATIENT } from '../support/patience';
import { photo } from '../support/photos';
import { plinth } from '../support/plinth-process';
import { startServer } from '../support/server';
import { startStripe } from '../support/stripe';

const ALL = await shippedPlugins();
const HALVES = DECLARED.filter(({ plugin }) => plugin);
/** A plugin's routes that are no endpoints. */
const OTHER_ROUTES = {
  analytics: /\/api\/events$/,
  billing: /\/api\/billing\/webhook$/,
  integration: /\/set-up\b/,
  shopify: /\/shopify\/(webhook|guidelines)$/,
};

let server;
let stripe;
let shop;
let key;
let subscription;
let allRoutes;
let finishId;
let modelId;

const routes = () => server.output.match(/(?<=^route: ).*/gm).toSorted();
const listPath = () => join(server.data, 'plugins.json');
const filled = (path) => path.replace(/:\w+/g, shop.companyId);

async function restartWithout(without, more = {}) {
  writeFileSync(listPath(), JSON.stringify({ plugins: ['*'], without }));
  await server.restart({ PLINTH_PLUGINS: listPath(), ...more });
}

async function sweepsThatRan() {
  const line = () => server.output.match(/^.*"The sweeps ran".*$/m)?.[0];
  await expect.poll(line, PATIENT).toBeDefined();
  return JSON.parse(line()).sweeps;
}

async function expectToUploadAndPublish() {
  const { id, job } = await shop.upload({ 'Crate.glb': await boxGlb() });
  expect(job.state).toBe('done');
  const { viewerUrl, files } = await shop.publish(id);
  const answers = await Promise.all([viewerUrl, ...Object.values(files)].map((url) => fetch(url)));
  expect(answers.map(({ status }) => status)).toEqual([200, 200, 200, 200]);
}

beforeAll(async () => {
  stripe = await startStripe();
  const listRoutes = `--import=${new URL('../support/list-routes.js', import.meta.url)}`;
  const settings = { ...stripe.settings, NODE_OPTIONS: listRoutes, PLINTH_LOG_LEVEL: 'debug' };
  server = await startServer(settings, { alone: true });
  allRoutes = routes();
  shop = await shopOwner(server);
  const { api, companyId, email } = shop;
  ({ subscription } = stripe.pay(
    (await api('POST', '/checkout', { companyId, email, plan: 'BUSINESS_MONTHLY' })).body.url,
  ));
  await stripe.deliver(server);
  ({ key } = (await api('POST', '/api-key', { name: 'Script', scopes: ['read'] })).body);
  ({ id: modelId } = await shop.upload({ 'Crate.glb': await boxGlb() }));
  const finish = await api('POST', '/finish', {
    id: randomUUID(),
    companyId,
    name: 'Felt',
    preset: 'fabric',
    color: '884422',
    tileMetres: 0.2,
  });
  finishId = finish.body.id;
  await api('POST', '/macro', { macro: macroOf(['shadows.toggle']) });
  await api('POST', '/create-request', { medium: '50-200', companyId, email });
});
afterAll(() => Promise.all([server.remove(), stripe.close()]));

async function expectGone(plugin) {
  const features = featuresOf(ALL.filter((id) => id !== plugin));
  const off = HALVES.filter((half) => !features.isOn(half.plugin));
  const endpoints = ENDPOINTS.filter((each) => off.some((half) => half.plugin === each.plugin));
  const declared = endpoints.map(({ endpoint }) => `${endpoint.method} /api${endpoint.path}`);

  await server.stop();
  const { database } = await databaseOf(server);
  const kinds = off.flatMap(({ jobs = [], tasks = [] }) => [...jobs, ...tasks]);
  const payload = { companyId: shop.companyId, modelId };
  for (const kind of kinds) await ('run' in kind ? enqueueTask : enqueue)(database, kind, payload);
  await restartWithout([plugin]);

  const isOff = (route) => declared.includes(route) || off.some((half) => OTHER_ROUTES[half.plugin]?.test(route));
  expect(routes()).toEqual(allRoutes.filter((route) => !isOff(route)));
  for (const { method, path } of endpoints.map(({ endpoint }) => endpoint))
    expect([path, (await shop.api(method, filled(path))).status]).toEqual([path, 404]);
  const described = JSON.stringify((await shop.api('GET', '/openapi.json')).body);
  expect(endpoints.filter(({ name }) => described.includes(`"operationId":"${name}"`))).toEqual([]);

  const sweeps = await sweepsThatRan();
  const own = off.flatMap((half) => half.sweeps ?? []);
  expect(sweeps).toHaveLength(DECLARED.flatMap((feature) => feature.sweeps ?? []).length - own.length);
  expect(own.filter(({ name }) => sweeps.includes(name))).toEqual([]);

  await expectToUploadAndPublish();
  const among = `kind in ('${kinds.map(({ name }) => name).join("', '")}')`;
  expect(await server.sql(`select state, attempts from jobs where ${among}`)).toEqual(
    kinds.map(() => ({ state: 'queued', attempts: 0 })),
  );
  await server.sql(`delete from jobs where ${among}`);
}

it.each(HALVES.map(({ plugin }) => plugin))('has no endpoint, job or sweep of %s, and publishes', expectGone);

it('publishes without any one of the plugins that have no server half', { tags: 'long' }, async () => {
  for (const plugin of ALL.filter((id) => !HALVES.some((half) => half.plugin === id))) await expectGone(plugin);
});

it('makes a paid product, whose job waited, once its plugin is back', async () => {
  await restartWithout([], { PLINTH_JOB_SLOTS: '0' });
  const upload = await shop.stage({ 'rug.jpg': await photo().jpeg().toBuffer() });
  const recipe = { kind: 'rug', sizes: [{ size: { width: 1, length: 1.5 } }] };
  const { jobId, credits } = (
    await shop.api('POST', '/generation', { companyId: shop.companyId, upload, name: 'Rug', recipe })
  ).body;
  await restartWithout(['generate']);
  await expectToUploadAndPublish();
  expect([credits, (await shop.api('GET', `/job/${jobId}`)).body.state]).toEqual([50, 'queued']);

  await restartWithout(['billing'], { PLINTH_MESHY_KEY: 'msy_dummy', PLINTH_MESHY_URL: 'http://127.0.0.1:1' });
  expect((await shop.finish(jobId)).state).toBe('done');
  // The provider would make furniture at the operator's cost, for anyone who signs up.
  expect((await shop.api('GET', `/company/${shop.companyId}/generation-offer`)).body.prices).toEqual({
    rug: 0,
    'wall-art': 0,
  });
});

it('shows unpublished changes for what was published without a plugin, and a republish mends that', async () => {
  const isFlagged = async () => (await shop.api('GET', `/model/${modelId}`)).body.unpublishedChanges;
  const live = async () => (await (await fetch(`${server.url}/cdn/${modelId}/release.json`)).json()).slices;
  await shop.api('POST', '/modelSetting', { uuid: modelId, shadowOpacity: 0.25 });
  await restartWithout(['shadows']);
  await shop.publish(modelId);
  expect([await isFlagged(), (await live()).shadows]).toEqual([false, undefined]);

  await restartWithout([]);
  await sweepsThatRan();
  expect(await isFlagged()).toBe(true);
  const { results } = await runBatch(shop, { models: [modelId], macro: macroOf(['publishing.republish']) });
  expect(results).toMatchObject([{ outcomes: ['published'] }]);
  expect([await isFlagged(), (await live()).shadows.value.shadowOpacity]).toEqual([false, 0.25]);
});

describe('with no plugin at all', () => {
  beforeAll(() => restartWithout(ALL, { PLINTH_STRIPE_KEY: 'not a key' }));

  it('publishes, and says which settings it does not read', async () => {
    await expectToUploadAndPublish();
    expect(server.output).toContain('PLINTH_STRIPE_KEY has no effect, since the plugin \\"billing\\" is off');
  });

  it('stores and mails no quote, and takes no API key', async () => {
    const quote = { medium: '50-200', firstName: 'A', lastName: 'B', email: 'stranger@example.com', organization: 'C' };
    expect((await apiOf(server)('POST', '/create-request', quote)).status).toBe(404);
    expect([(await server.sql('select id from quotes')).length, server.mailTo(quote.email)]).toEqual([1, undefined]);
    expect((await apiOf(server, key)('GET', '/caller')).status).toBe(401);
  });

  it('exports and backs up what the plugins stored', async () => {
    const { url } = (await shop.api('POST', `/company/${shop.companyId}/export`)).body;
    const exported = unzipSync(new Uint8Array(await (await fetch(url)).arrayBuffer()));
    const tables = ['quotes', 'macros', 'finishes', 'api_keys', 'credit_entries', 'generations'];
    expect(tables.filter((name) => !exported[`tables/${name}.jsonl`]?.length)).toEqual([]);
    expect(Object.keys(exported).join()).toContain(`finishes/${shop.companyId}/${finishId}/`);

    const backup = join(folderWith(), 'backup');
    expect(await plinth(['backup', backup], server.storage)).toMatchObject({ code: 0 });
    const restored = folderWith();
    expect(await plinth(['restore', backup, '--data', restored])).toMatchObject({ code: 0 });
    expect((await plinth(['admin', 'quotes', '--data', restored])).stdout).toContain(shop.email);
  });

  it('keeps the limits that a company pays for, and does not delete it until its subscription has ended', async () => {
    const offServer = { ...server, storage: { ...server.storage, PLINTH_PLUGINS: listPath() } };
    await admin(offServer, 'plan', shop.email, 'BASIC');
    expect((await shop.api('GET', `/company/${shop.companyId}/usage`)).body.quota.models).toBe(250);

    expect(await shop.api('POST', `/company/${shop.companyId}/delete`, { name: ONBOARDING.name })).toMatchObject({
      status: 409,
      body: { code: 'account.obligationOff', values: { plugin: 'billing' } },
    });
    const remove = (...more) => admin(offServer, 'delete', shop.email, '--confirm', ONBOARDING.name, ...more);
    expect([(await remove()).stderr, subscription.status]).toEqual([expect.stringContaining('"billing"'), 'active']);

    expect((await remove('--leave-stripe')).code).toBe(0);
    for (const table of ['quotes', 'macros', 'finishes', 'api_keys', 'credit_entries', 'generations'])
      expect([table, await server.sql(`select * from ${table}`)]).toEqual([table, []]);
    expect(server.storedFiles()).toEqual([]);
  });
});
