// What docs/security.md promises of a running server. tokens.test.ts and access.test.ts have the rest.
import { createHmac, randomUUID } from 'node:crypto';
import { request } from 'node:http';
import { afterAll, beforeAll, describe, expect, it, vi } from 'vitest';
import { unseal } from '../../src/server/platform/secrets/sealed';
import { RequestCounter } from '../../src/server/platform/http/request-rate';
import { readSettings } from '../../src/server/platform/settings/settings';
import { PASSWORD, postForm, shopOwner } from '../support/client';
import { databaseOf } from '../support/database';
import { wireOf } from '../support/identity';
import { boxGlb } from '../support/models';
import { PATIENT } from '../support/patience';
import { onCluster, startServer } from '../support/server';

const RATE = 40;
const METRICS_TOKEN = 'the-operators-own-token';
const PAGE = '<!doctype html><svg xmlns="http://www.w3.org/2000/svg"><script>alert(1)</script></svg>';

let server;
let shop;
let rival;
let modelId;
let viewerUrl;
beforeAll(async () => {
  server = await startServer({
    PLINTH_TRUST_PROXY: 'loopback',
    PLINTH_REQUESTS_PER_MINUTE: String(RATE),
    PLINTH_METRICS_TOKEN: METRICS_TOKEN,
    PLINTH_LOG_LEVEL: 'debug',
  });
  shop = await shopOwner(server);
  rival = await shopOwner(server);
  ({ id: modelId } = await shop.upload({ 'box.glb': await boxGlb(), 'page.png': PAGE }));
  ({ viewerUrl } = await shop.publish(modelId));
});
afterAll(() => server.remove());

const presign = ({ api, companyId }, more) =>
  api('POST', '/presigned', { name: 'a.glb', customerUuid: companyId, modelUuid: randomUUID(), ...more });
const policyOf = async (url) => {
  const header = (await fetch(new URL(url, server.url))).headers.get('content-security-policy');
  return Object.fromEntries(header.split('; ').map((rule) => rule.split(/ (.*)/, 2)));
};
/** `fetch` would tidy the path before sending it. */
const statusOfRaw = (path, headers = {}, method = 'GET') =>
  new Promise((resolve, reject) =>
    request(server.url, { method, path, headers, agent: false }, (response) => resolve(response.resume().statusCode))
      .on('error', reject)
      .end(method === 'POST' ? '{' : undefined),
  );
async function signAsServer(statement) {
  const [secret] = await server.sql("select value from secrets where name = 'file-grants'");
  const key = await unseal(readSettings(server.storage), 'secret:file-grants', secret.value);
  return createHmac('sha256', key).update(statement).digest('base64url');
}

describe('an upload grant', () => {
  it('is for one key of its own company, whatever the file is called, and for the stated size', async () => {
    const { body: grant } = await presign(shop, { name: `../../${rival.companyId}/a.glb`, bytes: 10 });
    expect(grant.fields.key).toMatch(new RegExp(`(^|/)staging/${shop.companyId}/[0-9a-f-]{36}$`));
    const elsewhere = {
      ...grant,
      fields: { ...grant.fields, key: grant.fields.key.replace(shop.companyId, rival.companyId) },
    };
    const replies = [
      await postForm(elsewhere, 'ten bytes.'),
      await postForm(grant, 'eleven byte'),
      await postForm(grant, 'ten bytes.'),
    ];
    expect(replies.map(({ ok }) => ok)).toEqual([false, false, true]);
    expect((await server.storedFiles()).filter((path) => path.includes(rival.companyId))).toEqual([]);
  });

  // The contract test of file stores covers the grants that a bucket checks.
  it.skipIf(onCluster)('ends after an hour', async () => {
    const { body: grant } = await presign(shop);
    const given = JSON.parse(Buffer.from(grant.fields.policy, 'base64url'));
    expect(given.expires).toBeLessThanOrEqual(Date.now() + 3_600_000);
    const policy = Buffer.from(JSON.stringify({ ...given, expires: Date.now() - 1 })).toString('base64url');
    const fields = { ...grant.fields, policy, signature: await signAsServer(`POST ${policy}`) };
    expect(await (await postForm({ ...grant, fields }, 'late')).json()).toEqual({
      code: 'grant.uploadExpired',
      values: {},
      message: 'The upload grant has expired',
    });
  });

  it('is refused while a company has too much under way, and no other company is', async () => {
    const modelUuid = randomUUID();
    await presign(rival, { modelUuid });
    await server.sql(`update staged_files set granted_bytes = 24999999990 where model_id = '${modelUuid}'`);
    const replies = [await presign(rival, { bytes: 11 }), await presign(rival, { bytes: 10 }), await presign(shop)];
    expect(replies.map(({ status }) => status)).toEqual([429, 200, 200]);
  });
});

