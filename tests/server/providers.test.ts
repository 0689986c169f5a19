import { createHash, randomUUID } from 'node:crypto';
import { decodeJwt, generateKeyPair } from 'jose';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { appCode, currentStep, forgetUsedCodes } from '../support/authenticator-app';
import { apiOf, confirmedUser, identityOf, newEmail, PASSWORD, shopOwner } from '../support/client';
import { colleague, invite, recoveryCode, wireOf } from '../support/identity';
import { startProviders } from '../support/providers';
import { startServer } from '../support/server';

const VERIFIER = 'a-verifier-of-the-forty-three-characters-that-it-needs';

let providers;
let server;
let owner;
let client;
let wire;
beforeAll(async () => {
  providers = await startProviders();
  server = await startServer(providers.settings);
  owner = await shopOwner(server);
  wire = await wireOf(server);
  client = { client_id: (await identityOf(server)).clientId, redirect_uri: `${server.url}/callback` };
});
afterAll(() => Promise.all([server.remove(), providers.close()]));

const google = (email = newEmail()) => ({ sub: randomUUID(), email, email_verified: true, name: 'Gül Işık' });
const facebook = (email = newEmail()) => ({ sub: randomUUID(), email, name: 'Farid' });
const follow = async (url) => (await fetch(url, { redirect: 'manual' })).headers.get('location');

function authorizeUrl(identity_provider, more = {}) {
  const pkce = {
    code_challenge: createHash('sha256').update(VERIFIER).digest('base64url'),
    code_challenge_method: 'S256',
  };
  const query = {
    ...client,
    ...pkce,
    response_type: 'Code',
    scope: 'email openid profile',
    state: 'a b&c',
    identity_provider,
    ...more,
  };
  return `${server.url}/identity/oauth2/authorize?${new URLSearchParams(query)}`;
}

/** Goes to the provider and back, and gives the query that /callback is left with. */
async function visit(provider, person) {
  providers.person = person;
  return Object.fromEntries(new URL(await follow(await follow(await follow(authorizeUrl(provider))))).searchParams);
}

async function exchange(form) {
  const body = new URLSearchParams({ ...client, grant_type: 'authorization_code', code_verifier: VERIFIER, ...form });
  return (await fetch(`${server.url}/identity/oauth2/token`, { method: 'POST', body })).json();
}

const signIn = async (provider, person) =>
  decodeJwt((await exchange({ code: (await visit(provider, person)).code })).id_token);

it.each([
  ['Google', google()],
  ['Facebook', facebook()],
])('signs in through %s with a code that works once', async (provider, person) => {
  const { code, state } = await visit(provider, person);
  expect(state).toBe('a b&c');
  const tokens = await exchange({ code });
  const { body: claims } = await apiOf(server, tokens.id_token)('GET', '/session');
  expect(claims).toMatchObject({ email: person.email, displayName: person.name, role: [] });
  expect(await exchange({ code })).toEqual({ error: 'invalid_grant' });

  expect(await exchange({ grant_type: 'refresh_token', refresh_token: tokens.refresh_token })).toHaveProperty(
    'id_token',
  );
  expect(await wire.refresh(tokens.refresh_token)).toHaveProperty('AuthenticationResult.IdToken');
  expect((await signIn(provider, { ...person, email: newEmail() })).sub).toBe(claims.sub);
});

it.each([
  ['Google', google()],
  ['Facebook', facebook()],
])('gives no tokens through %s before the code of the user’s app', async (provider, person) => {
  const throughProvider = async () => exchange({ code: (await visit(provider, person)).code });
  const answer = ({ session: Session }, SOFTWARE_TOKEN_MFA_CODE) =>
    wire('RespondToAuthChallenge', {
      ChallengeName: 'SOFTWARE_TOKEN_MFA',
      Session,
      ChallengeResponses: { SOFTWARE_TOKEN_MFA_CODE },
    });
  const { access_token: AccessToken } = await throughProvider();
  const { SecretCode: secret } = await wire('AssociateSoftwareToken', { AccessToken });
  const step = currentStep();
  await wire('VerifySoftwareToken', { AccessToken, UserCode: appCode(secret, step) });
  const { code: fromBefore } = await visit(provider, person);
  await wire('SetUserMFAPreference', { AccessToken, SoftwareTokenMfaSettings: { Enabled: true } });

  const challenge = await exchange({ code: fromBefore });
  expect(challenge).toEqual({
    error: 'mfa_required',
    username: decodeJwt(AccessToken).sub,
    session: expect.any(String),
  });
  expect(await exchange({ code: challenge.session })).toEqual({ error: 'invalid_grant' });
  expect((await answer(challenge, 'wrong')).__type).toBe('CodeMismatchException');
  expect((await answer(challenge, appCode(secret, step))).__type).toBe('ExpiredCodeException');
  const { IdToken } = (await answer(challenge, appCode(secret, step + 1))).AuthenticationResult;
  expect((await apiOf(server, IdToken)('GET', '/session')).body.email).toBe(person.email);
  await forgetUsedCodes(server);
  expect((await answer(challenge, appCode(secret))).__type).toBe('NotAuthorizedException');

  for (let tries = 0; tries < 5; tries++) await answer(await throughProvider(), 'wrong');
  await server.sql('update pool_authenticators set locked_until = locked_until + 600000 where locked_until > 0');
  expect((await answer(await throughProvider(), appCode(secret))).__type).toBe('LimitExceededException');
});

