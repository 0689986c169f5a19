import { promisify } from 'node:util';
import { createRemoteJWKSet, jwtVerify } from 'jose';
import { afterAll, beforeAll, describe, expect, it, onTestFinished, vi } from 'vitest';
import { resetPassword } from '../../src/server/platform/identity/operator-resets';
import { openStore } from '../../src/server/platform/identity/user-pool/pool';
import { accountOf, setPassword } from '../../src/server/platform/identity/user-pool/users';
import { apiOf, confirmedUser, identityOf, newEmail, ONBOARDING, PASSWORD, shopOwner } from '../support/client';
import { databaseOf } from '../support/database';
import { colleague, recoveryCode, signInWithTemporary, wireOf } from '../support/identity';
import { htmlOf, startMailbox } from '../support/mailbox';
import { PATIENT } from '../support/patience';
import { startServer } from '../support/server';

const NEW_PASSWORD = 'another long password';

let server;
let identity;
let call;
beforeAll(async () => {
  // Behind a proxy, so that a test can be several callers.
  server = await startServer({
    PLINTH_TRUST_PROXY: '127.0.0.1',
    PLINTH_GUESSES_PER_HOUR: '60',
    PLINTH_MAILS_PER_HOUR: '60',
  });
  identity = await identityOf(server);
  call = await wireOf(server);
});
afterAll(() => server.remove());

