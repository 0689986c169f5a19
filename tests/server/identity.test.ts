import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { promisify } from 'node:util';
import { createRemoteJWKSet, jwtVerify } from 'jose';
import { SMTPServer } from 'smtp-server';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { apiOf, confirmedUser, identityOf, newEmail, ONBOARDING, PASSWORD } from '../support/client';
import { startServer } from '../support/server';

let server, identity;
beforeAll(async () => {
  server = await startServer();
  identity = await identityOf(server);
});
afterAll(() => server.remove());

async function call(operation, body) {
  const headers = {
    'content-type': 'application/x-amz-json-1.1',
    'x-amz-target': `AWSCognitoIdentityProviderService.${operation}`,
  };
  return (
    await fetch(identity.endpoint, {
      method: 'POST',
      headers,
      body: JSON.stringify({ ClientId: identity.clientId, ...body }),
    })
  ).json();
}

async function pendingUser() {
  const email = newEmail();
  await identity.signUp(email);
  const [username, code] = server.confirmationLink(email).split('/').slice(-2);
  return { email, username, code };
}

describe("the user pool, through Cognito's own client", () => {
  it('signs up, confirms, signs in by SRP, refreshes and signs out', async () => {
    const { email, username, code } = await pendingUser();
    expect(server.output).toContain(`${server.url}/confirm-user/${username}/${code}`);
    await expect(identity.signIn(email)).rejects.toMatchObject({ name: 'UserNotConfirmedException' });
    await identity.confirm(username, code);

    const user = identity.named(email.toUpperCase());
    const session = await identity.signIn(email.toUpperCase(), PASSWORD, user);
    expect(session.getIdToken().payload).toMatchObject({ email, displayName: 'Test User', role: [] });
    const api = apiOf(server, session.getIdToken().getJwtToken());
    const company = (await api('POST', '/company', ONBOARDING)).body;

    const refreshed = await promisify(user.refreshSession).call(user, session.getRefreshToken());
    expect(refreshed.getIdToken().payload).toMatchObject({
      companyId: company.id,
      ecommercePlatform: 'js',
      role: [{ model: 'W:R', company: 'W:R' }],
    });

    await promisify(user.signOut).call(user);
    expect((await api('GET', '/preferences')).status).toBe(401);
    expect(
      await call('InitiateAuth', {
        AuthFlow: 'REFRESH_TOKEN_AUTH',
        AuthParameters: { REFRESH_TOKEN: session.getRefreshToken().getToken() },
      }),
    ).toMatchObject({ __type: 'NotAuthorizedException' });
  });

  it('issues tokens that verify against its published keys', async () => {
    const token = await (await confirmedUser(server)).signIn();
    const keys = createRemoteJWKSet(new URL(`${token.payload.iss}/.well-known/jwks.json`));
    expect((await jwtVerify(token.getJwtToken(), keys, { audience: identity.clientId })).payload.token_use).toBe('id');
  });

  it('takes a password in any script', async () => {
    const email = newEmail();
    await identity.signUp(email, 'şifre كلمة 🔑');
    await identity.confirm(...server.confirmationLink(email).split('/').slice(-2));
    expect((await identity.signIn(email, 'şifre كلمة 🔑')).isValid()).toBe(true);
  });

  it('answers a wrong password and an unknown address alike', async () => {
    const { email } = await confirmedUser(server);
    for (const address of [email, newEmail()]) {
      await expect(identity.signIn(address, 'not the password')).rejects.toMatchObject({
        name: 'NotAuthorizedException',
        message: 'Incorrect username or password.',
      });
    }
  });

  it('locks an account after repeated failures, even to the right password', async () => {
    const { email } = await confirmedUser(server);
    await server.sql(`update pool_users set failures = 12 where email = '${email}'`);
    await expect(identity.signIn(email, 'not the password')).rejects.toThrow(/Incorrect/);
    await expect(identity.signIn(email)).rejects.toThrow(/attempts exceeded/);
  });

  it('refuses a short password, a wrong address and a second account', async () => {
    const { email } = await pendingUser();
    await expect(identity.signUp(newEmail(), 'seven77')).rejects.toMatchObject({ name: 'InvalidPasswordException' });
    await expect(identity.signUp('nobody')).rejects.toMatchObject({ name: 'InvalidParameterException' });
    await expect(identity.signUp(email.toUpperCase())).rejects.toMatchObject({ name: 'UsernameExistsException' });
  });

  it('voids a code after five guesses or a day, and sends a new one on request', async () => {
    const [guessed, late] = [await pendingUser(), await pendingUser()];
    for (let guess = 0; guess < 5; guess++)
      await expect(identity.confirm(guessed.username, 'wrong')).rejects.toMatchObject({
        name: 'CodeMismatchException',
      });
    await server.sql(`update pool_codes set expires_at = 1 where sub = '${late.username}'`);
    for (const { username, code } of [guessed, late])
      await expect(identity.confirm(username, code)).rejects.toMatchObject({ name: 'ExpiredCodeException' });
    await call('ResendConfirmationCode', { Username: late.email });
    expect(await identity.confirm(...server.confirmationLink(late.email).split('/').slice(-2))).toBe('SUCCESS');
  });

  it('refuses an SRP value that would need no password, and a challenge answered twice', async () => {
    const { email } = await confirmedUser(server);
    const start = (SRP_A) =>
      call('InitiateAuth', { AuthFlow: 'USER_SRP_AUTH', AuthParameters: { USERNAME: email, SRP_A } });
    expect(await start('0')).toMatchObject({ __type: 'InvalidParameterException' });
    const ChallengeResponses = {
      PASSWORD_CLAIM_SECRET_BLOCK: (await start('abc')).ChallengeParameters.SECRET_BLOCK,
      PASSWORD_CLAIM_SIGNATURE: 'AA==',
      TIMESTAMP: 'now',
    };
    const answer = async () =>
      (await call('RespondToAuthChallenge', { ChallengeName: 'PASSWORD_VERIFIER', ChallengeResponses })).message;
    expect([await answer(), await answer()]).toEqual([
      expect.stringMatching(/Incorrect/),
      expect.stringMatching(/expired/),
    ]);
  });

  it('takes no access token and no altered token for an ID token', async () => {
    const session = await identity.signIn((await confirmedUser(server)).email);
    const [header, , signature] = session.getIdToken().getJwtToken().split('.');
    const altered = Buffer.from(JSON.stringify({ ...session.getIdToken().payload, exp: 4e9 })).toString('base64url');
    for (const token of [session.getAccessToken().getJwtToken(), `${header}.${altered}.${signature}`])
      expect((await apiOf(server, token)('GET', '/preferences')).status).toBe(401);
  });
});

