import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import * as fc from 'fast-check';
import { strFromU8, unzipSync } from 'fflate';
import { afterAll, beforeAll, describe, expect, it, vi } from 'vitest';
import { KEY_SCOPES } from '../../src/contracts/access';
import { safePath } from '../../src/server/domain/account/export-paths';
import { tablesOf } from '../../src/server/platform/database/catalogue';
import { admin } from '../support/admin';
import { apiOf, ONBOARDING, postForm, shopOwner } from '../support/client';
import { databaseOf } from '../support/database';
import { folderWith, SEEDED } from '../support/files';
import { colleague, invite, setPlan, wireOf } from '../support/identity';
import { boxGlb } from '../support/models';
import { PATIENT } from '../support/patience';
import { startServer } from '../support/server';
import { startStripe } from '../support/stripe';

const purged = [];
let server;
let stripe;
let cdn;
let shop;
let member;
let rival;
let glb;
let modelId;
let rivalModel;
let secrets;
let apiKey;
beforeAll(async () => {
  stripe = await startStripe();
  glb = await boxGlb();
  cdn = createServer(async (request, response) => response.end(void purged.push(...(await json(request)).prefixes)));
  await once(cdn.listen(0, '127.0.0.1'), 'listening');
  server = await startServer({ ...stripe.settings, PLINTH_CDN_PURGE_URL: `http://127.0.0.1:${cdn.address().port}` });
  shop = await shopOwner(server);
  rival = await shopOwner(server);
  await setPlan(server, shop, 'ENTERPRISE');
  member = await colleague(server, shop, 'ADMIN');
  [{ id: modelId }, { id: rivalModel }] = await Promise.all([
    shop.upload({ '../Çay masası/box.glb': glb }, { name: 'Tea: table' }),
    rival.upload({ 'box.glb': glb }),
  ]);
  await Promise.all([shop.publish(modelId), rival.publish(rivalModel)]);
  await shop.api('PUT', '/preferences/theme', { value: 'dark' });
  await shop.api('PUT', `/mapping/${shop.companyId}/photos`, { columns: { Ref: 'sku' } });
  // Of a plugin that is off.
  await server.sql(
    `insert into plugin_settings values ('${shop.companyId}', 'care-label.policy', '{"required":true}')`,
  );
  await invite(shop);
  const token = randomUUID();
  await server.sql(
    `insert into review_links (token, model_id, created_at, created_by, expires_at) values ('${token}', '${modelId}', 1, '', 1)`,
  );
  apiKey = (await shop.api('POST', '/api-key', { name: 'Script', scopes: KEY_SCOPES })).body.key;
  await server.sql(`insert into shopify_stores (company_id, sealed_tokens) values ('${shop.companyId}', 'v1.sealed')`);
  const stored = `select value from secrets where name not in ('first-company', 'stripe-events-read') union all select token_hash from invitations
    union all select sealed_verifier from pool_users union all select token_hash from pool_sessions union all select id from pool_keys
    union all select key_hash from api_keys union all select sealed_tokens from shopify_stores`;
  secrets = [token, ...(await server.sql(stored)).map(({ value }) => value)];
});
afterAll(() => Promise.all([server.remove(), stripe.close(), cdn.close()]));

const linkFor = async ({ api, companyId }) => (await api('POST', `/company/${companyId}/export`)).body.url;
const filesOf = async ({ companyId }) => (await server.storedFiles()).filter((path) => path.includes(companyId));
const view = (model) =>
  fetch(`${server.url}/api/events`, {
    method: 'POST',
    headers: { 'user-agent': 'Mozilla/5.0 (X11; Linux x86_64) Chrome/140.0 Safari/537.36' },
    body: JSON.stringify({ type: 'view', model, variant: 0, device: 'desktop', source: 'page', site: '' }),
  });

