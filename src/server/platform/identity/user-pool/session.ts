import { z } from 'zod';
import { needsCode } from './authenticator';
import { defineOperation, keyedHash } from './pool';
import { holderOf, withAccessToken } from './tokens';

export const GetUser = defineOperation(withAccessToken, async (pool, { AccessToken }) => {
  const { sub, email, email_verified, name } = await holderOf(pool, AccessToken);
  const attributes = Object.entries({ sub, email, email_verified: String(email_verified === 1), name });
  return {
    Username: sub,
    UserAttributes: attributes.map(([Name, Value]) => ({ Name, Value })),
    ...((await needsCode(pool, sub)) && {
      UserMFASettingList: ['SOFTWARE_TOKEN_MFA'],
      PreferredMfaSetting: 'SOFTWARE_TOKEN_MFA',
    }),
  };
});

export const RevokeToken = defineOperation(z.object({ Token: z.string() }), async (pool, { Token }) => {
  await pool.database.deleteFrom('pool_sessions').where('token_hash', '=', keyedHash(pool, Token)).execute();
  return {};
});

export const GlobalSignOut = defineOperation(withAccessToken, async (pool, { AccessToken }) => {
  const { sub } = await holderOf(pool, AccessToken);
  await pool.database.deleteFrom('pool_sessions').where('sub', '=', sub).execute();
  return {};
});
