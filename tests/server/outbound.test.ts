import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import * as fc from 'fast-check';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { seal, unseal } from '../../src/server/platform/secrets/sealed';
import { guardedFetch } from '../../src/server/platform/outbound/fetch';
import { checkedAddresses, checkUrl, mayContact } from '../../src/server/platform/outbound/guard';
import { readSettings } from '../../src/server/platform/settings/settings';
import { loopbackCertificate, startHttps } from '../support/https';

// A running process cannot be told to trust another certificate, so its connections are.
vi.mock('undici', async (original) => {
  const undici = await original();
  class Agent extends undici.Agent {
    constructor({ connect, ...options }) {
      super({ ...options, connect: { ...connect, ca: loopbackCertificate().cert } });
    }
  }
  return { ...undici, Agent };
});

const reasonOf = async (work) => {
  try {
    await work();
    return 'allowed';
  } catch (error) {
    return error.reason ?? error;
  }
};

describe('the guard, which connects to nothing', () => {
  const classify = (address, resolved = [], allowed = []) =>
    reasonOf(() => checkedAddresses(checkUrl(address), allowed, async () => resolved));

  const notPublic = `127.0.0.1 127.9.9.9 0.0.0.0 10.1.2.3 172.16.0.1 172.31.255.255 192.168.1.1 169.254.1.1 100.64.0.1
    192.0.0.1 198.18.0.1 224.0.0.1 240.0.0.1 255.255.255.255 :: ::1 fe80::1 fec0::1 fd00::1 ff02::1 ::ffff:10.0.0.1
    ::ffff:7f00:1 ::7f00:1 64:ff9b::a00:1 2002:a00:1:: 2001::1 nonsense`;
  test.each(notPublic.split(/\s+/))('refuses a name that resolves to %s', async (address) => {
    expect(await classify('https://shop.example', [address])).toBe('privateAddress');
    expect(await classify('https://shop.example', ['23.227.38.65', address])).toBe('privateAddress');
  });

  test.each(['23.227.38.65', '172.32.0.1', '2620:127:f00f:5::', '::ffff:23.227.38.65'])('allows %s', async (address) =>
    expect(await classify('https://shop.example', [address])).toBe('allowed'),
  );

  test.each(['2130706433', '0x7f.1', '0177.0.0.1', '127.1', '[::1]', '[::ffff:127.0.0.1]', '１２７.0.0.1'])(
    'reads %s as the address that it is, whatever a resolver says',
    async (host) => expect(await classify(`https://${host}/`, ['23.227.38.65'])).toBe('privateAddress'),
  );

  test('allows just the ranges that the operator lists', () => {
    const { PLINTH_OUTBOUND_ALLOW: allowed } = readSettings({ PLINTH_OUTBOUND_ALLOW: 'loopback, 10.1.0.0/16,fd00::5' });
    const addresses = ['127.0.0.2', '::1', '10.1.9.9', 'fd00::5', '10.2.0.1', 'fd00::6', '169.254.1.1'];
    expect(addresses.filter((address) => mayContact(address, allowed))).toEqual(addresses.slice(0, 4));
    expect(() => readSettings({ PLINTH_OUTBOUND_ALLOW: 'everything' })).toThrow(/PLINTH_OUTBOUND_ALLOW/);
  });

  test.each([
    ['https://cdn.shopify.com/a.jpg', 'allowed'],
    ['HTTPS://A.B.Example.com:443/', 'allowed'],
    ['http://cdn.shopify.com/a.jpg', 'notHttps'],
    ['file:///a.jpg', 'notHttps'],
    ['cdn.shopify.com', 'notHttps'],
    ['https://cdn.shopify.com@other.example/', 'notHttps'],
    ['https://cdn.shopify.com.other.example/', 'otherHost'],
    ['https://cdn.shopify.com:8443/', 'otherHost'],
    ['https://notexample.com/', 'otherHost'],
  ])('%s is %s', async (address, reason) =>
    expect(await reasonOf(() => checkUrl(address, ['cdn.shopify.com', '*.example.com']))).toBe(reason),
  );
});

