import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { request } from 'node:http';
import { text } from 'node:stream/consumers';
import { afterAll, beforeAll, describe, expect, it, vi } from 'vitest';
import { explainStart } from '../../src/cli/starting';
import { readServerSettings } from '../../src/server/features';
import { secretHider } from '../../src/server/platform/monitoring/secrets';
import { readSettings } from '../../src/server/platform/settings/settings';
import { shopOwner } from '../support/client';
import { wireOf } from '../support/identity';
import { PATIENT } from '../support/patience';
import { startServer } from '../support/server';

let server;
let shop;
beforeAll(async () => {
  server = await startServer({ PLINTH_DRAIN_SECONDS: '3', PLINTH_PROT: '80' }, { alone: true });
  shop = await shopOwner(server);
});
afterAll(() => server.remove());

const expectLogged = (fields) =>
  vi.waitFor(
    () => expect(server.output.match(/^\{.*\}$/gm).map(JSON.parse)).toContainEqual(expect.objectContaining(fields)),
    PATIENT,
  );
const probe = async (path, headers?) => {
  const response = await fetch(server.url + path, { headers });
  return [response.status, await response.text()];
};

describe('the manual', () => {
  it('opens at its contents, and lists its pages by reader', async () => {
    const [, page] = await probe('/manual');
    expect(page).toContain('<a href="/manual/contents" aria-current="page">');
    expect(page).toMatch(/<nav>.*<h2>Shop staff<\/h2><a href="\/manual\/first-product">.*<h2>Operators<\/h2>/);
  });

  it('serves the anchors and the picture that its pages name', async () => {
    const [, page] = await probe('/manual/first-product');
    expect(page).toContain('href="/manual/operating#reaching-plinth-from-a-phone"');
    expect((await probe('/manual/operating'))[1]).toContain('<h2 id="reaching-plinth-from-a-phone">');
    const picture = await fetch(new URL(/<img src="([^"]+)"/.exec(page)[1], `${server.url}/manual/first-product`));
    expect(picture.headers.get('content-type')).toBe('image/webp');
  });

  it('has a page at each address that release 190e4cd served', async () => {
    const names = `accounts analytics api architecture automation billing capacity commands coverage editor library
      operating photos pipeline plugins presentation publishing scaling security shopify uploading viewer workbench`;
    for (const name of names.split(/\s+/)) expect((await probe(`/manual/${name}`))[1]).toContain('<main><h1');
  });
});

describe('settings', () => {
  it('are refused in one message that names each fault and quotes no value', async () => {
    const given = {
      PLINTH_PORT: 'eighty',
      DATABASE_URL: 'mysql://me:hunter22@db',
      PLINTH_STRIPE_KEY: 'sk_live_hunter22',
    };
    await expect(readServerSettings(given)).rejects.toThrow(
      /^Wrong setting: PLINTH_PORT: .*\nWrong setting: DATABASE_URL: must be a postgres:\/\/ address\nWrong setting: PLINTH_STRIPE_KEY needs PLINTH_STRIPE_WEBHOOK_SECRET too$/,
    );
  });

  it('get a warning for a name that is none', () =>
    expectLogged({ level: 'warn', msg: expect.stringContaining('PLINTH_PROT') }));

  it.each([
    [{ code: 'EACCES', syscall: 'listen' }, '--port'],
    [{ code: 'EADDRNOTAVAIL', syscall: 'listen' }, '--host'],
    [{ code: 'EROFS', syscall: 'mkdir', path: '/srv/plinth' }, '--data'],
  ])('are named for what the system refuses: %o', (error, flag) => {
    expect(explainStart(error, readSettings({ PLINTH_DATA: '/srv/plinth' })).message).toContain(flag);
  });
});

