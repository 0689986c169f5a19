import { createHmac, type KeyObject } from 'node:crypto';
import type { Selectable } from 'kysely';
import type { z } from 'zod';
import type { Address } from '../../address';
import type { Database } from '../database/connect';
import type { Tables } from '../database/tables';
import type { Mailer } from '../mail';

export interface PoolNeeds {
  database: Database;
  mailer: Mailer;
  address: Address;
  /** Extra claims for a user's ID token, as Cognito's pre-token-generation hook gives them. */
  claimsOf(sub: string): Promise<object>;
}

export interface Pool extends PoolNeeds {
  id: string;
  poolName: string;
  clientId: string;
  pepper: string;
  signingKey: KeyObject;
  publicKey: KeyObject;
  keyId: string;
}

export type PoolUser = Selectable<Tables['pool_users']>;

/** Reaches the client as `{ __type: "<type>Exception", message }`. */
export class PoolError extends Error {
  constructor(
    readonly type: string,
    message: string,
  ) {
    super(message);
  }
}

export interface Operation<S extends z.ZodType = z.ZodType> {
  input: S;
  run(pool: Pool, input: z.output<S>): Promise<object>;
}

export function defineOperation<S extends z.ZodType>(input: S, run: Operation<S>['run']): Operation<S> {
  return { input, run };
}

export function keyedHash(pool: Pool, text: string): string {
  return createHmac('sha256', pool.pepper).update(text).digest('hex');
}

/** As in a Cognito pool that signs in by email, a user goes by their address or by their `sub`. */
export function findUser({ database }: Pool, username: string): Promise<PoolUser | undefined> {
  const column = username.includes('@') ? 'email' : 'sub';
  return database
    .selectFrom('pool_users')
    .selectAll()
    .where(column, '=', username.trim().toLowerCase())
    .executeTakeFirst();
}