describe('an export', () => {
  it("holds the company's rows and files, its uploads under their own names, and nothing of others or secret", async () => {
    const response = await fetch(await linkFor(shop));
    expect(response.headers.get('content-disposition')).toMatch(/^attachment; filename="plinth-[\d-]+\.zip"$/);
    const zip = unzipSync(new Uint8Array(await response.arrayBuffer()));
    const rows = (table) => strFromU8(zip[`tables/${table}.jsonl`]).trim().split('\n').map(JSON.parse);

    expect(zip[`uploads/Tea_ table ${modelId}/._/Çay masası/box.glb`]).toEqual(new Uint8Array(glb));
    const { files } = JSON.parse(strFromU8(zip['manifest.json']));
    expect(files).toHaveLength((await filesOf(shop)).length);
    expect(files.map(({ path }) => zip[path].length)).toEqual(files.map(({ bytes }) => bytes));
    expect(rows('companies')).toMatchObject([{ id: shop.companyId, name: ONBOARDING.name }]);
    expect(rows('table_mappings')[0].mappings).toContain('"ref":"sku"');
    expect(rows('plugin_settings')).toMatchObject([{ name: 'care-label.policy', fields: '{"required":true}' }]);
    expect(
      rows('members')
        .map(({ email }) => email)
        .toSorted(),
    ).toEqual([shop.email, member.email].toSorted());
    for (const table of ['releases', 'pinned_revisions', 'review_links'])
      expect(rows(table)).toMatchObject([{ model_id: modelId }]);
    expect(rows('preferences')).toMatchObject([{ key: 'theme' }]);

    const everything = Object.entries(zip)
      .map(([path, bytes]) => path + strFromU8(bytes, true))
      .join();
    expect([...secrets, rival.companyId, rival.email, rivalModel].filter((text) => everything.includes(text))).toEqual(
      [],
    );
  });

  it('has a link that works once, for five minutes, while its maker is an admin', async () => {
    const statusOf = async (url) => {
      const response = await fetch(url);
      await response.body.cancel();
      return response.status;
    };
    const used = await linkFor(shop);
    const demoted = await linkFor(member);
    await server.sql(`update members set role = 'MEMBER' where email = '${member.email}'`);
    expect([await statusOf(used), await statusOf(used), await statusOf(demoted)]).toEqual([200, 404, 404]);
    const old = await linkFor(shop);
    await server.sql('update export_links set expires_at = expires_at - 300000');
    expect(await statusOf(old)).toBe(404);
  });

  it("is the operator's too, who overwrites no file with it", async () => {
    const file = join(folderWith(), 'rival.zip');
    expect(await admin(server, 'export', rival.email, file)).toMatchObject({ code: 0, stderr: '' });
    expect(unzipSync(readFileSync(file))[`uploads/box ${rivalModel}/box.glb`]).toEqual(new Uint8Array(glb));
    expect(await admin(server, 'export', rival.email, file)).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('exists already'),
    });
  });

  it('has no path that leaves its folder, or that Windows cannot unpack', async () => {
    const step = fc.oneof(fc.constantFrom('..', '.', '', 'C:', 'nul.png', 'a ', '\0'), fc.string({ unit: 'binary' }));
    const path = fc.tuple(fc.array(step), fc.constantFrom('/', '\\')).map(([steps, slash]) => steps.join(slash));
    await fc.assert(
      fc.property(path, (given) => {
        for (const each of safePath(given).split('/')) expect(each).not.toMatch(/^$|[. ]$|[\\:\p{Cc}]|^nul\./u);
      }),
      SEEDED,
    );
  });
});

