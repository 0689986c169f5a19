import type { CognitoIdentityProvider, UserType } from '@aws-sdk/client-cognito-identity-provider';
import type { CognitoPool } from '../settings';

/** The admin API of a pool, with credentials from the AWS SDK's usual sources. */
export class Directory {
  private client?: Promise<CognitoIdentityProvider>;

  constructor(readonly pool: CognitoPool) {}

  /** The SDK is slow to load, and most requests never need it. */
  connect(): Promise<CognitoIdentityProvider> {
    const { region, endpoint } = this.pool;
    return (this.client ??= import('@aws-sdk/client-cognito-identity-provider').then(
      (sdk) => new sdk.CognitoIdentityProvider({ region, endpoint }),
    ));
  }

  /** Cognito keeps a user for the password and one for each provider. These are the ones that have proved the address. */
  async ownersOf(email: string): Promise<UserType[]> {
    const cognito = await this.connect();
    const Filter = `email = "${email.replace(/["\\]/g, '\\$&')}"`;
    const users: UserType[] = [];
    let PaginationToken: string | undefined;
    do {
      const page = await cognito.listUsers({ UserPoolId: this.pool.userPoolId, Filter, PaginationToken });
      users.push(...(page.Users ?? []));
      ({ PaginationToken } = page);
    } while (PaginationToken);
    return users.filter((user) => attributeOf(user, 'email_verified') === 'true');
  }

  async hasSecondFactor({ Username }: UserType): Promise<boolean> {
    const user = await (await this.connect()).adminGetUser({ UserPoolId: this.pool.userPoolId, Username });
    return Boolean(user.UserMFASettingList?.length);
  }

  async signOutAddress(email: string): Promise<void> {
    const cognito = await this.connect();
    for (const { Username } of await this.ownersOf(email))
      await cognito.adminUserGlobalSignOut({ UserPoolId: this.pool.userPoolId, Username });
  }
}

export const attributeOf = ({ Attributes }: UserType, name: string): string | undefined =>
  Attributes?.find(({ Name }) => Name === name)?.Value;
