import { afterAll, beforeAll, expect, it } from 'vitest';
import { admin } from '../support/admin';
import { appCode, currentStep, forgetUsedCodes } from '../support/authenticator-app';
import { confirmedUser, PASSWORD } from '../support/client';
import { recoveryCode, wireOf } from '../support/identity';
import { startServer } from '../support/server';

const NEW_PASSWORD = 'another long password';

let server;
let call;
beforeAll(async () => {
  server = await startServer();
  call = await wireOf(server);
});
afterAll(() => server.remove());

const outcomeOf = ({ __type, ChallengeName, AuthenticationResult }) =>
  __type?.replace('Exception', '') ?? ChallengeName ?? (AuthenticationResult ? 'signed in' : 'ok');
const turn = (AccessToken, Enabled) =>
  call('SetUserMFAPreference', { AccessToken, SoftwareTokenMfaSettings: { Enabled } });
const answer = (challenge, SOFTWARE_TOKEN_MFA_CODE) =>
  call('RespondToAuthChallenge', { ...challenge, ChallengeResponses: { SOFTWARE_TOKEN_MFA_CODE } });

async function userWithOffer() {
  const user = await confirmedUser(server);
  const { AccessToken } = (await call.signIn(user.email)).AuthenticationResult;
  const { SecretCode: secret } = await call('AssociateSoftwareToken', { AccessToken });
  const prove = (UserCode) => call('VerifySoftwareToken', { AccessToken, UserCode });
  return { ...user, AccessToken, secret, prove };
}

async function protectedUser() {
  const user = await userWithOffer();
  const step = currentStep();
  await user.prove(appCode(user.secret, step));
  await turn(user.AccessToken, true);
  return { ...user, usedCode: appCode(user.secret, step), nextCode: appCode(user.secret, step + 1) };
}

it('starts only once a code proves the app, ends the other sessions, and stores no readable secret', async () => {
  const { email, api, AccessToken, secret, prove } = await userWithOffer();
  expect(outcomeOf(await prove(appCode(secret, currentStep() + 5)))).toBe('EnableSoftwareTokenMFA');
  expect(outcomeOf(await turn(AccessToken, true))).toBe('InvalidParameter');
  expect(await prove(appCode(secret))).toEqual({ Status: 'SUCCESS' });
  expect(outcomeOf(await call.signIn(email))).toBe('signed in');

  await turn(AccessToken, true);
  expect(outcomeOf(await call.signIn(email))).toBe('SOFTWARE_TOKEN_MFA');
  expect((await api('GET', '/session')).status).toBe(401);
  expect((await call('GetUser', { AccessToken })).UserMFASettingList).toEqual(['SOFTWARE_TOKEN_MFA']);
  const stored = JSON.stringify(await server.sql('select * from pool_authenticators'));
  expect(stored).toContain('"sealed_secret":"v1.');
  expect(stored + server.output).not.toContain(secret);

  await turn(AccessToken, false);
  expect(outcomeOf(await call.signIn(email))).toBe('signed in');
});

it('takes a code once, as it is typed, and no old, early or odd one', async () => {
  const { email, secret, usedCode, nextCode } = await protectedUser();
  const challenge = await call.signIn(email);
  const wrong = [usedCode, appCode(secret, currentStep() - 2), appCode(secret, currentStep() + 3), 'şşşşşş'];
  const outcomes = [];
  for (const code of wrong) outcomes.push(outcomeOf(await answer(challenge, code)));
  expect(outcomes).toEqual(['ExpiredCode', 'CodeMismatch', 'CodeMismatch', 'CodeMismatch']);

  const typed = nextCode.replace(/^.../, '$& ').replace(/\d/g, (digit) => '٠١٢٣٤٥٦٧٨٩'[digit]);
  const racing = [challenge, await call.signIn(email), await call.signIn(email)];
  const replies = await Promise.all(racing.map((each) => answer(each, typed)));
  expect(replies.map(outcomeOf).filter((outcome) => outcome === 'signed in')).toHaveLength(1);
  await forgetUsedCodes(server);
  const spent = racing[replies.findIndex(({ AuthenticationResult }) => AuthenticationResult)];
  expect(outcomeOf(await answer(spent, appCode(secret)))).toBe('NotAuthorized');
});

it('locks after five wrong codes, whatever the password does in between', async () => {
  const { email, nextCode } = await protectedUser();
  for (let tries = 0; tries < 5; tries++)
    expect(outcomeOf(await answer(await call.signIn(email), 'wrong'))).toBe('CodeMismatch');
  await server.sql('update pool_authenticators set locked_until = locked_until + 600000 where locked_until > 0');
  expect(outcomeOf(await answer(await call.signIn(email), nextCode))).toBe('LimitExceeded');
});

it('outlasts recovery and the operator’s new password, until the operator turns it off', async () => {
  const { email: Username, nextCode } = await protectedUser();
  const earlier = await call.signIn(Username);
  await call('ForgotPassword', { Username });
  const ConfirmationCode = recoveryCode(server, Username);
  await call('ConfirmForgotPassword', { Username, ConfirmationCode, Password: NEW_PASSWORD });
  expect(outcomeOf(await answer(earlier, nextCode))).toBe('NotAuthorized');
  expect(outcomeOf(await call.signIn(Username, NEW_PASSWORD))).toBe('SOFTWARE_TOKEN_MFA');

  const [{ password }] = JSON.parse((await admin(server, 'reset-password', Username, '--json')).stdout);
  const replace = { ...(await call.signIn(Username, password)), ChallengeResponses: { NEW_PASSWORD: PASSWORD } };
  expect(outcomeOf(await call('RespondToAuthChallenge', replace))).toBe('SOFTWARE_TOKEN_MFA');

  await admin(server, 'reset-two-step', Username);
  expect(outcomeOf(await call.signIn(Username))).toBe('signed in');
});

it('goes when a mailbox’s owner recovers an account that someone else had made', async () => {
  const { email: Username } = await protectedUser();
  await server.sql(`update pool_users set email_verified = 0 where email = '${Username}'`);
  await call('ForgotPassword', { Username });
  const ConfirmationCode = recoveryCode(server, Username);
  await call('ConfirmForgotPassword', { Username, ConfirmationCode, Password: NEW_PASSWORD });
  expect(outcomeOf(await call.signIn(Username, NEW_PASSWORD))).toBe('signed in');
});

it('cannot be changed from a session that is over 15 minutes old', async () => {
  const { AccessToken, prove, nextCode } = await protectedUser();
  await server.sql('update pool_sessions set created_at = created_at - 901000');
  const replies = [
    await turn(AccessToken, false),
    await call('AssociateSoftwareToken', { AccessToken }),
    await prove(nextCode),
  ];
  expect(replies.map(outcomeOf)).toEqual(['NotAuthorized', 'NotAuthorized', 'NotAuthorized']);
});