it('gives no tokens without the verifier, the client and the address that asked, or late', async () => {
  const faults = [
    [{ code_verifier: `${VERIFIER}x` }, 'invalid_grant'],
    [{ code_verifier: '' }, 'invalid_request'],
    [{ redirect_uri: `${server.url}/other` }, 'invalid_grant'],
    [{ client_id: 'other' }, 'invalid_client'],
    [{ grant_type: 'password' }, 'unsupported_grant_type'],
  ];
  for (const [fault, error] of faults)
    expect(await exchange({ code: (await visit('Google', google())).code, ...fault })).toEqual({ error });
  const { code } = await visit('Google', google());
  await server.sql('update pool_challenges set expires_at = 1');
  expect(await exchange({ code })).toEqual({ error: 'invalid_grant' });
});

it('starts only with PKCE and its own address, and takes an answer once', async () => {
  const faults = [
    { redirect_uri: 'https://example.com/callback' },
    { code_challenge: '' },
    { code_challenge_method: 'plain' },
    { client_id: 'other' },
    { response_type: 'token' },
  ];
  for (const fault of faults)
    expect((await fetch(authorizeUrl('Google', fault), { redirect: 'manual' })).status).toBe(400);
  providers.person = google();
  const answer = await follow(await follow(authorizeUrl('Google')));
  expect(await follow(answer.replace('state=', 'state=0'))).toBe('/callback?error=expired');
  expect([await follow(answer), await follow(answer)]).toEqual([
    expect.stringContaining('code='),
    '/callback?error=expired',
  ]);
});

it("believes only the provider's own token for this visit", async () => {
  for (const fault of [{ nonce: 'other' }, { aud: 'other' }, { iss: 'https://example.com' }, { exp: 1 }])
    expect((await visit('Google', { ...google(), ...fault })).error).toBe('server_error');
  const { signingKey } = providers;
  providers.signingKey = (await generateKeyPair('RS256')).privateKey;
  expect((await visit('Google', google())).error).toBe('server_error');
  providers.signingKey = signingKey;

  expect((await visit('Google', undefined)).error).toBe('access_denied');
  expect((await visit('Google', { ...google(), email_verified: false })).error).toBe('no_email');
  expect((await visit('Facebook', { ...facebook(), email: undefined })).error).toBe('no_email');
});

it('joins an existing account only on an address that the provider vouches for', async () => {
  expect((await signIn('Google', google(owner.email.toUpperCase()))).companyId).toBe(owner.companyId);
  expect(await wire.signIn(owner.email)).toHaveProperty('AuthenticationResult');
  expect((await visit('Facebook', facebook((await confirmedUser(server)).email))).error).toBe('use_password');
});

it("shuts out whoever held an address before its mailbox's owner came", async () => {
  const unconfirmed = newEmail();
  await (await identityOf(server)).signUp(unconfirmed);
  const byCopiedLink = await colleague(server, owner);
  for (const email of [unconfirmed, byCopiedLink.email]) {
    expect((await signIn('Google', google(email))).email_verified).toBe(true);
    expect(await wire.signIn(email)).not.toHaveProperty('AuthenticationResult');
  }
  expect((await byCopiedLink.api('GET', '/session')).status).toBe(401);

  const squatter = facebook();
  await signIn('Facebook', squatter);
  await wire('ForgotPassword', { Username: squatter.email });
  await wire('ConfirmForgotPassword', {
    Username: squatter.email,
    ConfirmationCode: recoveryCode(server, squatter.email),
    Password: PASSWORD,
  });
  expect((await visit('Facebook', squatter)).error).toBe('use_password');
});

it('offers only the providers that are set up, and keeps a closed server closed', async () => {
  await server.restart({ PLINTH_SIGN_UP: 'invited', PLINTH_FACEBOOK_CLIENT_ID: '', PLINTH_FACEBOOK_CLIENT_SECRET: '' });
  expect((await apiOf(server)('GET', '/config')).body.signIn.providers).toEqual(['Google']);
  expect((await fetch(authorizeUrl('Facebook'), { redirect: 'manual' })).status).toBe(400);
  expect((await visit('Google', google())).error).toBe('not_invited');
  expect(await visit('Google', google((await invite(owner)).email))).toHaveProperty('code');
  await expect(server.restart({ PLINTH_GOOGLE_CLIENT_SECRET: '' })).rejects.toThrow(
    'PLINTH_GOOGLE_CLIENT_ID needs PLINTH_GOOGLE_CLIENT_SECRET',
  );
});
