import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { copyFileSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import http from 'node:http';
import https from 'node:https';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { isPrivateHost } from '../../../src/plugins/integration/server/check';
import { shopOwner } from '../../support/client';
import { PATIENT } from '../../support/patience';
import { BIN, startServer } from '../../support/server';

const folder = mkdtempSync(join(tmpdir(), 'plinth-test-'));
afterAll(() => rmSync(folder, { recursive: true }));

function certificate(name) {
  const [cert, key] = ['crt', 'key'].map((ending) => join(folder, `${name}.${ending}`));
  const options = `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2 -subj /CN=${name} -addext subjectAltName=IP:127.0.0.1`;
  execFileSync('openssl', [...options.split(' '), '-out', cert, '-keyout', key], { stdio: 'ignore' });
  return { cert, key, pems: { cert: readFileSync(cert), key: readFileSync(key) } };
}
const trusted = certificate('trusted');
const other = certificate('other');

describe('plinth serve with a certificate', () => {
  const serve = (...flags) => [BIN, 'serve', '--port', '0', '--data', join(folder, 'data'), ...flags];
  const env = { PATH: process.env.PATH };

  it('speaks HTTPS, and takes up a renewed certificate', async () => {
    const { cert, key, pems } = certificate('first');
    const child = spawn(process.execPath, serve('--cert', cert, '--key', key), { env });
    onTestFinished(() => (child.kill(), once(child, 'exit')));
    const [url] = /https:\S+/.exec((await once(child.stdout, 'data'))[0]);
    const status = (ca) =>
      new Promise((resolve) =>
        https
          .get(`${url}/healthz`, { ca, agent: false }, (answer) => resolve(answer.resume().statusCode))
          .on('error', ({ code }) => resolve(code)),
      );
    expect([await status(pems.cert), await status(other.pems.cert)]).toEqual([200, 'DEPTH_ZERO_SELF_SIGNED_CERT']);
    copyFileSync(other.cert, cert);
    copyFileSync(other.key, key);
    await expect.poll(() => status(other.pems.cert), { ...PATIENT, interval: 300 }).toBe(200);
  });

  it.each([
    ['needs both --cert and --key', ['--cert', trusted.cert]],
    ['other.key is not the key of', ['--cert', trusted.cert, '--key', other.key]],
    ['trusted.key is not a certificate', ['--cert', trusted.key, '--key', trusted.key]],
  ])('stops with "%s"', (message, flags) => {
    expect(spawnSync(process.execPath, serve(...flags), { env, encoding: 'utf8' })).toMatchObject({
      status: 1,
      stderr: expect.stringContaining(message),
    });
  });
});

describe('the set-up check, through a proxy', () => {
  let server;
  let owner;
  let spoil;
  const proxy = https.createServer(trusted.pems, (request, response) => {
    if (spoil && request.method === 'POST') return request.resume().on('end', () => response.writeHead(413).end());
    const headers = { ...request.headers, 'x-forwarded-for': '127.0.0.9' };
    request.pipe(
      http.request(server.url + request.url, { method: request.method, headers, agent: false }, (answer) =>
        answer.pipe(response.writeHead(answer.statusCode, { ...answer.headers, ...spoil, connection: 'close' })),
      ),
    );
  });
  beforeAll(async () => {
    await once(proxy.listen(0, '127.0.0.1'), 'listening');
    server = await startServer({
      PLINTH_PUBLIC_URL: `https://127.0.0.1:${proxy.address().port}`,
      NODE_EXTRA_CA_CERTS: trusted.cert,
    });
    owner = await shopOwner(server);
  });
  afterAll(() => server.remove());

  async function faults() {
    proxy.closeAllConnections();
    const { verdicts } = (await owner.api('POST', '/setUp/check')).body;
    // A test's address is always this machine's own.
    expect(verdicts[0]).toEqual({ check: 'address', state: 'failed', detail: '127.0.0.1' });
    expect(verdicts.at(-1)).toEqual({ check: 'mail', state: 'warning', detail: '' });
    return Object.fromEntries(
      verdicts
        .slice(1, -1)
        .flatMap(({ check, state, detail }) => (state === 'passed' ? [] : [[check, detail || state]])),
    );
  }

  it('passes once the proxy is trusted', async () => {
    expect(await faults()).toEqual({ proxy: '127.0.0.1' });
    await server.restart({ PLINTH_TRUST_PROXY: 'loopback' });
    expect(await faults()).toEqual({});
  });

  it('names what a proxy spoils', async () => {
    spoil = {
      'content-type': 'application/octet-stream',
      'x-frame-options': 'DENY',
      'access-control-allow-origin': '*, *',
    };
    expect(await faults()).toEqual({
      types: 'GLB: application/octet-stream; USDZ: application/octet-stream; SDK: application/octet-stream',
      origins: 'GLB; USDZ; SDK',
      frames: 'X-Frame-Options: DENY',
      uploads: 'HTTP 413',
    });
  });

  it('tells a bad certificate from an address that does not answer', async () => {
    proxy.setSecureContext(other.pems);
    expect(await faults()).toMatchObject({ https: 'DEPTH_ZERO_SELF_SIGNED_CERT', reach: 'skipped', types: 'skipped' });
    proxy.close();
    expect(await faults()).toMatchObject({ reach: 'ECONNREFUSED', https: 'skipped' });
  });
});

it('knows the names that only one network can open', () => {
  const names = ['192.168.1.20', '172.31.0.1', '[fd00::1]', 'plinth.local', 'office', '172.32.0.1', '3d.example.com'];
  expect(names.map(isPrivateHost)).toEqual([true, true, true, true, true, false, false]);
});
