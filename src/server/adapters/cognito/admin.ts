import type { CognitoIdentityProvider } from '@aws-sdk/client-cognito-identity-provider';
import type { UserAdmin } from '../identity';
import type { CognitoPool } from '../identity-settings';
import { logFailure } from '../../monitoring/log';

/** For a `catch`: gives undefined for one of Cognito's errors, and passes on any other. */
const unless = (name: string) => (error: Error) => (error.name === name ? undefined : Promise.reject(error));

/** Credentials come from the AWS SDK's usual sources. */
export function cognitoAdmin({ userPoolId: UserPoolId, region, endpoint }: CognitoPool): UserAdmin {
  let client: Promise<CognitoIdentityProvider> | undefined;
  // The SDK is slow to load, and most requests never need it.
  const connect = (): Promise<CognitoIdentityProvider> =>
    (client ??= import('@aws-sdk/client-cognito-identity-provider').then(
      (sdk) => new sdk.CognitoIdentityProvider({ region, endpoint }),
    ));

  return {
    async createInvited({ email, name, mailed }, Password) {
      const cognito = await connect();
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
      if (created) return true;
      if ((await cognito.adminGetUser(user)).UserStatus !== 'FORCE_CHANGE_PASSWORD') return false;
      await cognito.adminSetUserPassword({ ...user, Password, Permanent: false });
      return true;
    },

    async resetPassword(email, Password) {
      const cognito = await connect();
      const user = { UserPoolId, Username: email };
      const set = cognito.adminSetUserPassword({ ...user, Password, Permanent: false });
      if (!(await set.catch(unless('UserNotFoundException')))) return false;
      await cognito.adminUserGlobalSignOut(user).catch(logFailure("The user's sessions were not ended"));
      return true;
    },

    async removeSecondFactor(Username) {
      const off = { UserPoolId, Username, SoftwareTokenMfaSettings: { Enabled: false, PreferredMfa: false } };
      const set = (await connect()).adminSetUserMFAPreference(off);
      return (await set.catch(unless('UserNotFoundException'))) !== undefined;
    },
  };
}
