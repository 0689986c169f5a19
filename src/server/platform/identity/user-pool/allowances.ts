// Hourly limits. An IP address may be a proxy or an office, so exceeding its allowance only slows it down.
import { setTimeout as sleep } from 'node:timers/promises';
import { LRUCache } from 'lru-cache';
import { exceeds, limit, refund, type Rate } from '../../database/rate-limit';
import { TooManyRequests } from '../../errors/http-error';
import type { Source } from './known-callers';
import type { Caller, Pool } from './pool';

const STARTS_PER_GUESS = 20;
const START_INTERVAL_MS = 50;
const MAX_START_WAIT_MS = 10_000;

/** When each address that is past its allowance may next start a sign-in. */
const nextStarts = new LRUCache<string, number>({ max: 10_000 });

const hourly = (max: number): Rate => ({ max, seconds: 3600 });

/** Starting a sign-in costs CPU and a row before any password is tried, so starts past the allowance are queued. */
export async function paceStart(pool: Pool, { ip }: Pick<Caller, 'ip'>): Promise<void> {
  const allowance = hourly(pool.settings.PLINTH_GUESSES_PER_HOUR * STARTS_PER_GUESS);
  if (!(await exceeds(pool.database, `start ${ip}`, allowance))) return;
  const now = Date.now();
  const wait = Math.max(0, (nextStarts.get(ip) ?? 0) - now);
  if (wait > MAX_START_WAIT_MS) throw new TooManyRequests(MAX_START_WAIT_MS / 1000);
  nextStarts.set(ip, now + wait + START_INTERVAL_MS);
  await sleep(wait);
}

interface CountedGuess {
  /** The caller's address has used up its wrong guesses for the hour, over all accounts. */
  overAllowance: boolean;
  takeBack(): Promise<void>;
}

export async function countGuess(pool: Pool, { ip }: Caller, source: Source): Promise<CountedGuess> {
  if (source.kind === 'device') return { overAllowance: false, takeBack: async () => {} };
  const key = `guess ${ip}`;
  return {
    overAllowance: await exceeds(pool.database, key, hourly(pool.settings.PLINTH_GUESSES_PER_HOUR)),
    takeBack: () => refund(pool.database, key),
  };
}

/**
 * One source gets `max` uses an hour on an account. All sources of its kind share twice that, so one cannot exhaust it.
 */
export async function limitOnAccount(
  { database }: Pool,
  use: string,
  source: Source,
  max: number,
): Promise<{ takeBack(): Promise<void> }> {
  const own = `${use} ${source.id}`;
  const shared = `${use} ${source.sub} ${source.kind}`;
  await limit(database, own, hourly(max));
  await limit(database, shared, hourly(2 * max));
  return { takeBack: () => refund(database, own).then(() => refund(database, shared)) };
}
