import type { UserAdmin } from '../identity';
import { removeAuthenticator } from './authenticator';
import type { PoolStore } from './pool';
import { accountOf, enrol, setPassword } from './users';

const TEMPORARY_MS = 7 * 24 * 3_600_000;

export function poolAdmin(pool: PoolStore): UserAdmin {
  return {
    async createInvited({ email, name, mailed }, password) {
      const state = {
        confirmed: 0,
        email_verified: mailed ? 1 : 0,
        temporary_until: Date.now() + TEMPORARY_MS,
      } as const;
      return (await enrol(pool, { email, name, password, ...state })) !== undefined;
    },

    async resetPassword(email, password) {
      const { user } = await accountOf(pool, email);
      if (user) await setPassword(pool, user, password, { temporaryUntil: Date.now() + TEMPORARY_MS });
      return user !== undefined;
    },

    async removeSecondFactor(email) {
      const { user } = await accountOf(pool, email);
      if (user) await removeAuthenticator(pool, user.sub);
      return user !== undefined;
    },
  };
}
