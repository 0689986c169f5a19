// Guessing is bounded, and a stranger's guesses lock out nobody else.
import { randomUUID } from 'node:crypto';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { confirmedUser, identityOf, newEmail, PASSWORD } from '../support/client';
import { recoveryCode, wireOf } from '../support/identity';
import { startServer } from '../support/server';

const WRONG = 'not the password';
const NEW_PASSWORD = 'another long password';

let server;
let call;

async function start(settings) {
  server = await startServer(settings, { alone: true });
  call = await wireOf(server);
}

function outcomeOf({ __type, message }) {
  if (/attempts exceeded/.test(message)) return 'locked';
  return __type?.replace('Exception', '') ?? 'ok';
}

/** Someone at an address, as a proxy would name it, and perhaps with a device's name. */
function callerAt(address, device?) {
  const ask = async (operation, body) =>
    outcomeOf(
      await call(operation, { ...body, ClientMetadata: { device } }, address && { 'x-forwarded-for': address }),
    );
  return {
    ask,
    signIn: (USERNAME, password = PASSWORD) =>
      ask('InitiateAuth', { AuthFlow: 'USER_PASSWORD_AUTH', AuthParameters: { USERNAME, PASSWORD: password } }),
    forgot: (Username) => ask('ForgotPassword', { Username }),
    recover: (Username, ConfirmationCode) =>
      ask('ConfirmForgotPassword', { Username, ConfirmationCode, Password: NEW_PASSWORD }),
  };
}

async function repeat(count, step) {
  const outcomes = [];
  for (let at = 0; at < count; at++) outcomes.push(await step(at));
  return outcomes;
}

const proxyWarnings = () => server.output.split('\n').filter((line) => line.includes('seems to be unlisted'));

describe('behind a proxy that is not listed, once a stranger has used up its allowance', () => {
  const stranger = callerAt('192.0.2.1');
  beforeAll(async () => {
    await start({ PLINTH_GUESSES_PER_HOUR: '1' });
    await repeat(2, () => stranger.signIn(newEmail(), WRONG));
    const AuthParameters = { USERNAME: newEmail(), SRP_A: 'abc' };
    await repeat(21, () => stranger.ask('InitiateAuth', { AuthFlow: 'USER_SRP_AUTH', AuthParameters }));
  });
  afterAll(() => server.remove());

  it('logs that once', () => {
    expect(proxyWarnings()).toEqual([expect.stringMatching(/127\.0\.0\.1.*PLINTH_TRUST_PROXY/)]);
  });

  it('lets others confirm, sign in by either flow, mistype once, and recover', async () => {
    const { email } = await confirmedUser(server);
    expect((await (await identityOf(server)).signIn(email)).isValid()).toBe(true);
    const user = callerAt('192.0.2.2');
    expect([await user.signIn(email, WRONG), await user.signIn(email)]).toEqual(['NotAuthorized', 'ok']);
    await user.forgot(email);
    expect(await user.recover(email, recoveryCode(server, email))).toBe('ok');
  });

  it('lets a user in whose own account the stranger guesses at', async () => {
    const { email } = await confirmedUser(server);
    const guesses = await repeat(8, (at) => stranger.signIn(email, at < 7 ? WRONG : PASSWORD));
    expect(guesses).toEqual(['NotAuthorized', 'NotAuthorized', ...Array(6).fill('locked')]);
    expect(await callerAt('192.0.2.3').signIn(email)).toBe('ok');
  });

  it('gives two tries at each account, known or not, whatever address or device is claimed', async () => {
    const { email } = await confirmedUser(server);
    const disguised = (at) => callerAt(`198.51.100.${at}`, randomUUID());
    for (const target of [email, newEmail()]) {
      const passwords = await repeat(3, (at) => disguised(at).signIn(target, at < 2 ? WRONG : PASSWORD));
      expect(passwords).toEqual(['NotAuthorized', 'NotAuthorized', 'locked']);
      const codes = await repeat(3, (at) => disguised(at).recover(target, 'wrong'));
      expect(codes).toEqual(['CodeMismatch', 'CodeMismatch', 'LimitExceeded']);
    }
  });

  it('spares a device that has signed in to the very account that is guessed at', async () => {
    const { email } = await confirmedUser(server);
    const owner = callerAt(undefined, randomUUID());
    await owner.signIn(email);
    expect((await repeat(3, () => stranger.signIn(email, WRONG))).at(-1)).toBe('locked');
    expect((await repeat(6, () => stranger.forgot(email))).at(-1)).toBe('LimitExceeded');
    expect((await repeat(11, () => stranger.recover(email, 'wrong'))).at(-1)).toBe('LimitExceeded');

    expect([await owner.signIn(email), await stranger.signIn(email)]).toEqual(['ok', 'locked']);
    expect(await owner.forgot(email)).toBe('ok');
    expect(await owner.recover(email, recoveryCode(server, email))).toBe('ok');
  });
});

