import type { Generated } from 'kysely';
import type { Json } from './json';

export type { Json };
/** Times as milliseconds since 1970 and flags as 0 or 1: the same in SQLite and PostgreSQL. */
export type Time = number;
export type Flag = 0 | 1;

/** A feature adds its own tables to this interface, from its `tables.ts`. */
export interface Tables {
  secrets: { name: string; value: string };
  rate_limits: { key: string; count: number; expires_at: Time };
  pool_users: {
    sub: string;
    email: string;
    name: string;
    salt: string;
    sealed_verifier: string;
    confirmed: Flag;
    /** Zero until the user proves that the mailbox is theirs. A copied invitation or a Facebook account is no proof. */
    email_verified: Flag;
    /** Set while the password is one that the user must replace. */
    temporary_until: Time | null;
    created_at: Time;
  };
  pool_authenticators: {
    sub: string;
    /** A secret that the user was shown, until a code proves that their app has it. */
    sealed_offer: string | null;
    sealed_secret: string | null;
    enabled: Generated<Flag>;
    /** The 30-second time step of the last accepted code. */
    used_step: Generated<number>;
    /** Wrong codes since the last right one. */
    failures: Generated<number>;
    locked_until: Generated<Time>;
  };
  pool_codes: { sub: string; purpose: 'confirm' | 'recover'; code_hash: string; expires_at: Time };
  pool_challenges: { id: string; sub: string | null; state: Json; expires_at: Time };
  /** Wrong passwords. `source` is the id of one `Source`, or a kind of them. */
  pool_failures: { sub: string; source: string; failures: number; locked_until: Time; expires_at: Time };
  pool_callers: { sub: string; caller_hash: string; expires_at: Time };
  pool_sign_ups: { sub: string; caller_hash: string; expires_at: Time };
  pool_links: { provider: string; subject: string; sub: string };
  pool_sessions: { id: string; sub: string; token_hash: string; created_at: Time; expires_at: Time };
}
