import type { UserType } from '@aws-sdk/client-cognito-identity-provider';
import type { Database } from '../../database/connect';
import { logFailure } from '../../monitoring/log';
import type { UserAdmin } from '../identity';
import { attributeOf, type Directory } from './directory';

/** For a `catch`: gives undefined for one of Cognito's errors, and passes on any other. */
const unless = (name: string) => (error: Error) => (error.name === name ? undefined : Promise.reject(error));

export function cognitoAdmin(directory: Directory, database: Database): UserAdmin {
  const { userPoolId: UserPoolId, federated } = directory.pool;

  async function noteInvitee(user: UserType, email: string): Promise<true> {
    await database
      .insertInto('cognito_invitees')
      .values({ sub: attributeOf(user, 'sub')!, email })
      .onConflict((conflict) => conflict.column('sub').doUpdateSet({ email }))
      .execute();
    return true;
  }

  return {
    async createInvited({ email, name, mailed }, Password) {
      const cognito = await directory.connect();
      const user = { UserPoolId, Username: email };
      const attributes = Object.entries({ email, name, ...(mailed && { email_verified: 'true' }) });
      const created = await cognito
        .adminCreateUser({
          ...user,
          TemporaryPassword: Password,
          MessageAction: 'SUPPRESS',
          UserAttributes: attributes.map(([Name, Value]) => ({ Name, Value })),
        })
        .catch(unless('UsernameExistsException'));
      if (created) return noteInvitee(created.User!, email);
      const { UserStatus, UserAttributes } = await cognito.adminGetUser(user);
      if (UserStatus !== 'FORCE_CHANGE_PASSWORD') return false;
      await cognito.adminSetUserPassword({ ...user, Password, Permanent: false });
      return noteInvitee({ Attributes: UserAttributes }, email);
    },

    async resetPassword(email, Password) {
      const cognito = await directory.connect();
      const user = { UserPoolId, Username: email };
      const set = cognito.adminSetUserPassword({ ...user, Password, Permanent: false });
      if (!(await set.catch(unless('UserNotFoundException')))) return false;
      await cognito
        .adminUserGlobalSignOut(user)
        .then(() => (federated ? directory.signOutAddress(email) : undefined))
        .catch(logFailure("The user's sessions were not ended"));
      return true;
    },

    async removeSecondFactor(Username) {
      const off = { UserPoolId, Username, SoftwareTokenMfaSettings: { Enabled: false, PreferredMfa: false } };
      const set = (await directory.connect()).adminSetUserMFAPreference(off);
      return (await set.catch(unless('UserNotFoundException'))) !== undefined;
    },
  };
}