it('sends mail by SMTP where that is set, with the public address, and with names as text', async () => {
  const received = [];
  const smtp = new SMTPServer({
    authOptional: true,
    disabledCommands: ['STARTTLS'],
    disableReverseLookup: true,
    onData: (stream, _, done) => text(stream).then((mail) => done(null, received.push(mail) && 'ok')),
  });
  await once(smtp.listen(0, '127.0.0.1'), 'listening');
  const mailing = await startServer({
    SMTP_URL: `smtp://127.0.0.1:${smtp.server.address().port}`,
    PLINTH_PUBLIC_URL: 'https://3d.example.com',
  });
  onTestFinished(() => mailing.remove());
  const { signUp } = await identityOf(mailing);

  await signUp(newEmail(), PASSWORD, '<b>Test</b>');
  expect(received[0]).toContain('https://3d.example.com/confirm-user/');
  expect(received[0].split('text/html')[1]).not.toContain('<b>');
  expect(mailing.output).not.toContain('confirm-user');
  expect((await apiOf(mailing)('GET', '/config')).body).toMatchObject({ mail: 'smtp', loopback: false });

  await new Promise((resolve) => smtp.close(resolve));
  const email = newEmail();
  for (let attempt = 0; attempt < 2; attempt++)
    await expect(signUp(email)).rejects.toMatchObject({ name: 'CodeDeliveryFailureException' });
});