describe('a stored file', () => {
  const keyOf = async (folder) =>
    /models\/.*/.exec((await server.storedFiles()).find((path) => path.includes(folder)))[0];

  it('is reached by no path that climbs, and under no other company', async () => {
    const draft = await keyOf('/draft/');
    const upload = await keyOf('/uploads/');
    const { variants } = await (await fetch(`${server.url}/cdn/${modelId}/release.json`)).json();
    const parts = `/cdn/${shop.companyId}/${modelId}/parts`;
    expect(await statusOfRaw(`${parts}/${variants[0].parts.poster.file}`)).toBe(200);
    const [draftName, uploadName] = [draft, upload].map((key) => key.split('/').at(-1));
    const paths = [
      `/cdn/${rival.companyId}/${modelId}/parts/${variants[0].parts.poster.file}`,
      ...[draftName, `../draft/${draftName}`, `..%2fdraft%2f${draftName}`, `..%5cuploads%5c${uploadName}`].map(
        (name) => `${parts}/${name}`,
      ),
      ...[draft, upload, '../plinth.sqlite', '%2e%2e/plinth.sqlite'].map((key) => `/files/${key}`),
      '/sdk/../../package.json',
      '/sdk/%2e%2e/node/plinth.js',
      '/assets/..%2f..%2fnode/plinth.js',
      '/sdk/assets/',
    ];
    for (const path of paths) expect(`${await statusOfRaw(path)} ${path}`).toMatch(/^40[034] /);
  });

  it("opens by a draft's link alone, which opens no other file and ends", async () => {
    const { sourceUrl } = (await shop.api('GET', `/model/${modelId}/scene`)).body;
    const other = sourceUrl.replace(/models\/[^?]+/, await keyOf('/uploads/'));
    expect([(await fetch(sourceUrl)).status, (await fetch(other)).status]).toEqual([200, 403]);
    const key = await keyOf('/draft/');
    const old = await fetch(`${server.url}/files/${key}?expires=1&signature=${await signAsServer(`GET ${key} 1`)}`);
    expect(await old.json()).toEqual({ code: 'grant.linkExpired', values: {}, message: 'The link has expired' });
  });

  it('is never taken or served as a page or an SVG', async () => {
    for (const name of ['a.html', 'a.svg', 'a.glb.HTM']) expect((await presign(shop, { name })).status).toBe(400);
    const { body: grant } = await presign(shop, { name: 'page.png' });
    await postForm(grant, PAGE);
    const [key] = /staging.*/.exec(grant.fields.key);
    const expires = Date.now() + 60_000;
    const signature = await signAsServer(`GET ${key} ${expires}`);
    const response = await fetch(`${server.url}/files/${key}?expires=${expires}&signature=${signature}`);
    expect([await response.text(), Object.fromEntries(response.headers)]).toMatchObject([
      PAGE,
      {
        'content-type': 'application/octet-stream',
        'x-content-type-options': 'nosniff',
        'content-security-policy': "default-src 'none'; frame-ancestors 'none'",
      },
    ]);
  });
});

describe('pages', () => {
  const frameDomains = (domains) => shop.api('PUT', `/company/${shop.companyId}/frameDomains`, { domains });

  it("run no script but Plinth's own files, and only the viewer can be framed", async () => {
    for (const url of ['/', '/login', '/account', '/manual/workbench', '/viewer/other', viewerUrl]) {
      expect(await policyOf(url)).toMatchObject({
        'default-src': "'self'",
        'script-src': "'self' 'wasm-unsafe-eval'",
        'object-src': "'none'",
        'base-uri': "'none'",
        'frame-ancestors': url === viewerUrl ? '*' : "'none'",
      });
    }
  });

  it("let only the company's listed domains frame its viewer, typed or pasted in any way", async () => {
    const typed = [
      'HTTPS://Shop.Example.com/chairs?a=1',
      ' *.example.org ',
      'müller.de.',
      'localhost:3000',
      'shop.example.com',
    ];
    const domains = ['shop.example.com', '*.example.org', 'xn--mller-kva.de', 'localhost:3000'];
    expect((await frameDomains(typed)).body).toEqual({ domains });
    expect((await policyOf(viewerUrl))['frame-ancestors']).toBe(["'self'", server.url, ...domains].join(' '));
    for (const wrong of [
      '*',
      '*.com',
      "a.com; script-src 'unsafe-inline'",
      'a.com;b',
      'a.com b.com',
      'data:',
      'me@a.com',
      '',
    ])
      expect([wrong, (await frameDomains([wrong])).status]).toEqual([wrong, 400]);
    await frameDomains([]);
    expect((await policyOf(viewerUrl))['frame-ancestors']).toBe('*');
  });
});

