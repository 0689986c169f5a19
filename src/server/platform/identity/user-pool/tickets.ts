// What one step of a sign-in hands to the next. A ticket works once.
import { randomBytes } from 'node:crypto';
import type { Provider } from '../../../../contracts/access';
import { fromJson, toJson } from '../../database/json';
import type { Tables } from '../../database/tables';
import { keyedHash, type PoolStore } from './pool';

export interface OfUser {
  sub: string;
  stamp: string;
}

interface OfBrowser {
  redirectUri: string;
  challenge: string;
}

interface Tickets {
  srp: OfUser & { key: string };
  newPassword: OfUser;
  appCode: OfUser;
  provider: OfBrowser & { provider: Provider; state?: string; verifier: string; nonce: string; returnUri: string };
  code: OfUser & OfBrowser;
}

const MINUTES: Record<keyof Tickets, number> = { srp: 3, newPassword: 15, appCode: 5, provider: 15, code: 5 };

export async function issueTicket<K extends keyof Tickets>(
  pool: PoolStore,
  kind: K,
  state: Tickets[K],
): Promise<string> {
  // Hexadecimal is safe in an address, and is also the base64 that SRP's secret block must be.
  const ticket = randomBytes(32).toString('hex');
  await pool.database
    .insertInto('pool_challenges')
    .values({
      id: keyedHash(pool, `${kind} ${ticket}`),
      sub: 'sub' in state ? state.sub : null,
      state: toJson(state),
      expires_at: Date.now() + MINUTES[kind] * 60_000,
    })
    .execute();
  return ticket;
}

function stateOf<K extends keyof Tickets>(row?: Tables['pool_challenges']): Tickets[K] | undefined {
  return row && row.expires_at > Date.now() ? (fromJson(row, 'state') as Tickets[K]) : undefined;
}

export async function takeTicket<K extends keyof Tickets>(
  pool: PoolStore,
  kind: K,
  ticket: string,
): Promise<Tickets[K] | undefined> {
  const row = await pool.database
    .deleteFrom('pool_challenges')
    .where('id', '=', keyedHash(pool, `${kind} ${ticket}`))
    .returningAll()
    .executeTakeFirst();
  return stateOf<K>(row);
}

/** Leaves the ticket valid, for a step that may be tried again. */
export async function readTicket<K extends keyof Tickets>(
  pool: PoolStore,
  kind: K,
  ticket: string,
): Promise<Tickets[K] | undefined> {
  const id = keyedHash(pool, `${kind} ${ticket}`);
  return stateOf<K>(
    await pool.database.selectFrom('pool_challenges').selectAll().where('id', '=', id).executeTakeFirst(),
  );
}
