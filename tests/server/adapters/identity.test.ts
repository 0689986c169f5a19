// What both user pools must do, as Amazon's own client sees them.
import { CognitoIdentityProvider } from '@aws-sdk/client-cognito-identity-provider';
import fastify from 'fastify';
import { afterAll, beforeAll, describe, expect, it, vi } from 'vitest';
import { log } from '../../../src/server/platform/monitoring/log';
import { openBackend } from '../../../src/server/open-backend';
import { readSettings } from '../../../src/server/platform/settings/settings';
import { newEmail, PASSWORD } from '../../support/client';
import { AWS_SETTINGS, startCognito } from '../../support/cognito';
import { emptyDatabase } from '../../support/empty-database';

describe.each(['embedded', 'Cognito'])('the %s pool', (kind) => {
  const stops = [];
  let identity;
  let sdk;
  beforeAll(async () => {
    for (const [name, value] of Object.entries(AWS_SETTINGS)) vi.stubEnv(name, value);
    vi.stubEnv('AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED', 'true');
    log.level = 'silent';
    const cognito = kind === 'Cognito' ? await startCognito() : undefined;
    const { settings, drop } = await emptyDatabase();
    const app = fastify({ forceCloseConnections: true });
    const { PLINTH_DATA, DATABASE_URL } = settings;
    const backend = await openBackend(readSettings({ PLINTH_DATA, DATABASE_URL, ...cognito?.settings }), app);
    const origin = await app.listen({ host: '127.0.0.1', port: 0 });
    backend.address.listenOn('127.0.0.1', app.server.address().port);
    identity = backend.identity;
    sdk = new CognitoIdentityProvider({ endpoint: new URL(identity.client.endpoint, origin).href, region: 'local' });
    stops.push(
      () => app.close(),
      () => backend.database.destroy(),
      drop,
      () => cognito?.stop(),
    );
  });
  afterAll(async () => {
    for (const stop of stops) await stop();
  });

  const signIn = (USERNAME, password) =>
    sdk.initiateAuth({
      ClientId: identity.client.clientId,
      AuthFlow: 'USER_PASSWORD_AUTH',
      AuthParameters: { USERNAME, PASSWORD: password },
    });
  const invite = (email, password) => identity.admin.createInvited({ email, name: 'Ada', mailed: true }, password);

  async function member() {
    const email = newEmail();
    await invite(email, 'a temporary password');
    const { ChallengeName, Session } = await signIn(email, 'a temporary password');
    const { AuthenticationResult } = await sdk.respondToAuthChallenge({
      ClientId: identity.client.clientId,
      ChallengeName,
      Session,
      ChallengeResponses: { USERNAME: email, NEW_PASSWORD: PASSWORD },
    });
    return { email, ...AuthenticationResult };
  }

  it('knows a user by an ID token, and by nothing else', async () => {
    const { email, IdToken, AccessToken } = await member();
    const other = await member();
    expect(await identity.verify(IdToken)).toMatchObject({ email, sub: expect.stringMatching(/^[\w-]{36}$/) });
    const mixed = IdToken.split('.').with(1, other.IdToken.split('.')[1]).join('.');
    for (const token of [AccessToken, mixed, 'words', '']) expect(await identity.verify(token)).toBeUndefined();
  });

  it('invites again until the account is in use, and then leaves it alone', async () => {
    const waiting = newEmail();
    expect([await invite(waiting, 'the first password'), await invite(waiting, 'the second password')]).toEqual([
      true,
      true,
    ]);
    expect((await signIn(waiting, 'the second password')).ChallengeName).toBe('NEW_PASSWORD_REQUIRED');
    const { email } = await member();
    expect(await invite(email, 'another password')).toBe(false);
    expect((await signIn(email, PASSWORD)).AuthenticationResult).toHaveProperty('IdToken');
  });

  it('resets a password to one that must be replaced', async () => {
    const { email } = await member();
    expect(await identity.admin.resetPassword(newEmail(), 'a reset password')).toBe(false);
    expect(await identity.admin.resetPassword(email, 'a reset password')).toBe(true);
    expect((await signIn(email, 'a reset password')).ChallengeName).toBe('NEW_PASSWORD_REQUIRED');
  });
});