describe('deleting a company', () => {
  const remove = (name) => shop.api('POST', `/company/${shop.companyId}/delete`, { name });
  let subscription;
  let grant;

  it('changes nothing for another name, or while its subscription cannot be cancelled', async () => {
    await setPlan(server, shop, 'BASIC');
    const order = { companyId: shop.companyId, email: shop.email, plan: 'BUSINESS_MONTHLY' };
    const { url } = (await shop.api('POST', '/checkout', order)).body;
    ({ subscription } = stripe.pay(url));
    await stripe.deliver(server);
    expect(await remove('Another shop')).toMatchObject({ status: 400, body: { fields: { name: expect.any(String) } } });
    stripe.failing = true;
    expect((await remove(ONBOARDING.name)).status).toBe(502);
    stripe.failing = false;
    expect(await admin(server, 'delete', shop.email, '--confirm', ONBOARDING.name)).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/has a subscription.*\n.*add --leave-stripe/),
    });
    expect((await fetch(`${server.url}/cdn/${modelId}/release.json`)).status).toBe(200);
    // Stripe's refusal quotes the key.
    expect(server.output).toContain('Something is wrong with the account');
    expect(server.output).not.toContain(stripe.settings.PLINTH_STRIPE_KEY);
  });

  it('is not for an API key, and nor is an export', async () => {
    const attempt = (what) =>
      apiOf(server, apiKey)('POST', `/company/${shop.companyId}/${what}`, { name: ONBOARDING.name });
    expect([(await attempt('delete')).status, (await attempt('export')).status]).toEqual([403, 403]);
  });

  it('cancels the subscription, and leaves no row, file or sign-in, while others go on', async () => {
    const kept = await filesOf(rival);
    grant = (
      await shop.api('POST', '/presigned', { name: 'late.glb', customerUuid: shop.companyId, modelUuid: randomUUID() })
    ).body;
    // They wait in one batch, which must not be lost with the company.
    expect([(await view(modelId)).status, (await view(rivalModel)).status]).toEqual([204, 204]);
    expect((await remove(' test  SHOP')).status).toBe(200);

    expect(subscription.status).toBe('canceled');
    await stripe.deliver(server);
    expect((await fetch(`${server.url}/cdn/${modelId}/release.json`)).status).toBe(404);
    for (const { api } of [shop, member]) expect((await api('GET', '/session')).status).toBe(401);
    expect(await (await wireOf(server)).signIn(shop.email)).toMatchObject({ __type: 'NotAuthorizedException' });
    await vi.waitFor(async () => expect(await filesOf(shop)).toEqual([]), PATIENT);

    await vi.waitFor(() => expect(purged).toContainEqual(expect.stringMatching(`/cdn/${shop.companyId}/$`)), PATIENT);

    const tables = (await tablesOf((await databaseOf(server)).database)).filter(
      ({ name }) => !['deleted_companies', 'secrets'].includes(name),
    );
    const left = JSON.stringify(await Promise.all(tables.map(({ name }) => server.sql(`select * from ${name}`))));
    expect([shop.companyId, modelId, shop.email, member.email, 'dark'].filter((text) => left.includes(text))).toEqual(
      [],
    );

    expect(await filesOf(rival)).toEqual(kept);
    await vi.waitFor(async () => expect(await server.sql('select views from event_counts')).not.toEqual([]), PATIENT);
  });

  it('removes a file that an earlier grant let in afterwards', async () => {
    expect((await postForm(grant, glb)).ok).toBe(true);
    expect(await filesOf(shop)).toHaveLength(1);
    await server.restart({ PLINTH_SIGN_UP: 'invited' });
    await vi.waitFor(async () => expect(await filesOf(shop)).toEqual([]), PATIENT);
  });

  it("is the operator's too, and the last one does not open a closed server", async () => {
    expect(await admin(server, 'delete', rival.email)).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('--confirm'),
    });
    expect(await admin(server, 'delete', rival.email, '--confirm', ONBOARDING.name)).toMatchObject({
      code: 0,
      stderr: '',
    });
    expect([await server.sql('select id from companies'), await filesOf(rival)]).toEqual([[], []]);
    expect((await (await fetch(`${server.url}/api/config`)).json()).signIn.signUp).toBe(false);
  });
});