describe('the log', () => {
  it("has a line for a request, under its reply's id or its proxy's", async () => {
    const idOf = async (id) =>
      (await fetch(`${server.url}/api/session`, { headers: { 'x-request-id': id } })).headers.get('x-request-id');
    const own = await idOf('no" id');
    expect([own, await idOf('from-the-proxy')]).toEqual([expect.stringMatching(/^[\da-f-]{36}$/), 'from-the-proxy']);
    await expectLogged({
      level: 'info',
      requestId: own,
      method: 'GET',
      route: '/api/session',
      status: 401,
      ip: '127.0.0.1',
    });
  });

  it('says who signed in, who failed to, and who was refused what', async () => {
    const userId = (await shop.api('GET', '/session')).body.sub;
    await (await wireOf(server)).signIn(shop.email, 'a wrong password');
    await shop.api('GET', `/company/${randomUUID()}`);
    await expectLogged({ operation: 'InitiateAuth', userId, status: 200 });
    await expectLogged({ operation: 'InitiateAuth', userId, refused: 'wrongPassword' });
    await expectLogged({ route: '/api/company/:companyId', userId, companyId: shop.companyId, status: 403 });
  });

  it.each([
    ['login failed for p@ss w0rd or p%40ss%20w0rd', 'login failed for [hidden] or [hidden]'],
    ['the key is first-key-of-two', 'the key is [hidden]'],
    ['smtp://me:short@mail failed', 'smtp://me:[hidden]@mail failed'],
    ['GET /a?X-Amz-Signature=abc&b=1&client_secret=x', 'GET /a?X-Amz-Signature=[hidden]&b=1&client_secret=[hidden]'],
    ['token eyJhbGciOiJSUzI1NiJ9.e30.c2ln is bad', 'token [hidden] is bad'],
    ['sent Bearer abcdefghijklmnopqrstuvwxyz', 'sent Bearer [hidden]'],
    [`key plinth_${'a'.repeat(43)}`, 'key plinth_[hidden]'],
    ['/etc/plinth/key.pem is missing', '/etc/plinth/key.pem is missing'],
  ])('hides the secrets in "%s"', (given, expected) => {
    const settings = {
      DATABASE_URL: 'postgres://me:p%40ss%20w0rd@db/plinth',
      PLINTH_SECRET_KEY: ['first-key-of-two', 'second-key-of-two'],
      PLINTH_KEY: '/etc/plinth/key.pem',
    };
    expect(secretHider(settings)(given)).toBe(expected);
  });
});

it('counts requests by route and jobs by state, for a scraper on this machine alone', async () => {
  const [status, metrics] = await probe('/metrics');
  expect(status).toBe(200);
  expect(metrics).toMatch(
    /^plinth_http_request_duration_seconds_count\{method="GET",route="\/api\/company\/:companyId",status="403"\} 1$/m,
  );
  for (const line of ['plinth_jobs{state="queued"} 0', 'plinth_database_up 1', 'process_resident_memory_bytes'])
    expect(metrics).toContain(line);
  expect(metrics).not.toContain(shop.companyId);
  expect((await probe('/metrics', { 'x-forwarded-for': '192.0.2.1' }))[0]).toBe(403);
});

it('is alive but not ready while the database fails', async () => {
  await server.sql('alter table secrets rename to away');
  const during = [await probe('/healthz'), await probe('/readyz')];
  await server.sql('alter table away rename to secrets');
  expect([...during, await probe('/readyz')]).toEqual([
    [200, '{"status":"ok"}'],
    [503, '{"status":"away","database":"away","files":"ok"}'],
    [200, '{"status":"ok","database":"ok","files":"ok"}'],
  ]);
});

it('on a signal reports that it is stopping, takes no more connections, and finishes the request in hand', async () => {
  const token = (await shop.signIn()).getJwtToken();
  const body = '{"value":"kept"}';
  const headers = {
    authorization: `Bearer ${token}`,
    'content-type': 'application/json',
    'content-length': body.length,
    expect: '100-continue',
  };
  const slow = request(`${server.url}/api/preferences/last`, { method: 'PUT', headers });
  await once(slow, 'continue');

  const stopped = server.stop();
  await vi.waitFor(async () => expect(await probe('/readyz')).toEqual([503, '{"status":"stopping"}']), PATIENT);
  await vi.waitFor(() => expect(fetch(`${server.url}/healthz`)).rejects.toThrow('fetch failed'), PATIENT);
  const [response] = await once(slow.end(body), 'response');
  expect([response.statusCode, await text(response)]).toEqual([200, '{}']);
  await stopped;
  expect(server.output).not.toContain('"level":"error"');
  expect(await server.sql('select value from preferences')).toEqual([{ value: '"kept"' }]);
});