describe('the request rate', () => {
  const from = (address, path = '/api/config') => fetch(server.url + path, { headers: { 'x-forwarded-for': address } });
  async function servedBefore429(addressAt) {
    let count = 0;
    while (count < RATE * 3 && (await from(addressAt(count))).status === 200) count++;
    return count;
  }

  it.each([
    ['whatever it claims before the proxy', (at) => `10.0.0.${at}, 192.0.2.1`],
    ['from any port', (at) => `192.0.2.2:${1000 + at}`],
    ['all over its IPv6 network', (at) => `2001:db8:0:1::${at + 1}`],
  ])('holds for one caller %s', async (_, addressAt) => {
    const served = await servedBefore429(addressAt);
    expect(served).toBeGreaterThanOrEqual(RATE);
    expect(served).toBeLessThan(RATE * 1.5);
  });

  it('says when to come back, and spares other callers, published files and probes', async () => {
    const refused = await vi.waitUntil(
      async () => [await from('192.0.2.1')].find(({ status }) => status === 429),
      PATIENT,
    );
    expect(Number(refused.headers.get('retry-after'))).toBeLessThanOrEqual(60);
    const spared = [from('192.0.2.3'), from('192.0.2.1', `/cdn/${modelId}/release.json`), from('192.0.2.1', '/readyz')];
    expect((await Promise.all(spared)).map(({ status }) => status)).toEqual([200, 200, 200]);
  });

  it('holds over several servers, and ends with the minute', async ({ onTestFinished }) => {
    const { database } = await databaseOf(server);
    const counters = Array.from({ length: 4 }, () => new RequestCounter(database, 100));
    let served = 0;
    for (let at = 0; at < 400; at++) {
      if (!counters[at % 4].count('198.51.100.1')) served++;
      await counters[at % 4].reported;
    }
    expect(served).toBe(120);
    vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 61_000 });
    onTestFinished(() => vi.useRealTimers());
    expect(counters[0].count('198.51.100.1')).toBe(0);
  });
});

it('refuses a large body, and takes a forged host for no fault of its own', async () => {
  const large = { 'content-type': 'application/json', 'content-length': 2_000_001 };
  expect(await statusOfRaw('/api/create-request', large, 'POST')).toBe(413);
  expect(await statusOfRaw('/api/config', { host: 'not a host' })).toBe(400);
});

it('has no secret in its log, nor in a reply to a fault of its own', async () => {
  const tokens = (await (await wireOf(server)).signIn(shop.email)).AuthenticationResult;
  const { url } = (await shop.api('POST', `/company/${shop.companyId}/export`)).body;
  const { sourceUrl } = (await shop.api('GET', `/model/${modelId}/scene`)).body;
  const link = server.confirmationLink(shop.email);
  for (const address of [url, sourceUrl, link]) await (await fetch(address)).arrayBuffer();
  const metrics = (token) => fetch(`${server.url}/metrics`, { headers: { authorization: `Bearer ${token}` } });
  expect([(await metrics(METRICS_TOKEN)).status, (await metrics(tokens.IdToken)).status]).toEqual([200, 401]);

  await server.sql('alter table preferences rename to away');
  const { status, body } = await shop.api('GET', '/preferences');
  await server.sql('alter table away rename to preferences');
  expect([status, body]).toEqual([
    500,
    {
      code: 'http.internal',
      values: {},
      message: expect.not.stringContaining('preferences'),
      requestId: expect.any(String),
    },
  ]);
  await vi.waitFor(() => expect(server.output).toMatch(new RegExp(`"error".*${body.requestId}.*preferences`)), PATIENT);

  const logged = server.output.match(/^\{.*/gm).join('\n');
  const stored = (
    await server.sql("select value from secrets where name not in ('first-company', 'stripe-events-read')")
  ).map(({ value }) => value);
  const inLinks = [url, sourceUrl].map((address) => /(?:token|signature)=([^&]+)/i.exec(address)[1]);
  const secrets = [
    PASSWORD,
    METRICS_TOKEN,
    tokens.IdToken,
    tokens.AccessToken,
    tokens.RefreshToken,
    link.slice(-20),
    ...inLinks,
    ...stored,
  ];
  expect(secrets.filter((secret) => logged.includes(secret))).toEqual([]);
});
