import { randomBytes } from 'node:crypto';
import { z } from 'zod';
import { line } from '../../../contracts/text';
import { defineOperation, findUser, keyedHash, PoolError, type Pool, type PoolUser } from './pool';
import { claimIsValid, exchange, verifierFor } from './srp';
import { refreshSession, startSession } from './tokens';

const CHALLENGE_LIFE_MS = 3 * 60_000;
const FREE_FAILURES = 5;
const MAX_LOCK_MS = 15 * 60_000;
const USERNAME = line(320).min(1);

const wrongPassword = (): PoolError => new PoolError('NotAuthorized', 'Incorrect username or password.');

/** An unknown address gets a steady, made-up salt and id, so the challenge does not tell who is registered. */
function decoy(pool: Pool, username: string): Pick<PoolUser, 'sub' | 'salt' | 'verifier'> {
  const hex = keyedHash(pool, `decoy ${username.toLowerCase()}`);
  return {
    sub: hex.replace(/^(.{8})(.{4})(.{3})(.{3})(.{12}).*/, '$1-$2-4$3-a$4-$5'),
    salt: hex.slice(32),
    verifier: hex,
  };
}

async function challenge(pool: Pool, username: string, clientPublic: string): Promise<object> {
  const { sub, salt, verifier } = (await findUser(pool, username)) ?? decoy(pool, username);
  const shared = exchange(clientPublic, verifier);
  if (!shared) throw new PoolError('InvalidParameter', 'SRP_A must not be a multiple of N.');
  const id = randomBytes(32).toString('base64');
  await pool.database.deleteFrom('pool_challenges').where('expires_at', '<', Date.now()).execute();
  await pool.database
    .insertInto('pool_challenges')
    .values({ id, state: JSON.stringify({ sub, key: shared.key }), expires_at: Date.now() + CHALLENGE_LIFE_MS })
    .execute();
  return {
    ChallengeName: 'PASSWORD_VERIFIER',
    ChallengeParameters: {
      USERNAME: sub,
      USER_ID_FOR_SRP: sub,
      SALT: salt,
      SRP_B: shared.serverPublic,
      SECRET_BLOCK: id,
    },
  };
}

/** As in Cognito, each failure from the fifth on doubles a lock that starts at one second. */
async function conclude(pool: Pool, user: PoolUser | undefined, proved: boolean): Promise<object> {
  if (!user) throw wrongPassword();
  if (user.locked_until > Date.now())
    throw new PoolError('NotAuthorized', 'Password attempts exceeded. Wait a moment and try again.');
  const update = pool.database.updateTable('pool_users').where('sub', '=', user.sub);
  if (!proved) {
    const over = user.failures + 1 - FREE_FAILURES;
    const lock = over < 0 ? 0 : Date.now() + Math.min(MAX_LOCK_MS, 1000 * 2 ** over);
    await update.set((row) => ({ failures: row('failures', '+', 1), locked_until: lock })).execute();
    throw wrongPassword();
  }
  if (user.failures) await update.set({ failures: 0 }).execute();
  if (!user.confirmed) throw new PoolError('UserNotConfirmed', 'User is not confirmed.');
  return startSession(pool, user);
}

export const InitiateAuth = defineOperation(
  z.discriminatedUnion('AuthFlow', [
    z.object({
      AuthFlow: z.literal('USER_SRP_AUTH'),
      AuthParameters: z.object({ USERNAME, SRP_A: z.string().regex(/^[0-9a-f]{1,1024}$/i) }),
    }),
    z.object({
      AuthFlow: z.literal('USER_PASSWORD_AUTH'),
      AuthParameters: z.object({ USERNAME, PASSWORD: z.string().max(256) }),
    }),
    z.object({
      AuthFlow: z.enum(['REFRESH_TOKEN_AUTH', 'REFRESH_TOKEN']),
      AuthParameters: z.object({ REFRESH_TOKEN: z.string() }),
    }),
  ]),
  async (pool, { AuthFlow, AuthParameters }) => {
    if (AuthFlow === 'USER_SRP_AUTH') return challenge(pool, AuthParameters.USERNAME, AuthParameters.SRP_A);
    if (AuthFlow !== 'USER_PASSWORD_AUTH') return refreshSession(pool, AuthParameters.REFRESH_TOKEN);
    const user = await findUser(pool, AuthParameters.USERNAME);
    const { sub, salt, verifier } = user ?? decoy(pool, AuthParameters.USERNAME);
    const given = verifierFor({ poolName: pool.poolName, sub }, AuthParameters.PASSWORD, salt);
    return conclude(pool, user, keyedHash(pool, given) === keyedHash(pool, verifier));
  },
);

export const RespondToAuthChallenge = defineOperation(
  z.object({
    ChallengeName: z.literal('PASSWORD_VERIFIER'),
    ChallengeResponses: z.object({
      PASSWORD_CLAIM_SECRET_BLOCK: line(100),
      PASSWORD_CLAIM_SIGNATURE: line(100),
      TIMESTAMP: line(100),
    }),
  }),
  async (pool, { ChallengeResponses: answer }) => {
    const secretBlock = answer.PASSWORD_CLAIM_SECRET_BLOCK;
    const open = await pool.database
      .deleteFrom('pool_challenges')
      .where('id', '=', secretBlock)
      .returningAll()
      .executeTakeFirst();
    if (!open || open.expires_at < Date.now())
      throw new PoolError('NotAuthorized', 'The sign-in has expired. Please try again.');
    const { sub, key } = JSON.parse(open.state) as { sub: string; key: string };
    const claim = { secretBlock, timestamp: answer.TIMESTAMP, signature: answer.PASSWORD_CLAIM_SIGNATURE };
    return conclude(pool, await findUser(pool, sub), claimIsValid({ poolName: pool.poolName, sub }, key, claim));
  },
);