describe('behind a listed proxy', () => {
  let callers = 0;
  const newCaller = (device?) => callerAt(`203.0.113.${++callers}`, device);
  beforeAll(() => start({ PLINTH_TRUST_PROXY: 'loopback' }));
  afterAll(() => server.remove());

  it('locks out the guesser alone', async () => {
    const { email } = await confirmedUser(server);
    const guesser = newCaller();
    await repeat(5, () => guesser.signIn(email, WRONG));
    await server.sql('update pool_failures set locked_until = locked_until + 600000 where locked_until > 0');
    expect([await newCaller().signIn(email), await guesser.signIn(email)]).toEqual(['ok', 'locked']);
    expect(proxyWarnings()).toEqual([]);
  });

  it('leaves a recovery code to its owner when a stranger has used up their own tries and mails', async () => {
    const { email } = await confirmedUser(server);
    const stranger = newCaller();
    await Promise.all(Array.from({ length: 6 }, () => stranger.forgot(email)));
    const owner = newCaller();
    expect(await owner.forgot(email)).toBe('ok');
    await repeat(25, () => stranger.recover(email, 'wrong'));
    expect(await owner.recover(email, recoveryCode(server, email))).toBe('ok');
  });

  it('takes 20 codes an hour from all strangers together', async () => {
    const email = newEmail();
    const outcomes = await repeat(21, () => newCaller().recover(email, 'wrong'));
    expect(outcomes.slice(-2)).toEqual(['CodeMismatch', 'LimitExceeded']);
  });

  it('takes 100 passwords an hour from all strangers together, and spares whoever has signed in before', async () => {
    const { email } = await confirmedUser(server);
    const device = randomUUID();
    const office = newCaller();
    await office.signIn(email);
    await newCaller(device).signIn(email);
    for (const target of [email, newEmail()]) {
      const outcomes = await repeat(101, (at) => callerAt(`198.51.100.${at}`).signIn(target, WRONG));
      expect(outcomes).toEqual([...Array(100).fill('NotAuthorized'), 'locked']);
    }
    expect(await newCaller(randomUUID()).signIn(email)).toBe('locked');
    expect([await office.signIn(email), await newCaller(device).signIn(email)]).toEqual(['ok', 'ok']);

    const stored = await server.sql('select source from pool_failures union select caller_hash from pool_callers');
    expect(stored.filter(({ source }) => !/^([\da-f]{64}|device|address|stranger)$/.test(source))).toEqual([]);
    await server.sql('update pool_failures set expires_at = expires_at - 3600000');
    expect(await newCaller().signIn(email)).toBe('ok');
  });

  it('forgets the devices that knew the old password', async () => {
    const { email } = await confirmedUser(server);
    const device = randomUUID();
    await newCaller(device).signIn(email);
    const owner = newCaller();
    await owner.forgot(email);
    await owner.recover(email, recoveryCode(server, email));
    await repeat(20, () => newCaller().recover(email, 'wrong'));
    expect(await newCaller(device).recover(email, 'wrong')).toBe('LimitExceeded');
    expect(await owner.recover(email, 'wrong')).toBe('CodeMismatch');
  });
});
