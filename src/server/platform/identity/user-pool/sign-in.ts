import { z } from 'zod';
import { codeSchema, passwordSchema } from '../../../../contracts/access';
import { line } from '../../../../contracts/text';
import { paceStart } from './allowances';
import { needsCode, redeemAppCode } from './authenticator';
import { recordTry } from './guesses';
import { rememberCaller, sourceOf } from './known-callers';
import { poolMessages } from './messages';
import { defineOperation, PoolError, type Caller, type Pool, type PoolUser } from './pool';
import { signedUpLately } from './recent-sign-ups';
import { checkNewPassword } from './refused-passwords';
import { claimIsValid, exchange } from './srp';
import { issueTicket, readTicket, takeTicket, type OfUser } from './tickets';
import { refreshSession, startSession, type Tokens } from './tokens';
import { accountOf, hasPassword, setPassword, stampOf, usernameSchema as USERNAME, type Account } from './users';

const signedIn = (AuthenticationResult: Tokens): object => ({ AuthenticationResult, ChallengeParameters: {} });
const expired = (): PoolError => new PoolError('NotAuthorized', poolMessages.expiredSignIn());

async function askForProof(pool: Pool, caller: Caller, account: Account, clientPublic: string): Promise<object> {
  const { sub, salt, verifier } = account;
  const source = await sourceOf(pool, caller, sub);
  if (source.kind !== 'device') await paceStart(pool, caller);
  const shared = exchange(clientPublic, verifier);
  if (!shared) throw new PoolError('InvalidParameter', poolMessages.illegalSrp());
  return {
    ChallengeName: 'PASSWORD_VERIFIER',
    ChallengeParameters: {
      USERNAME: sub,
      USER_ID_FOR_SRP: sub,
      SALT: salt,
      SRP_B: shared.serverPublic,
      SECRET_BLOCK: await issueTicket(pool, 'srp', { sub, stamp: stampOf(pool, account), key: shared.key }),
    },
  };
}

async function askForNewPassword(pool: Pool, user: PoolUser): Promise<object> {
  const { sub, email, name } = user;
  return {
    ChallengeName: 'NEW_PASSWORD_REQUIRED',
    Session: await issueTicket(pool, 'newPassword', { sub, stamp: stampOf(pool, user) }),
    ChallengeParameters: {
      USER_ID_FOR_SRP: sub,
      userAttributes: JSON.stringify({ email, name }),
      requiredAttributes: '[]',
    },
  };
}

async function finishSignIn(pool: Pool, caller: Caller, user: PoolUser): Promise<object> {
  await rememberCaller(pool, caller, user.sub);
  return signedIn(await startSession(pool, user));
}

async function afterPassword(pool: Pool, caller: Caller, user: PoolUser): Promise<object> {
  const { sub } = user;
  if (!(await needsCode(pool, sub))) return finishSignIn(pool, caller, user);
  return {
    ChallengeName: 'SOFTWARE_TOKEN_MFA',
    Session: await issueTicket(pool, 'appCode', { sub, stamp: stampOf(pool, user) }),
    ChallengeParameters: { USER_ID_FOR_SRP: sub },
  };
}

async function userOfTicket(pool: Pool, ticket: OfUser | undefined): Promise<PoolUser> {
  const user = ticket && (await accountOf(pool, ticket.sub)).user;
  if (!user || stampOf(pool, user) !== ticket.stamp) throw expired();
  return user;
}

async function conclude(pool: Pool, caller: Caller, { sub, user }: Account, proved: boolean): Promise<object> {
  // An unconfirmed user's right password counts as wrong. Otherwise the lock would reveal that it was right.
  const admitted = proved && user && (user.confirmed || user.temporary_until) ? user : undefined;
  await recordTry(pool, caller, sub, admitted !== undefined);
  if (!admitted) {
    const waiting = await signedUpLately(pool, caller, sub);
    throw waiting
      ? new PoolError('UserNotConfirmed', poolMessages.notConfirmed())
      : new PoolError('NotAuthorized', poolMessages.wrongPassword());
  }
  if (!admitted.temporary_until) return afterPassword(pool, caller, admitted);
  if (admitted.temporary_until < Date.now()) throw new PoolError('NotAuthorized', poolMessages.expiredPassword());
  return askForNewPassword(pool, admitted);
}

