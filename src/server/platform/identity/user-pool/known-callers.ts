// The devices and network addresses that have signed in to an account, after OWASP's device cookies.
// They have separate limits, so that strangers cannot use them up.
import { z } from 'zod';
import { keyedHash, type Caller, type PoolStore } from './pool';

const MEMORY_MS = 180 * 24 * 3_600_000;

/** A random name that the client made up and keeps. A short one could be guessed. */
const deviceSchema = z.string().min(16).max(128);

/** Who is trying an account. */
export interface Source {
  sub: string;
  /** A known device, a known network address, or neither. */
  kind: 'device' | 'address' | 'stranger';
  /** A keyed hash of the device if that is known, or else of the address. */
  id: string;
  /** A keyed hash of the visitor, where the address is an unlisted proxy's. */
  visitor?: string;
}

function hashesOf(pool: PoolStore, caller: Caller, sub: string): { address: string; device?: string } {
  const device = deviceSchema.safeParse(caller.device).data;
  return {
    address: keyedHash(pool, `address ${sub} ${caller.ip}`),
    device: device && keyedHash(pool, `device ${sub} ${device}`),
  };
}

export async function sourceOf(pool: PoolStore, caller: Caller, sub: string): Promise<Source> {
  const { address, device } = hashesOf(pool, caller, sub);
  const rows = await pool.database
    .selectFrom('pool_callers')
    .select('caller_hash')
    .where('sub', '=', sub)
    .where('caller_hash', 'in', device ? [address, device] : [address])
    .where('expires_at', '>', Date.now())
    .execute();
  const known = rows.map(({ caller_hash }) => caller_hash);
  if (device && known.includes(device)) return { sub, kind: 'device', id: device };
  const visitor = caller.visitor && keyedHash(pool, `visitor ${address} ${caller.visitor}`);
  return { sub, kind: known.includes(address) ? 'address' : 'stranger', id: address, visitor };
}

/** For a caller who has just proved that the account is theirs. */
export async function rememberCaller(pool: PoolStore, caller: Caller, sub: string): Promise<void> {
  const { address, device } = hashesOf(pool, caller, sub);
  const expires_at = Date.now() + MEMORY_MS;
  await pool.database
    .insertInto('pool_callers')
    .values((device ? [address, device] : [address]).map((caller_hash) => ({ sub, caller_hash, expires_at })))
    .onConflict((conflict) => conflict.columns(['sub', 'caller_hash']).doUpdateSet({ expires_at }))
    .execute();
}
