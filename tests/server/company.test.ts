import { get } from 'node:http';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { overrideQuota } from '../../src/server/domain/companies/quota';
import { confirmedUser, ONBOARDING, shopOwner } from '../support/client';
import { databaseOf } from '../support/database';
import { boxGlb } from '../support/models';
import { startServer } from '../support/server';

let server;
let founders;
beforeAll(async () => {
  server = await startServer({ PLINTH_WILDCARD_DOMAIN: '*.Shops.Example' });
  const users = [await confirmedUser(server), await confirmedUser(server), await confirmedUser(server)];
  founders = await Promise.all(users.map(({ api }) => api('POST', '/company', ONBOARDING)));
});
afterAll(() => server.remove());

const put = ({ api, companyId }, part, body) => api('PUT', `/company/${companyId}/${part}`, body);
const read = async ({ api, companyId }, part = '') => (await api('GET', `/company/${companyId}/${part}`)).body;

/** Asks this server as a visitor to another of its names would. */
const statusAt = (host, path) =>
  new Promise((resolve, reject) =>
    get(server.url + path, { headers: { host } }, (response) => resolve(response.resume().statusCode)).on(
      'error',
      reject,
    ),
  );

it('lifts the limits of one company when founders race on a new server', () => {
  expect(founders.map(({ body }) => body.plan).toSorted()).toEqual(['BASIC', 'BASIC', 'ENTERPRISE']);
});

it('stores the onboarding answers, and mails the guide to those who ask', async () => {
  const { email, api } = await confirmedUser(server);
  const quiet = await shopOwner(server);
  const answers = {
    ...ONBOARDING,
    sellonline: true,
    ecommercePlatform: 'wix',
    sendGuide: true,
    subscribe: true,
    website: 'shop.example',
  };
  const { id } = (await api('POST', '/company', answers)).body;
  const { sellonline: _, ...shown } = answers;
  expect(await read({ api, companyId: id })).toMatchObject({
    ...shown,
    contactEmail: email,
    contactFirstName: 'Test',
    contactLastName: 'User',
  });
  expect((await api('GET', '/session')).body).toMatchObject({ companyId: id, plan: 'BASIC', ecommercePlatform: 'wix' });
  expect(server.mailTo(email)).toMatch(new RegExp(`Getting started with Plinth.*${server.url}/manual`, 's'));
  expect(server.mailTo(quiet.email)).not.toContain('Getting started');
  expect((await api('POST', '/company', answers)).status).toBe(409);
});

it('saves basic and website info, also together, and names each field at fault', async () => {
  const owner = await shopOwner(server);
  const basic = {
    name: "O'Brien <b>& Söhne",
    address: 'شارع النيل ١٢',
    contactEmail: 'shop@example.com',
    phone: '+44 (0)113 496-0000',
  };
  const site = { website: 'https://çiçek.example/shop', customDomain: 'obrien' };
  await Promise.all([put(owner, 'basic', basic), put(owner, 'websiteInfo', { ...site, customDomain: ' OBrien ' })]);
  expect(await read(owner, 'basic')).toEqual({
    id: owner.companyId,
    ...basic,
    ...site,
    contactFirstName: 'Test',
    contactLastName: 'User',
  });

  const faults = async (part, body) => Object.keys((await put(owner, part, body)).body.fields);
  expect(await faults('basic', { name: ' ', address: 'a\nb', contactEmail: 'nobody', phone: 'call me' })).toEqual(
    Object.keys(basic),
  );
  expect(await faults('websiteInfo', { website: 'javascript:alert(1)', customDomain: 'a.b' })).toEqual(
    Object.keys(site),
  );
  await put(owner, 'basic', { phone: '', plan: 'ENTERPRISE' });
  expect(await read(owner)).toMatchObject({ ...basic, ...site, phone: '', plan: 'BASIC' });
});

it("gives a subdomain to one company, and serves there only that company's viewer", async () => {
  const rivals = [await shopOwner(server), await shopOwner(server)];
  const replies = await Promise.all(
    rivals.map((rival) => put(rival, 'websiteInfo', { customDomain: 'oak', website: 'oak.example' })),
  );
  const [owner, other] = replies[0].status === 200 ? rivals : rivals.toReversed();
  expect(replies.find(({ status }) => status === 409).body.fields).toEqual({
    customDomain: 'This subdomain is not available',
  });
  expect((await read(other)).website).toBe('');
  expect((await put(other, 'websiteInfo', { customDomain: 'www' })).status).toBe(409);
  await put(other, 'websiteInfo', { customDomain: 'elm' });

  const { id } = await owner.upload({ 'box.glb': await boxGlb() });
  const { files, viewerUrl } = await owner.publish(id);
  const model = [
    `/viewer${new URL(viewerUrl).search}`,
    `/viewer?uuid=${id}`,
    `/viewer/qr.svg?uuid=${id}`,
    `/cdn/${id}/release.json`,
    new URL(files.web).pathname,
  ];
  const at = (host, paths) => Promise.all(paths.map((path) => statusAt(host, path)));
  expect(await at('Oak.shops.example:8443', [...model, '/sdk/plinth.js'])).toEqual([200, ...model.map(() => 200)]);
  for (const host of ['elm.shops.example', 'ash.shops.example'])
    expect(await at(host, model)).toEqual(model.map(() => 404));
  expect(await at('oak.shops.example', ['/login', '/api/config', '/manual'])).toEqual([404, 404, 404]);

  await put(owner, 'websiteInfo', { customDomain: '' });
  expect(await statusAt('oak.shops.example', model[0])).toBe(404);
});

it.each([
  ['models', () => ({ models: 2 }), /maximum allowed model count.*limit is 2\./],
  ['storage', (bytes) => ({ storageBytes: bytes * 2 }), /enough storage.*limit is [\d.]+ kB, with [\d.]+ kB in use/],
])('holds the limit on %s when uploads race, and meters what was taken', async (_, limitFor, message) => {
  const owner = await shopOwner(server);
  const glb = await boxGlb();
  const { database } = await databaseOf(server);
  const limit = limitFor(glb.length);
  await overrideQuota(database, owner.companyId, limit);
  const ids = await Promise.all(Array.from({ length: 5 }, () => owner.stage({ 'box.glb': glb })));
  const replies = await Promise.all(ids.map((id) => owner.api('POST', '/model', { id, companyId: owner.companyId })));
  expect(replies.map(({ status }) => status).toSorted()).toEqual([200, 200, 402, 402, 402]);
  expect(replies.find(({ status }) => status === 402).body.message).toMatch(message);
  const basic = { users: 1, storageBytes: 100e6, models: 5 };
  expect(await read(owner, 'usage')).toEqual({
    plan: 'BASIC',
    used: { users: 1, storageBytes: glb.length * 2, models: 2 },
    quota: { ...basic, ...limit },
  });

  await overrideQuota(database, owner.companyId, { models: null, storageBytes: null });
  expect((await read(owner, 'usage')).quota).toEqual(basic);
});
