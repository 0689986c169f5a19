import { decodeJwt } from 'jose';
import { afterAll, beforeAll, expect, it, vi } from 'vitest';
import { resetPassword } from '../../src/server/platform/identity/operator-resets';
import { log } from '../../src/server/platform/monitoring/log';
import { apiOf, newEmail, ONBOARDING, PASSWORD } from '../support/client';
import { AWS_SETTINGS, COGNITO_CODE, startCognito } from '../support/cognito';
import { databaseOf } from '../support/database';
import { invite } from '../support/identity';
import { startServer } from '../support/server';

let cognito;
let server;
let owner;

const signIn = (USERNAME, password = PASSWORD, ClientId = cognito.ClientId) =>
  cognito.sdk.initiateAuth({
    ClientId,
    AuthFlow: 'USER_PASSWORD_AUTH',
    AuthParameters: { USERNAME, PASSWORD: password },
  });
const statusWith = async (token) => (await apiOf(server, token)('GET', '/session')).status;

beforeAll(async () => {
  for (const [name, value] of Object.entries(AWS_SETTINGS)) vi.stubEnv(name, value);
  cognito = await startCognito();
  server = await startServer(cognito.settings);
  const user = { ClientId: cognito.ClientId, Username: newEmail() };
  await cognito.sdk.signUp({ ...user, Password: PASSWORD });
  await cognito.sdk.confirmSignUp({ ...user, ConfirmationCode: COGNITO_CODE });
  const tokens = (await signIn(user.Username)).AuthenticationResult;
  const api = apiOf(server, tokens.IdToken);
  owner = { email: user.Username, tokens, api, companyId: (await api('POST', '/company', ONBOARDING)).body.id };
});
afterAll(() => Promise.all([server?.remove(), cognito?.stop()]));

it('switches to a Cognito pool by settings alone, and serves the claims that its tokens lack', async () => {
  expect((await apiOf(server)('GET', '/config')).body).toMatchObject({
    identity: {
      userPoolId: cognito.UserPoolId,
      clientId: cognito.ClientId,
      endpoint: `${cognito.settings.PLINTH_COGNITO_ENDPOINT}/`,
    },
    signIn: { embedded: false, providers: ['Google'] },
  });
  expect((await fetch(`${server.url}/identity/`, { method: 'POST' })).status).toBe(404);
  expect(decodeJwt((await signIn(owner.email)).AuthenticationResult.IdToken)).not.toHaveProperty('companyId');
  expect((await owner.api('GET', '/session')).body).toMatchObject({
    email: owner.email,
    companyId: owner.companyId,
    role: [{ company: 'W:R' }],
  });
});

it("takes only its own client's ID tokens", async () => {
  const { IdToken, AccessToken, RefreshToken } = owner.tokens;
  const ofOtherClient = (await signIn(owner.email, PASSWORD, await cognito.addClient())).AuthenticationResult.IdToken;
  const [header, , signature] = IdToken.split('.');
  const altered = (change) =>
    `${header}.${Buffer.from(JSON.stringify({ ...decodeJwt(IdToken), ...change })).toString('base64url')}.${signature}`;
  const wrong = [
    AccessToken,
    RefreshToken,
    ofOtherClient,
    altered({ sub: 'other' }),
    altered({ iss: server.url }),
    'nonsense',
  ];
  expect(await Promise.all(wrong.map(statusWith))).toEqual(wrong.map(() => 401));
});

it('invites a user into the pool, and resets a password there', async () => {
  const { email, token } = await invite(owner);
  const claim = (invitation = token) => apiOf(server)('POST', '/invitation/claim', { token: invitation });
  await claim();
  const challenge = await signIn(email, (await claim()).body.temporaryPassword);
  const answer = {
    ...challenge,
    ClientId: cognito.ClientId,
    ChallengeResponses: { USERNAME: email, NEW_PASSWORD: PASSWORD },
  };
  const api = apiOf(server, (await cognito.sdk.respondToAuthChallenge(answer)).AuthenticationResult.IdToken);
  expect((await claim()).status).toBe(409);
  expect((await api('POST', '/invitation/accept', { token })).status).toBe(200);
  expect((await api('GET', '/session')).body).toMatchObject({
    displayName: 'Invited Person',
    companyId: owner.companyId,
  });

  const { database, settings } = await databaseOf(server, cognito.settings);
  // The stand-in lacks AdminUserGlobalSignOut, so this also shows that the operator is told when that fails.
  const told = vi.spyOn(log, 'error').mockImplementation(() => {});
  expect((await signIn(email, await resetPassword(database, settings, email))).ChallengeName).toBe(
    'NEW_PASSWORD_REQUIRED',
  );
  expect(told).toHaveBeenCalledWith(expect.anything(), expect.stringContaining('were not ended'));
  await expect(resetPassword(database, settings, newEmail())).rejects.toThrow('No user has the address');
});

it('signs nobody out when the pool cannot be reached', async () => {
  await cognito.stop();
  await server.restart();
  expect(await statusWith(owner.tokens.IdToken)).toBe(503);
});