let callers = 0;
const newCaller = () => ({ 'x-forwarded-for': `192.0.2.${++callers}` });
const times = (count, make) => Promise.all(Array.from({ length: count }, make));
const typesOf = (replies) => replies.map(({ __type }) => __type?.replace('Exception', '') ?? 'ok').toSorted();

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

  it('refuses a short password and a wrong address', async () => {
    await expect(identity.signUp(newEmail(), 'seven77')).rejects.toMatchObject({ name: 'InvalidPasswordException' });
    await expect(identity.signUp('nobody')).rejects.toMatchObject({ name: 'InvalidParameterException' });
  });

  it('takes a link once, and only the newest after a second sign-up', async () => {
    const first = await pendingUser();
    await identity.signUp(first.email, NEW_PASSWORD);
    const [username, code] = server.confirmationLink(first.email).split('/').slice(-2);
    await expect(identity.confirm(username, first.code)).rejects.toMatchObject({ name: 'CodeMismatchException' });
    await identity.confirm(username, code);
    await expect(identity.confirm(username, code)).rejects.toThrow(/confirmed already/);
    expect(typesOf([await call.signIn(first.email), await call.signIn(first.email, NEW_PASSWORD)])).toEqual([
      'NotAuthorized',
      'ok',
    ]);
  });

  it('voids a code after five guesses or a day, and sends a new one on request', async () => {
    const guessed = await pendingUser();
    const late = await pendingUser();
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

describe('passwords', () => {
  const recover = (Username, ConfirmationCode, Password = NEW_PASSWORD, headers?) =>
    call('ConfirmForgotPassword', { Username, ConfirmationCode, Password }, headers);

  it('recovers an account with a code that works once, and ends its sessions', async () => {
    const { email, api } = await confirmedUser(server);
    const { RefreshToken } = (await call.signIn(email)).AuthenticationResult;
    const user = identity.named(email);
    await new Promise((onSuccess, onFailure) => user.forgotPassword({ onSuccess, onFailure }));
    const code = recoveryCode(server, email);
    expect(server.output).toContain(code);

    expect(await recover(email, code, 'short')).toMatchObject({ __type: 'InvalidPasswordException' });
    const typed = ` ${code.replace(/\d/g, (digit) => '٠١٢٣٤٥٦٧٨٩'[digit]).replace(/.../, '$& ')}`;
    expect(typesOf(await times(3, () => recover(email, typed)))).toEqual(['ExpiredCode', 'ExpiredCode', 'ok']);
    expect((await identity.signIn(email, NEW_PASSWORD)).isValid()).toBe(true);
    await expect(identity.signIn(email)).rejects.toThrow(/Incorrect/);
    expect((await api('GET', '/session')).status).toBe(401);
    expect(await call.refresh(RefreshToken)).toMatchObject({ __type: 'NotAuthorizedException' });
  });

  it('takes no recovery code that is an hour old, and no confirmation code in its place', async () => {
    const { email, username, code } = await pendingUser();
    expect(await recover(email, code)).toMatchObject({ __type: 'CodeMismatchException' });
    await call('ForgotPassword', { Username: email });
    const ofCode = `where sub = '${username}' and purpose = 'recover'`;
    const [{ expires_at }] = await server.sql(`select expires_at from pool_codes ${ofCode}`);
    expect((expires_at - Date.now()) / 3_600_000).toBeCloseTo(1, 1);
    await server.sql(`update pool_codes set expires_at = ${Date.now()} ${ofCode}`);
    expect(await recover(email, recoveryCode(server, email))).toMatchObject({ __type: 'ExpiredCodeException' });
  });

  it('changes a password only with the old one, and revokes every refresh token', async () => {
    const { email } = await confirmedUser(server);
    const elsewhere = (await call.signIn(email)).AuthenticationResult;
    const user = identity.named(email);
    const here = await identity.signIn(email, PASSWORD, user);
    const change = promisify(user.changePassword).bind(user);
    await expect(change('not the password', NEW_PASSWORD)).rejects.toMatchObject({ name: 'NotAuthorizedException' });
    await expect(change(PASSWORD, 'short')).rejects.toMatchObject({ name: 'InvalidPasswordException' });
    expect(typesOf([await call.refresh(elsewhere.RefreshToken)])).toEqual(['ok']);

    await change(PASSWORD, NEW_PASSWORD);
    for (const token of [elsewhere.RefreshToken, here.getRefreshToken().getToken()])
      expect(await call.refresh(token)).toMatchObject({ __type: 'NotAuthorizedException' });
    expect((await identity.signIn(email, NEW_PASSWORD)).isValid()).toBe(true);
  });

  it('lets nobody choose a common password, and still signs in a user who has one', async () => {
    const common = 'PassWord123';
    const { email } = await confirmedUser(server);
    const { AccessToken } = (await call.signIn(email)).AuthenticationResult;
    await call('ForgotPassword', { Username: email });
    const replies = [
      await call('SignUp', { Username: newEmail(), Password: common }),
      await call('ChangePassword', { AccessToken, PreviousPassword: PASSWORD, ProposedPassword: common }),
      await recover(email, recoveryCode(server, email), common),
    ];
    const { database, settings } = await databaseOf(server);
    const challenge = await call.signIn(email, await resetPassword(database, settings, email));
    const replace = (password) =>
      call('RespondToAuthChallenge', { ...challenge, ChallengeResponses: { NEW_PASSWORD: password } });
    replies.push(await replace(common));
    expect(replies.map(({ message }) => message)).toEqual(Array(4).fill(expect.stringContaining('too easy')));
    expect(await replace(PASSWORD)).toHaveProperty('AuthenticationResult');

    const store = await openStore(database, settings);
    await setPassword(store, (await accountOf(store, email)).user, common);
    expect(await call.signIn(email, common)).toHaveProperty('AuthenticationResult');
  });

  it("gives no tokens for the operator's temporary password until it is replaced", async () => {
    const { email, api } = await confirmedUser(server);
    const { database, settings } = await databaseOf(server);
    await expect(resetPassword(database, settings, newEmail())).rejects.toThrow('No user has the address');
    const stale = await call.signIn(email, await resetPassword(database, settings, email));
    expect(stale).toMatchObject({ ChallengeName: 'NEW_PASSWORD_REQUIRED' });
    expect([stale.AuthenticationResult, (await api('GET', '/session')).status]).toEqual([undefined, 401]);

    const temporary = await resetPassword(database, settings, ` ${email.toUpperCase()}`);
    expect(await call('RespondToAuthChallenge', { ...stale, ChallengeResponses: { NEW_PASSWORD } })).toMatchObject({
      __type: 'NotAuthorizedException',
    });
    expect((await signInWithTemporary(server, email, temporary, NEW_PASSWORD)).isValid()).toBe(true);
    await expect(identity.signIn(email, temporary)).rejects.toThrow(/Incorrect/);

    const late = await resetPassword(database, settings, email);
    await server.sql(`update pool_users set temporary_until = 1 where email = '${email}'`);
    expect((await call.signIn(email, late)).message).toMatch(/temporary password has expired/);
  });

  it('locks a caller out from the fifth wrong password, also against parallel guesses, until recovery', async () => {
    const { email, signIn } = await confirmedUser(server);
    const { sub } = (await signIn()).payload;
    const caller = newCaller();
    const guess = () => call.signIn(email, 'not the password', caller);
    await guess();
    // Far enough along that the next lock outlasts the test.
    await server.sql(`update pool_failures set failures = 20 where sub = '${sub}'`);
    expect((await times(8, guess)).filter(({ message }) => /Incorrect/.test(message))).toHaveLength(1);
    expect((await call.signIn(email, PASSWORD, caller)).message).toMatch(/attempts exceeded/);
    await call('ForgotPassword', { Username: email });
    await recover(email, recoveryCode(server, email));
    expect(await call.signIn(email, NEW_PASSWORD, caller)).toHaveProperty('AuthenticationResult');

    for (let guesses = 1; guesses <= 5; guesses++) {
      await guess();
      const locks = await server.sql(`select source from pool_failures where sub = '${sub}' and locked_until > 0`);
      expect(locks).toHaveLength(guesses === 5 ? 1 : 0);
    }
  });

  it('holds one caller to so many mails an hour, over all addresses', async () => {
    const caller = newCaller();
    const asked = typesOf(await times(62, () => call('ForgotPassword', { Username: newEmail() }, caller)));
    expect(asked.slice(0, 3)).toEqual(['LimitExceeded', 'LimitExceeded', 'ok']);
  });
});

it('answers a registered address and a free one alike, at every step', async () => {
  async function probe(email) {
    const caller = newCaller();
    const bystander = newCaller();
    const ask = (operation, body) => call(operation, { Username: email, ...body }, caller);
    const challenge = async (USERNAME) => {
      const { SALT, USER_ID_FOR_SRP } = (
        await call('InitiateAuth', { AuthFlow: 'USER_SRP_AUTH', AuthParameters: { USERNAME, SRP_A: 'abc' } })
      ).ChallengeParameters;
      return [USER_ID_FOR_SRP, SALT];
    };
    const before = await challenge(email);
    const replies = [
      await call.signIn(email, NEW_PASSWORD, caller),
      await ask('ForgotPassword'),
      await ask('ResendConfirmationCode'),
      await ask('SignUp', { Password: NEW_PASSWORD }),
      await call.signIn(email, NEW_PASSWORD, caller),
      await call.signIn(email, NEW_PASSWORD, bystander),
    ];
    expect([await challenge(email), await challenge(before[0])]).toEqual([before, before]);
    for (let guess = 0; guess < 11; guess++) {
      replies.push(await ask('ConfirmSignUp', { ConfirmationCode: 'wrong' }));
      replies.push(await ask('ConfirmForgotPassword', { ConfirmationCode: 'wrong', Password: NEW_PASSWORD }));
    }
    await server.sql(`update pool_failures set failures = 20 where sub = '${before[0]}'`);
    for (let guess = 0; guess < 2; guess++) replies.push(await call.signIn(email, NEW_PASSWORD, bystander));
    for (let again = 0; again < 3; again++) replies.push(await ask('ResendConfirmationCode'));
    return JSON.parse(
      JSON.stringify(replies)
        .replaceAll(before[0], 'SUB')
        .replace(/\d+ minutes/g, 'a while'),
    );
  }
  const { email } = await confirmedUser(server);
  await server.sql('delete from rate_limits');
  const [registered, free] = await Promise.all([probe(email), probe(newEmail())]);
  expect(registered).toEqual(free);
  expect(new Set(typesOf(free))).toEqual(
    new Set(['ok', 'NotAuthorized', 'UserNotConfirmed', 'CodeMismatch', 'LimitExceeded']),
  );
  expect(JSON.stringify(free)).toContain('attempts exceeded');

  expect(server.mailTo(email)).toContain('You have a Plinth account already');
  await server.sql('delete from pool_failures');
  expect((await identity.signIn(email)).getIdToken().payload.name).toBe('Test User');
});

it("writes in the recipient's language, or else in the caller's", async () => {
  const Username = newEmail();
  const ClientMetadata = { language: 'ar' };
  await call('SignUp', {
    Username,
    Password: PASSWORD,
    ClientMetadata,
    UserAttributes: [{ Name: 'name', Value: '$t(locked) {{name}}' }],
  });
  expect(server.mailTo(Username)).toContain('مرحبًا $t(locked) {{name}}،');
  expect(htmlOf(server.mailTo(Username))).toMatch(/^<div lang="ar" dir="rtl".*تأكيد بريدي/);
  expect((await call.signIn(newEmail(), PASSWORD, { 'accept-language': 'de, tr-TR;q=0.8' })).message).toBe(
    'Kullanıcı adı veya parola yanlış.',
  );

  const { email, api } = await confirmedUser(server);
  await api('PUT', '/preferences/language', { value: 'tr' });
  await call('ForgotPassword', { Username: email, ClientMetadata });
  expect(server.mailTo(email)).toContain('Merhaba Test User,');
});

it('takes only invited users once a closed server has its first company', async () => {
  const closed = await startServer({ PLINTH_SIGN_UP: 'invited' });
  onTestFinished(() => closed.remove());
  const signUpShows = async () => (await apiOf(closed)('GET', '/config')).body.signIn.signUp;
  expect(await signUpShows()).toBe(true);
  const early = await confirmedUser(closed);
  const owner = await shopOwner(closed);

  expect(await signUpShows()).toBe(false);
  for (const email of [newEmail(), owner.email])
    await expect((await identityOf(closed)).signUp(email)).rejects.toThrow('by invitation only');
  expect((await early.api('POST', '/company', ONBOARDING)).status).toBe(403);
  expect((await colleague(closed, owner)).companyId).toBe(owner.companyId);
});

it('sends mail by SMTP where that is set, with the public address, and with names as text', async () => {
  const smtp = await startMailbox();
  const { received } = smtp;
  const mailing = await startServer({ SMTP_URL: smtp.url, PLINTH_PUBLIC_URL: 'https://3d.example.com' });
  onTestFinished(() => mailing.remove());
  const { signUp } = await identityOf(mailing);
  const wire = await wireOf(mailing);
  const email = newEmail();

  await signUp(email, PASSWORD, '<b>Test</b>');
  expect(received[0]).toContain('https://3d.example.com/confirm-user/');
  expect(htmlOf(received[0])).toContain('Hello &#60;b&#62;Test');
  expect(mailing.output).not.toContain('confirm-user');
  expect((await apiOf(mailing)('GET', '/config')).body).toMatchObject({ mail: 'smtp', loopback: false });
  await wire('ForgotPassword', { Username: email });
  await vi.waitFor(() => expect(received[1]).toContain('recovery code'), PATIENT);

  await smtp.close();
  for (const Username of [email, newEmail()]) {
    await expect(signUp(Username)).rejects.toMatchObject({ name: 'CodeDeliveryFailureException' });
    expect(await wire('ForgotPassword', { Username })).toMatchObject({ __type: 'CodeDeliveryFailureException' });
  }
});
