// What a token must be to let its holder in, with the embedded pool and with an outside one.
import { createPrivateKey, createPublicKey, generateKeyPairSync } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { decodeJwt, decodeProtectedHeader, exportJWK, SignJWT, UnsecuredJWT } from 'jose';
import { afterAll, beforeAll, describe, expect, it, onTestFinished, vi } from 'vitest';
import { accounts } from '../../src/server/domain/companies/accounts';
import { openCognito } from '../../src/server/platform/identity/cognito/open';
import { unseal } from '../../src/server/platform/secrets/sealed';
import { readSettings } from '../../src/server/platform/settings/settings';
import { admin } from '../support/admin';
import { apiOf, confirmedUser, newEmail } from '../support/client';
import { emptyDatabase } from '../support/empty-database';
import { folderWith } from '../support/files';
import { wireOf } from '../support/identity';
import { startServer } from '../support/server';

const newKey = () => generateKeyPairSync('rsa', { modulusLength: 2048 }).privateKey;
const OTHER_KEY = newKey();
const signed = ({ claims, kid, key }, change = {}, header = {}) =>
  new SignJWT({ ...claims, ...change }).setProtectedHeader({ alg: 'RS256', kid, ...header }).sign(key);

/** Each differs in one thing from a token that is accepted. */
const WRONG = Object.entries({
  'no signature': ({ claims }) => new UnsecuredJWT(claims).encode(),
  'the public key as a shared secret': (good) =>
    signed(
      { ...good, key: Buffer.from(createPublicKey(good.key).export({ type: 'spki', format: 'pem' })) },
      {},
      { alg: 'HS256' },
    ),
  'another algorithm': (good) => signed(good, {}, { alg: 'RS384' }),
  'another key': (good) => signed({ ...good, key: OTHER_KEY }),
  'a key of its own in the header': async (good) =>
    signed({ ...good, key: OTHER_KEY }, {}, { kid: 'own', jwk: await exportJWK(createPublicKey(OTHER_KEY)) }),
  'another issuer': (good) => signed(good, { iss: `${good.claims.iss}0` }),
  'another audience': (good) => signed(good, { aud: 'other' }),
  'another use': (good) => signed(good, { token_use: 'access' }),
  'an end in the past': (good) => signed(good, { exp: good.claims.iat - 1 }),
  'no end': (good) => signed(good, { exp: undefined }),
  'a start in the future': (good) => signed(good, { nbf: good.claims.iat + 600 }),
});

describe('the embedded pool', () => {
  let server;
  let wire;
  let email;
  let good;
  const signIn = async () => (await wire.signIn(email)).AuthenticationResult;
  const statusOf = async (token) => (await apiOf(server, await token)('GET', '/session')).status;
  const publishedIds = async () =>
    (await (await fetch(`${good.claims.iss}/.well-known/jwks.json`)).json()).keys.map(({ kid }) => kid);

  beforeAll(async () => {
    server = await startServer();
    wire = await wireOf(server);
    ({ email } = await confirmedUser(server));
    const [{ id: kid, sealed_pem }] = await server.sql('select id, sealed_pem from pool_keys');
    const pem = await unseal(readSettings(server.storage), `signing-key:${kid}`, sealed_pem);
    good = { claims: decodeJwt((await signIn()).IdToken), kid, key: createPrivateKey(pem) };
  });
  afterAll(() => server.remove());

  it.each(WRONG)('refuses a token with %s', async (_, make) => {
    expect([await statusOf(signed(good)), await statusOf(make(good))]).toEqual([200, 401]);
  });

  it('rotates its key while serving: old tokens last their hour, or end at once, and sessions go on', async () => {
    const first = await signIn();
    await admin(server, 'rotate-key');
    const second = await signIn();
    const { kid } = decodeProtectedHeader(second.IdToken);
    expect(await publishedIds()).toEqual([kid, good.kid]);
    expect([await statusOf(first.IdToken), await statusOf(second.IdToken)]).toEqual([200, 200]);

    await server.sql('update pool_keys set expires_at = expires_at - 3600000');
    expect([await statusOf(first.IdToken), await publishedIds()]).toEqual([401, [kid]]);

    await admin(server, 'rotate-key', '--now');
    const renewed = (await wire.refresh(first.RefreshToken)).AuthenticationResult;
    expect([await statusOf(second.IdToken), await statusOf(renewed.IdToken)]).toEqual([401, 200]);
  });

  it("ends a session after 14 idle days, after 30 in all, and on the operator's word", async () => {
    const { RefreshToken } = await signIn();
    const refreshAfter = async (days) => {
      const ms = days * 86_400_000;
      await server.sql(`update pool_sessions set created_at = created_at - ${ms}, expires_at = expires_at - ${ms}`);
      return (await wire.refresh(RefreshToken)).__type ?? 'ok';
    };
    const idle = await signIn();
    expect([await refreshAfter(13), await refreshAfter(13), await statusOf(idle.IdToken)]).toEqual(['ok', 'ok', 401]);
    expect(await refreshAfter(5)).toBe('NotAuthorizedException');

    const fresh = await signIn();
    await admin(server, 'sign-out-all');
    expect(await statusOf(fresh.IdToken)).toBe(401);
  });

  it("refuses a new password that is common, or on the operator's list", async () => {
    const folder = folderWith({ 'common.txt': '\uFEFFOakfurniture1\r\nşifre1234\r\n' });
    await server.restart({ PLINTH_REFUSED_PASSWORDS: join(folder, 'common.txt') });
    const replies = ['oakfurniture1', 'ŞIFRE1234', 'password123', 'oakfurniture12'].map((Password) =>
      wire('SignUp', { Username: newEmail(), Password }),
    );
    const easy = expect.stringContaining('too easy');
    expect((await Promise.all(replies)).map(({ message }) => message)).toEqual([easy, easy, easy, undefined]);
  });
});

describe('an outside pool', () => {
  let site;
  let own;
  let pool;
  let good;
  let published;
  beforeAll(async () => {
    site = createServer(async (_, response) => {
      const { kid, key } = published;
      response.end(JSON.stringify({ keys: [{ ...(await exportJWK(createPublicKey(key))), kid }] }));
    });
    await once(site.listen(0, '127.0.0.1'), 'listening');
    const endpoint = `http://127.0.0.1:${site.address().port}`;
    own = await emptyDatabase();
    pool = openCognito(
      { userPoolId: 'local_1', clientId: 'client', region: 'local', endpoint },
      readSettings({}),
      own.database,
      accounts,
    );
    const iat = Math.floor(Date.now() / 1000);
    const claims = {
      iss: `${endpoint}/local_1`,
      aud: 'client',
      token_use: 'id',
      sub: 'me',
      email: newEmail(),
      iat,
      exp: iat + 3600,
    };
    published = good = { claims, kid: 'first', key: newKey() };
  });
  afterAll(() => Promise.all([site.close(), own.drop()]));

  it.each(WRONG)('refuses a token with %s', async (_, make) => {
    expect([(await pool.verify(await signed(good))).sub, await pool.verify(await make(good))]).toEqual([
      'me',
      undefined,
    ]);
  });

  it('follows a rotation of its keys', async () => {
    published = { ...good, kid: 'second', key: OTHER_KEY };
    vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 60_000 });
    onTestFinished(() => vi.useRealTimers());
    expect([(await pool.verify(await signed(published))).sub, await pool.verify(await signed(good))]).toEqual([
      'me',
      undefined,
    ]);
  });
});