export const InitiateAuth = defineOperation(
  z.discriminatedUnion('AuthFlow', [
    z.object({
      AuthFlow: z.literal('USER_SRP_AUTH'),
      AuthParameters: z.object({ USERNAME, SRP_A: z.string().regex(/^[0-9a-f]{1,1024}$/i) }),
    }),
    z.object({
      AuthFlow: z.literal('USER_PASSWORD_AUTH'),
      AuthParameters: z.object({ USERNAME, PASSWORD: passwordSchema }),
    }),
    z.object({
      AuthFlow: z.enum(['REFRESH_TOKEN_AUTH', 'REFRESH_TOKEN']),
      AuthParameters: z.object({ REFRESH_TOKEN: z.string() }),
    }),
  ]),
  async (pool, { AuthParameters: given }, caller) => {
    if ('REFRESH_TOKEN' in given) return signedIn(await refreshSession(pool, given.REFRESH_TOKEN));
    const account = await accountOf(pool, given.USERNAME);
    if ('SRP_A' in given) return askForProof(pool, caller, account, given.SRP_A);
    return conclude(pool, caller, account, hasPassword(pool, account, given.PASSWORD));
  },
);

export const RespondToAuthChallenge = defineOperation(
  z.discriminatedUnion('ChallengeName', [
    z.object({
      ChallengeName: z.literal('PASSWORD_VERIFIER'),
      ChallengeResponses: z.object({
        PASSWORD_CLAIM_SECRET_BLOCK: line(100),
        PASSWORD_CLAIM_SIGNATURE: line(100),
        TIMESTAMP: line(100),
      }),
    }),
    z.object({
      ChallengeName: z.literal('NEW_PASSWORD_REQUIRED'),
      Session: line(100),
      ChallengeResponses: z.object({ NEW_PASSWORD: passwordSchema }),
    }),
    z.object({
      ChallengeName: z.literal('SOFTWARE_TOKEN_MFA'),
      Session: line(100),
      ChallengeResponses: z.object({ SOFTWARE_TOKEN_MFA_CODE: codeSchema }),
    }),
  ]),
  async (pool, input, caller) => {
    if (input.ChallengeName === 'NEW_PASSWORD_REQUIRED') {
      const password = input.ChallengeResponses.NEW_PASSWORD;
      await checkNewPassword(pool, password);
      const user = await userOfTicket(pool, await takeTicket(pool, 'newPassword', input.Session));
      return afterPassword(pool, caller, await setPassword(pool, user, password));
    }
    if (input.ChallengeName === 'SOFTWARE_TOKEN_MFA') {
      const { sub } = await userOfTicket(pool, await readTicket(pool, 'appCode', input.Session));
      await redeemAppCode(pool, caller, sub, input.ChallengeResponses.SOFTWARE_TOKEN_MFA_CODE);
      const user = await userOfTicket(pool, await takeTicket(pool, 'appCode', input.Session));
      return finishSignIn(pool, caller, user);
    }
    const {
      PASSWORD_CLAIM_SECRET_BLOCK: secretBlock,
      PASSWORD_CLAIM_SIGNATURE: signature,
      TIMESTAMP: timestamp,
    } = input.ChallengeResponses;
    const ticket = await takeTicket(pool, 'srp', secretBlock);
    if (!ticket) throw expired();
    const account = await accountOf(pool, ticket.sub);
    const valid = claimIsValid({ poolName: pool.poolName, sub: ticket.sub }, ticket.key, {
      secretBlock,
      timestamp,
      signature,
    });
    return conclude(pool, caller, account, valid && stampOf(pool, account) === ticket.stamp);
  },
);
