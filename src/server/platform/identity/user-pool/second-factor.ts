import { z } from 'zod';
import { codeSchema } from '../../../../contracts/access';
import { acceptOffer, offerSecret, removeAuthenticator, requireCodes } from './authenticator';
import { poolMessages } from './messages';
import { defineOperation, PoolError, type Caller, type Pool } from './pool';
import { holderOf, withAccessToken, type SessionUser } from './tokens';

const RECENT_MS = 15 * 60_000;

/** A session that was left open or stolen must not be enough to change the second factor. */
async function recentHolderOf(pool: Pool, caller: Caller, accessToken: string): Promise<SessionUser> {
  const user = await holderOf(pool, accessToken);
  caller.actsOn(user.sub);
  if (Date.now() - user.signedInAt > RECENT_MS) throw new PoolError('NotAuthorized', poolMessages.oldSignIn());
  return user;
}

export const AssociateSoftwareToken = defineOperation(withAccessToken, async (pool, { AccessToken }, caller) => {
  const { sub } = await recentHolderOf(pool, caller, AccessToken);
  return { SecretCode: await offerSecret(pool, sub) };
});

export const VerifySoftwareToken = defineOperation(
  withAccessToken.extend({ UserCode: codeSchema }),
  async (pool, { AccessToken, UserCode }, caller) => {
    const { sub } = await recentHolderOf(pool, caller, AccessToken);
    await acceptOffer(pool, sub, UserCode);
    return { Status: 'SUCCESS' };
  },
);

export const SetUserMFAPreference = defineOperation(
  withAccessToken.extend({ SoftwareTokenMfaSettings: z.object({ Enabled: z.boolean() }) }),
  async (pool, { AccessToken, SoftwareTokenMfaSettings: { Enabled } }, caller) => {
    const { sub, sessionId } = await recentHolderOf(pool, caller, AccessToken);
    await (Enabled ? requireCodes(pool, sub) : removeAuthenticator(pool, sub));
    await pool.database.deleteFrom('pool_sessions').where('sub', '=', sub).where('id', '<>', sessionId).execute();
    return {};
  },
);
