// If "not confirmed" answered the password of a new sign-up alone, signing up and then in would tell a free address
// from a taken one. So it answers any failed sign-in by the caller who signed up, and no other.
import { keyedHash, type Caller, type PoolStore } from './pool';

const MEMORY_MS = 24 * 3_600_000;

export async function noteSignUp(pool: PoolStore, { ip }: Caller, sub: string): Promise<void> {
  const expires_at = Date.now() + MEMORY_MS;
  await pool.database
    .insertInto('pool_sign_ups')
    .values({ sub, caller_hash: keyedHash(pool, ip), expires_at })
    .onConflict((conflict) => conflict.columns(['sub', 'caller_hash']).doUpdateSet({ expires_at }))
    .execute();
}

export async function signedUpLately(pool: PoolStore, { ip }: Caller, sub: string): Promise<boolean> {
  const row = await pool.database
    .selectFrom('pool_sign_ups')
    .select('sub')
    .where('sub', '=', sub)
    .where('caller_hash', '=', keyedHash(pool, ip))
    .where('expires_at', '>', Date.now())
    .executeTakeFirst();
  return row !== undefined;
}
