// Codes from an authenticator app (RFC 6238), as a second factor.
import { Secret, TOTP } from 'otpauth';
import { seal, unseal } from '../../secrets/sealed';
import { lockAfter } from './lock';
import { poolMessages } from './messages';
import { PoolError, type Caller, type Pool, type PoolStore } from './pool';

const purposeFor = (sub: string): string => `authenticator:${sub}`;

function authenticatorOf({ database }: PoolStore, sub: string) {
  return database.selectFrom('pool_authenticators').selectAll().where('sub', '=', sub).executeTakeFirst();
}

export async function needsCode(pool: PoolStore, sub: string): Promise<boolean> {
  return (await authenticatorOf(pool, sub))?.enabled === 1;
}

/** A new secret in base 32. The current secret stays valid until this one is confirmed. */
export async function offerSecret(pool: Pool, sub: string): Promise<string> {
  const { base32 } = new Secret();
  const sealed_offer = await seal(pool.settings, purposeFor(sub), base32);
  await pool.database
    .insertInto('pool_authenticators')
    .values({ sub, sealed_offer })
    .onConflict((conflict) => conflict.column('sub').doUpdateSet({ sealed_offer }))
    .execute();
  return base32;
}

/** The 30-second step that a code belongs to. One step either way is allowed, since phones' clocks drift. */
async function stepOf(pool: Pool, sub: string, sealed: string, token: string): Promise<number | undefined> {
  const secret = Secret.fromBase32(await unseal(pool.settings, purposeFor(sub), sealed));
  const timestamp = Date.now();
  const drift = /^\d{6}$/.test(token) ? TOTP.validate({ token, secret, timestamp, window: 1 }) : null;
  return drift === null ? undefined : TOTP.counter({ timestamp }) + drift;
}

export async function acceptOffer(pool: Pool, sub: string, code: string): Promise<void> {
  const offer = (await authenticatorOf(pool, sub))?.sealed_offer;
  if (!offer) throw new PoolError('SoftwareTokenMFANotFound', poolMessages.noAuthenticator());
  const step = await stepOf(pool, sub, offer, code);
  if (step === undefined) throw new PoolError('EnableSoftwareTokenMFA', poolMessages.wrongAppCode());
  await pool.database
    .updateTable('pool_authenticators')
    .set({ sealed_offer: null, sealed_secret: offer, used_step: step })
    .where('sub', '=', sub)
    .execute();
}

export async function requireCodes({ database }: PoolStore, sub: string): Promise<void> {
  const { numUpdatedRows } = await database
    .updateTable('pool_authenticators')
    .set({ enabled: 1 })
    .where('sub', '=', sub)
    .where('sealed_secret', 'is not', null)
    .executeTakeFirst();
  if (!numUpdatedRows) throw new PoolError('InvalidParameter', poolMessages.noAuthenticator());
}

export async function removeAuthenticator({ database }: PoolStore, sub: string): Promise<void> {
  await database.deleteFrom('pool_authenticators').where('sub', '=', sub).execute();
}

/** Only someone who passed the first step can try a code, so the lock is per account. Recovery does not lift it. */
function recordCodeTry({ database }: PoolStore, sub: string, right: boolean): Promise<void> {
  return database.transaction().execute(async (transaction) => {
    const now = Date.now();
    const authenticator = transaction.updateTable('pool_authenticators').where('sub', '=', sub);
    // Writing first locks the row, so concurrent attempts are checked one at a time.
    const counted = await authenticator
      .set((row) => ({ failures: row('failures', '+', 1) }))
      .where('locked_until', '<=', now)
      .returning('failures')
      .executeTakeFirst();
    if (!counted) throw new PoolError('LimitExceeded', poolMessages.lockedAppCodes());
    await authenticator.set(right ? { failures: 0 } : { locked_until: lockAfter(counted.failures, now) }).execute();
  });
}

/** Throws unless the code is right and newer than every one that was accepted before. */
export async function redeemAppCode(pool: Pool, caller: Caller, sub: string, code: string): Promise<void> {
  caller.actsOn(sub);
  const found = await authenticatorOf(pool, sub);
  if (!found?.sealed_secret) throw new PoolError('NotAuthorized', poolMessages.expiredSignIn());
  const step = await stepOf(pool, sub, found.sealed_secret, code);
  await recordCodeTry(pool, sub, step !== undefined && step > found.used_step);
  if (step === undefined) throw new PoolError('CodeMismatch', poolMessages.wrongAppCode());
  const { numUpdatedRows } = await pool.database
    .updateTable('pool_authenticators')
    .set({ used_step: step })
    .where('sub', '=', sub)
    .where('used_step', '<', step)
    .executeTakeFirst();
  if (!numUpdatedRows) throw new PoolError('ExpiredCode', poolMessages.usedAppCode());
}
