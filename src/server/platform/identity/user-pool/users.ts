import { normaliseEmail } from '../../../../contracts/email';
import { line } from '../../../../contracts/text';
import type { Flag } from '../../database/tables';
import { keyedHash, type PoolStore, type PoolUser } from './pool';
import { verifierFor } from './srp';

export const usernameSchema = line(320).overwrite(normaliseEmail).min(1).toLowerCase();

const purposeFor = (sub: string): string => `verifier:${sub}`;

/** The account that a username maps to, whether or not it exists. */
export interface Account extends Pick<PoolUser, 'sub' | 'salt' | 'sealed_verifier'> {
  verifier: string;
  user?: PoolUser;
}

/**
 * As in a Cognito pool that signs in by email, a user goes by their address or by their `sub`.
 * An unknown address gets the id and salt that it would keep on signing up, so neither tells who is registered.
 */
export async function accountOf(pool: PoolStore, username: string): Promise<Account> {
  const column = username.includes('@') ? 'email' : 'sub';
  const user = await pool.database.selectFrom('pool_users').selectAll().where(column, '=', username).executeTakeFirst();
  if (user) {
    const { sub, salt, sealed_verifier } = user;
    return { sub, salt, sealed_verifier, verifier: pool.keyring.unseal(purposeFor(sub), sealed_verifier), user };
  }
  const sub = column === 'sub' ? username : asUuid(keyedHash(pool, `sub ${username}`));
  const verifier = keyedHash(pool, `verifier ${sub}`);
  return { sub, salt: keyedHash(pool, `salt ${sub}`).slice(32), sealed_verifier: verifier, verifier };
}

function asUuid(hex: string): string {
  const variant = '89ab'[parseInt(hex.at(-1)!, 16) % 4];
  return hex.replace(/^(.{8})(.{4})(.{3})(.{3})(.{12}).*/, `$1-$2-4$3-${variant}$4-$5`);
}

/** Changes with the password. A sign-in in progress carries it, and is void once it differs. */
export const stampOf = (pool: PoolStore, { sealed_verifier }: Pick<Account, 'sealed_verifier'>): string =>
  keyedHash(pool, sealed_verifier);

type Salted = Pick<Account, 'sub' | 'salt'>;

function verifierOf({ poolName }: PoolStore, { sub, salt }: Salted, password: string): string {
  return verifierFor({ poolName, sub }, password, salt);
}

function sealedVerifierOf(pool: PoolStore, account: Salted, password: string): string {
  return pool.keyring.seal(purposeFor(account.sub), verifierOf(pool, account, password));
}

export function hasPassword(pool: PoolStore, account: Account | PoolUser, password: string): boolean {
  const verifier =
    'verifier' in account ? account.verifier : pool.keyring.unseal(purposeFor(account.sub), account.sealed_verifier);
  // Hashed, so that the time of the comparison tells nothing.
  return keyedHash(pool, verifierOf(pool, account, password)) === keyedHash(pool, verifier);
}

interface Newcomer extends Pick<PoolUser, 'email' | 'name' | 'confirmed' | 'temporary_until'> {
  password: string;
  email_verified: Flag;
}

/** Makes a user, or starts again with one who never confirmed. Undefined when the address has an account in use. */
export async function enrol(pool: PoolStore, { password, ...newcomer }: Newcomer): Promise<PoolUser | undefined> {
  const account = await accountOf(pool, newcomer.email);
  const fresh = { ...newcomer, sealed_verifier: sealedVerifierOf(pool, account, password) };
  const user = await pool.database
    .insertInto('pool_users')
    .values({ sub: account.sub, salt: account.salt, created_at: Date.now(), ...fresh })
    .onConflict((conflict) => conflict.column('sub').doUpdateSet(fresh).where('pool_users.confirmed', '=', 0))
    .returningAll()
    .executeTakeFirst();
  if (user) await pool.database.deleteFrom('pool_codes').where('sub', '=', user.sub).execute();
  return user;
}

interface PasswordChange {
  temporaryUntil?: number;
  /** The user has just shown that the mailbox is theirs. */
  proved?: boolean;
}

/** Also ends all that belonged to the old password: sessions, codes, and a lock after wrong guesses. */
export function setPassword(
  pool: PoolStore,
  user: PoolUser,
  password: string,
  { temporaryUntil, proved }: PasswordChange = {},
): Promise<PoolUser> {
  const sealed_verifier = sealedVerifierOf(pool, user, password);
  return pool.database.transaction().execute(async (transaction) => {
    for (const table of ['pool_sessions', 'pool_failures', 'pool_callers', 'pool_sign_ups'] as const)
      await transaction.deleteFrom(table).where('sub', '=', user.sub).execute();
    await transaction.updateTable('pool_codes').set({ expires_at: 0 }).where('sub', '=', user.sub).execute();
    // Someone else may have controlled the account until now, and must not keep access or lock its owner out.
    if (proved && !user.email_verified) {
      for (const table of ['pool_links', 'pool_authenticators'] as const)
        await transaction.deleteFrom(table).where('sub', '=', user.sub).execute();
    }
    return transaction
      .updateTable('pool_users')
      .set({
        sealed_verifier,
        confirmed: 1,
        temporary_until: temporaryUntil ?? null,
        ...(proved && { email_verified: 1 }),
      })
      .where('sub', '=', user.sub)
      .returningAll()
      .executeTakeFirstOrThrow();
  });
}
