import { createHmac } from 'node:crypto';
import { TooManyRequests } from '../errors/http-error';
import { randomToken } from '../random-token';
import type { Database } from './connect';
import { keptSecret } from './secrets';

export interface Rate {
  max: number;
  seconds: number;
}

const peppers = new WeakMap<Database, string>();

/** Keys contain IP and mail addresses, so only a keyed hash is stored. */
async function storedKey(database: Database, key: string): Promise<string> {
  const pepper = peppers.get(database) ?? (await keptSecret(database, 'rate-limit-pepper', randomToken));
  peppers.set(database, pepper);
  return createHmac('sha256', pepper).update(key).digest('base64url');
}

/**
 * Counts uses of `key`, and throws a 429 past `max` uses in a window that starts with the first.
 * Call it outside a transaction, or a rollback forgets the use.
 */
export async function limit(database: Database, key: string, { max, seconds }: Rate, uses = 1): Promise<void> {
  const now = Date.now();
  const fresh = { count: uses, expires_at: now + seconds * 1000 };
  const { count, expires_at } = await database
    .insertInto('rate_limits')
    .values({ key: await storedKey(database, key), ...fresh })
    .onConflict((conflict) =>
      conflict.column('key').doUpdateSet((row) => {
        const running = row.case().when('rate_limits.expires_at', '>', now);
        return {
          count: running
            .then(row('rate_limits.count', '+', uses))
            .else(fresh.count)
            .end(),
          expires_at: running.then(row.ref('rate_limits.expires_at')).else(fresh.expires_at).end(),
        };
      }),
    )
    .returning(['count', 'expires_at'])
    .executeTakeFirstOrThrow();
  if (count > max) throw new TooManyRequests(Math.ceil((expires_at - now) / 1000));
}

/** Counts one use of `key`, and tells whether that was one too many. */
export async function exceeds(database: Database, key: string, rate: Rate): Promise<boolean> {
  try {
    await limit(database, key, rate);
    return false;
  } catch (error) {
    if (error instanceof TooManyRequests) return true;
    throw error;
  }
}

/** Takes back one use, such as a guess that was right. */
export async function refund(database: Database, key: string): Promise<void> {
  await database
    .updateTable('rate_limits')
    .set((row) => ({ count: row('count', '-', 1) }))
    .where('key', '=', await storedKey(database, key))
    .execute();
}