describe('fetching', () => {
  const allowed = { PLINTH_OUTBOUND_ALLOW: ['127.0.0.1'] };
  const seen = [];
  let site;
  let other;

  async function handle(request, response) {
    const { pathname, searchParams } = new URL(request.url, 'https://stand-in.test');
    seen.push(pathname);
    if (pathname === '/to') return response.writeHead(302, { location: searchParams.get('url') }).end();
    if (pathname === '/loop') return response.writeHead(307, { location: '/loop' }).end();
    if (pathname === '/stall') return response.write('a');
    if (pathname === '/declared') return response.writeHead(200, { 'content-length': 1e9 }).write('a');
    if (pathname === '/packed')
      return response.writeHead(200, { 'content-encoding': 'gzip' }).end(gzipSync(Buffer.alloc(1e6)));
    if (pathname === '/drop') return request.socket.destroy();
    response.writeHead(418).end(JSON.stringify({ headers: request.headers, body: String(await buffer(request)) }));
  }
  beforeAll(async () => void ([site, other] = [await startHttps(handle), await startHttps(handle)]));
  afterAll(() => Promise.all([site.close(), other.close()]));

  const outcome = (path, request) => reasonOf(() => guardedFetch(allowed, site.url + path, request));
  const named = (name) => site.url.replace('127.0.0.1', `${name}.stand-in.test`);

  test('does not contact loopback unless it is allowed', async () => {
    expect(await reasonOf(() => guardedFetch(readSettings({}), `${site.url}/never`))).toBe('privateAddress');
    expect(seen).not.toContain('/never');
  });

  test('posts a form, and gives back any status', async () => {
    const body = new FormData();
    body.set('file', new Blob(['bytes']), 'a.glb');
    const answer = await guardedFetch(allowed, site.url, { method: 'POST', body });
    expect(answer.status).toBe(418);
    const echo = await answer.json();
    expect(echo.body).toContain(echo.headers['content-type'].split('boundary=')[1]);
    expect(echo.body).toContain('filename="a.glb"');
  });

  test('connects to the address that it checked, and asks for it once', async () => {
    const resolve = vi.fn<() => Promise<string[]>>(async () => ['127.0.0.1']);
    expect((await guardedFetch(allowed, named('shop'), { resolve })).status).toBe(418);
    expect(resolve.mock.calls).toEqual([['shop.stand-in.test']]);
  });

  test('checks each redirect, and keeps headers from another origin', async () => {
    const headers = { 'x-token': 'secret' };
    const echoed = async (url) =>
      (await (await guardedFetch(allowed, `${site.url}/to?url=${url}`, { headers })).json()).headers;
    expect(await echoed('/')).toMatchObject(headers);
    expect(await echoed(other.url)).not.toHaveProperty('x-token');
    expect(await outcome(`/to?url=${other.url}/never`, { hosts: [new URL(site.url).host] })).toBe('otherHost');
    expect(await outcome(`/to?url=${other.url.replace('https', 'http')}`)).toBe('notHttps');
    expect(await outcome(`/to?url=${named('inner')}/never`, { resolve: async () => ['not an address'] })).toBe(
      'privateAddress',
    );
    expect((await guardedFetch(allowed, `${site.url}/to?url=/never`, { method: 'POST' })).status).toBe(302);
    expect(seen).not.toContain('/never');
  });

  test('holds to its limits', async () => {
    expect(await outcome('/loop', { maxRedirects: 2 })).toBe('redirects');
    expect(seen.filter((path) => path === '/loop')).toHaveLength(3);
    expect(await outcome('/declared')).toBe('tooLarge');
    expect(await outcome('/packed', { maxBytes: 1e5 })).toBe('tooLarge');
    expect(await outcome('/stall', { timeoutMs: 100 })).toBe('timeout');
    expect(await outcome('/drop')).toBe('unreachable');
    const never = { resolve: () => new Promise(() => {}), timeoutMs: 20 };
    expect(await reasonOf(() => guardedFetch(allowed, named('slow'), never))).toBe('timeout');
  });
});

describe('sealed secrets', () => {
  const data = { PLINTH_DATA: mkdtempSync(join(tmpdir(), 'plinth-test-')) };
  afterAll(() => rmSync(data.PLINTH_DATA, { recursive: true }));

  test('share one key when they race to make it', async () => {
    const sealed = await Promise.all(['a', 'b', 'c'].map((text) => seal(data, 'x', text)));
    expect(await Promise.all(sealed.map((each) => unseal(data, 'x', each)))).toEqual(['a', 'b', 'c']);
    expect(readdirSync(data.PLINTH_DATA)).toEqual(['secret.key']);
  });

  test('open for their purpose alone', () =>
    fc.assert(
      fc.property(fc.string({ unit: 'grapheme' }), async (text) => {
        const sealed = await seal(data, 'mine', text);
        expect(await unseal(data, 'mine', sealed)).toBe(text);
        await expect(unseal(data, 'theirs', sealed)).rejects.toThrow(/another key/);
      }),
      { seed: 7, numRuns: 25 },
    ));

  test('outlive a change of key while the old one is listed', async () => {
    const keyed = (...keys) => ({ ...data, PLINTH_SECRET_KEY: keys.map((key) => key.repeat(32)) });
    const sealed = await seal(keyed('a'), 'x', 'token');
    expect(await unseal(keyed('b', 'a'), 'x', sealed)).toBe('token');
    await expect(unseal(keyed('b'), 'x', sealed)).rejects.toThrow(/PLINTH_SECRET_KEY/);
    expect(await unseal(keyed('b'), 'x', await seal(data, 'x', 'older'))).toBe('older');
  });
});
