import { createHmac, randomBytes } from 'node:crypto';
import type { Selectable } from 'kysely';
import type { z } from 'zod';
import type { Language } from '../../../../contracts/language';
import { MessageError, type Message } from '../../../../contracts/message';
import type { Address } from '../../address';
import type { Database } from '../../database/connect';
import { keptSecret, sealedSecret } from '../../database/secrets';
import type { Tables } from '../../database/tables';
import type { Mailer } from '../../mail/mail';
import type { Keyring } from '../../secrets/keyring';
import { keyringOf, type KeySource } from '../../secrets/sealed';
import type { Accounts } from '../identity';
import type { IdentitySettings } from '../settings';

export const POOL_PATH = '/identity';

export interface PoolNeeds {
  settings: IdentitySettings & KeySource;
  database: Database;
  mailer: Mailer;
  address: Address;
  accounts: Accounts;
}

/** Enough to read and change users, as the operator's commands do without a server. */
export interface PoolStore {
  database: Database;
  keyring: Keyring;
  poolName: string;
  pepper: string;
}

export interface Pool extends PoolNeeds, PoolStore {
  id: string;
  clientId: string;
  /** In lower case. */
  refusedPasswords: ReadonlySet<string>;
}

export type PoolUser = Selectable<Tables['pool_users']>;

export interface Caller {
  ip: string;
  /** Who an unlisted proxy at `ip` says is calling. */
  visitor?: string;
  /** `ClientMetadata.device`, as it was sent. */
  device?: unknown;
  language: Language;
  /** Names the account in the request's log line. */
  actsOn(sub: string): void;
}

/** `type` is Cognito's name for the error, without its `Exception` suffix. */
export class PoolError extends MessageError {
  constructor(
    readonly type: string,
    detail: Message,
  ) {
    super(detail);
  }
}

export interface Operation<S extends z.ZodType = z.ZodType> {
  input: S;
  run(pool: Pool, input: z.output<S>, caller: Caller): Promise<object>;
}

export function defineOperation<S extends z.ZodType>(input: S, run: Operation<S>['run']): Operation<S> {
  return { input, run };
}

export function keptRandom(database: Database, name: string, bytes: number): Promise<string> {
  return keptSecret(database, name, () => randomBytes(bytes).toString('hex'));
}

export async function openStore(database: Database, settings: KeySource): Promise<PoolStore> {
  const keyring = await keyringOf(settings);
  return {
    database,
    keyring,
    poolName: await keptRandom(database, 'pool-name', 6),
    pepper: await sealedSecret(database, keyring, 'pool-pepper', () => randomBytes(32).toString('hex')),
  };
}

export function keyedHash({ pepper }: PoolStore, text: string): string {
  return createHmac('sha256', pepper).update(text).digest('hex');
}
