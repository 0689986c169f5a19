// The six-digit codes that confirm an address and recover an account.
import { randomInt } from 'node:crypto';
import { exceeds, limit } from '../../database/rate-limit';
import type { Tables } from '../../database/tables';
import { countGuess, limitOnAccount } from './allowances';
import { sourceOf } from './known-callers';
import { poolMessages } from './messages';
import { keyedHash, PoolError, type Caller, type Pool } from './pool';

type Purpose = Tables['pool_codes']['purpose'];

const HOURS: Record<Purpose, number> = { confirm: 24, recover: 1 };
const TRIES_PER_CODE = 5;
const TRIES_PER_HOUR = 10;
const TRIES_OVER_ALLOWANCE = { max: 2, seconds: 3600 };

/** The code replaces any earlier one. */
export async function issueCode(pool: Pool, sub: string, purpose: Purpose): Promise<string> {
  const code = String(randomInt(1_000_000)).padStart(6, '0');
  const fresh = { code_hash: keyedHash(pool, code), expires_at: Date.now() + HOURS[purpose] * 3_600_000 };
  await pool.database
    .insertInto('pool_codes')
    .values({ sub, purpose, ...fresh })
    .onConflict((conflict) => conflict.columns(['sub', 'purpose']).doUpdateSet(fresh))
    .execute();
  return code;
}

/**
 * A wrong code throws the same error for any account. Returns false for the right code if it is expired, used or void.
 */
export async function redeemCode(
  pool: Pool,
  caller: Caller,
  { sub, purpose, code }: { sub: string; purpose: Purpose; code: string },
): Promise<boolean> {
  caller.actsOn(sub);
  const source = await sourceOf(pool, caller, sub);
  // Each try is counted before it is compared, so that guesses in parallel are counted too.
  await limitOnAccount(pool, purpose, source, TRIES_PER_HOUR);
  const { overAllowance, takeBack } = await countGuess(pool, caller, source);
  if (overAllowance) await limit(pool.database, `spare ${purpose} ${source.id}`, TRIES_OVER_ALLOWANCE);
  const stored = await pool.database
    .selectFrom('pool_codes')
    .select('code_hash')
    .where('sub', '=', sub)
    .where('purpose', '=', purpose)
    .executeTakeFirst();
  // Wrong tries void a code for their own source alone, or any stranger could void it.
  const tries = { max: TRIES_PER_CODE, seconds: HOURS[purpose] * 3600 };
  const isVoid = await exceeds(pool.database, `code ${purpose} ${source.id} ${stored?.code_hash}`, tries);
  if (stored?.code_hash !== keyedHash(pool, code)) throw new PoolError('CodeMismatch', poolMessages.wrongCode());
  await takeBack();
  if (isVoid) return false;
  const { numUpdatedRows } = await pool.database
    .updateTable('pool_codes')
    .set({ expires_at: 0 })
    .where('sub', '=', sub)
    .where('purpose', '=', purpose)
    .where('code_hash', '=', stored.code_hash)
    .where('expires_at', '>', Date.now())
    .executeTakeFirst();
  return numUpdatedRows > 0;
}
