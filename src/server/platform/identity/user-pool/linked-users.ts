import type { Provider, ProviderRefusal } from '../../../../contracts/access';
import { randomToken } from '../../random-token';
import type { Pool, PoolUser } from './pool';
import type { Profile } from './providers';
import { accountOf, enrol, setPassword } from './users';

/** The user for a provider's account that signs in here for the first time. */
async function admit(pool: Pool, { email, email_verified, name }: Profile): Promise<PoolUser | ProviderRefusal> {
  if (!email || email_verified === false) return 'no_email';
  const { user } = await accountOf(pool, email);
  if (user?.confirmed && email_verified) {
    // Whoever set the password never proved that they own the mailbox, and this caller has.
    return user.email_verified ? user : setPassword(pool, user, randomToken(), { proved: true });
  }
  if (!(await pool.accounts.signUpIsOpen(pool)) && !(await pool.accounts.isInvited(pool.database, email)))
    return 'not_invited';
  const state = { confirmed: 1, email_verified: email_verified ? 1 : 0, temporary_until: null } as const;
  return (await enrol(pool, { email, name, password: randomToken(), ...state })) ?? 'use_password';
}

/** Links a provider's account to the user with its address, but only if the provider has verified that address. */
export async function userFor(pool: Pool, provider: Provider, profile: Profile): Promise<PoolUser | ProviderRefusal> {
  const linked = await pool.database
    .selectFrom('pool_links')
    .innerJoin('pool_users', 'pool_users.sub', 'pool_links.sub')
    .selectAll('pool_users')
    .where('provider', '=', provider)
    .where('subject', '=', profile.sub)
    .executeTakeFirst();
  if (linked) return linked;
  const user = await admit(pool, profile);
  if (typeof user === 'string') return user;
  await pool.database
    .insertInto('pool_links')
    .values({ provider, subject: profile.sub, sub: user.sub })
    .onConflict((conflict) => conflict.doNothing())
    .execute();
  return user;
}
