// Limits on guessing passwords. They go by an account's `sub`, so they treat known and unknown addresses alike.
import type { Database } from '../../database/connect';
import type { Tables } from '../../database/tables';
import { countGuess } from './allowances';
import { sourceOf, type Source } from './known-callers';
import { lockAfter, MAX_LOCK_MS } from './lock';
import { poolMessages } from './messages';
import { PoolError, type Caller, type Pool } from './pool';

type Failures = Tables['pool_failures'];

const HOUR_MS = 3_600_000;
const MEMORY_MS = 24 * HOUR_MS;
/** From all sources of one kind. The doubling lock lets a single source make fewer than 20. */
const FAILURES_PER_ACCOUNT_HOUR = 100;
/** An address that is past its allowance goes straight to the longest lock after this many. */
const FAILURES_OVER_ALLOWANCE = 2;

/** Reads with a write, which locks the row, so that concurrent attempts are checked one at a time. */
async function lockRow(transaction: Database, sub: string, source: string, now: number): Promise<Failures> {
  const none = { sub, source, failures: 0, locked_until: 0, expires_at: 0 };
  const row = await transaction
    .insertInto('pool_failures')
    .values(none)
    .onConflict((conflict) => conflict.columns(['sub', 'source']).doUpdateSet({ source }))
    .returningAll()
    .executeTakeFirstOrThrow();
  return row.expires_at > now ? row : none;
}

async function update(transaction: Database, { sub, source }: Failures, change: Partial<Failures>): Promise<void> {
  await transaction
    .updateTable('pool_failures')
    .set(change)
    .where('sub', '=', sub)
    .where('source', '=', source)
    .execute();
}

/** The source's own count. Its lock affects no other source. */
function afterOwnFailure(row: Failures, overAllowance: boolean, now: number): Partial<Failures> {
  const failures = row.failures + 1;
  if (!overAllowance) return { failures, locked_until: lockAfter(failures, now), expires_at: now + MEMORY_MS };
  // Such an address can name any number of accounts, so its rows are kept briefly.
  const expires_at = Math.max(row.expires_at, now + HOUR_MS);
  return { failures, locked_until: failures < FAILURES_OVER_ALLOWANCE ? 0 : now + MAX_LOCK_MS, expires_at };
}

/** The hour's count for all sources of a kind, which bounds guessing from many addresses. */
function afterSharedFailure(row: Failures, now: number): Partial<Failures> {
  const failures = row.failures + 1;
  const expires_at = row.expires_at || now + HOUR_MS;
  return { failures, locked_until: failures < FAILURES_PER_ACCOUNT_HOUR ? 0 : expires_at, expires_at };
}

/** Records an attempt, unless it came during a lock. Then it takes the same time whether it was right or wrong. */
function cameDuringLock(pool: Pool, source: Source, right: boolean, overAllowance: boolean): Promise<boolean> {
  return pool.database.transaction().execute(async (transaction) => {
    const now = Date.now();
    const shared = await lockRow(transaction, source.sub, source.kind, now);
    const own = await lockRow(transaction, source.sub, source.id, now);
    const visitor = source.visitor ? await lockRow(transaction, source.sub, source.visitor, now) : undefined;
    if ([shared, own, visitor].some((row) => row && row.locked_until > now)) return true;
    if (right) {
      for (const row of [own, visitor]) if (row) await update(transaction, row, { failures: 0 });
      return false;
    }
    if (visitor) await update(transaction, visitor, afterOwnFailure(visitor, overAllowance, now));
    // Behind a proxy, each visitor counts once against its address. So a visitor locks only themselves out, and one who
    // forges visitor names still locks the address.
    if (!visitor?.failures) await update(transaction, own, afterOwnFailure(own, overAllowance, now));
    await update(transaction, shared, afterSharedFailure(shared, now));
    return false;
  });
}

/** Throws while the caller is locked out of the account, even if the password was right. */
export async function recordTry(pool: Pool, caller: Caller, sub: string, right: boolean): Promise<void> {
  caller.actsOn(sub);
  const source = await sourceOf(pool, caller, sub);
  const { overAllowance, takeBack } = await countGuess(pool, caller, source);
  const locked = await cameDuringLock(pool, source, right, overAllowance);
  if (locked || right) await takeBack();
  if (locked) throw new PoolError('NotAuthorized', poolMessages.locked());
}
