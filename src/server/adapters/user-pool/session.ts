import { z } from 'zod';
import { defineOperation, keyedHash, PoolError, type Pool, type PoolUser } from './pool';
import { userOfToken } from './tokens';

const signedIn = z.object({ AccessToken: z.string() });

async function holderOf(pool: Pool, accessToken: string): Promise<PoolUser> {
  const user = await userOfToken(pool, accessToken, 'access');
  if (!user) throw new PoolError('NotAuthorized', 'Access Token has been revoked');
  return user;
}

export const GetUser = defineOperation(signedIn, async (pool, { AccessToken }) => {
  const { sub, email, name } = await holderOf(pool, AccessToken);
  const attributes = Object.entries({ sub, email, email_verified: 'true', name });
  return { Username: sub, UserAttributes: attributes.map(([Name, Value]) => ({ Name, Value })) };
});

export const RevokeToken = defineOperation(z.object({ Token: z.string() }), async (pool, { Token }) => {
  await pool.database.deleteFrom('pool_sessions').where('token_hash', '=', keyedHash(pool, Token)).execute();
  return {};
});

export const GlobalSignOut = defineOperation(signedIn, async (pool, { AccessToken }) => {
  const { sub } = await holderOf(pool, AccessToken);
  await pool.database.deleteFrom('pool_sessions').where('sub', '=', sub).execute();
  return {};
});
