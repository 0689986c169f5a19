import { normaliseEmail } from '../../../contracts/email';
import type { Database } from '../database/connect';
import { temporaryPassword } from '../random-token';
import type { Settings } from '../settings/settings';
import { cognitoAdmin } from './cognito/admin';
import { Directory } from './cognito/directory';
import type { UserAdmin } from './identity';
import { cognitoPoolOf } from './settings';
import { poolAdmin } from './user-pool/admin';
import { openStore } from './user-pool/pool';

async function changeUser(
  database: Database,
  settings: Settings,
  email: string,
  change: (admin: UserAdmin, address: string) => Promise<boolean>,
): Promise<void> {
  const cognito = cognitoPoolOf(settings);
  const admin = cognito
    ? cognitoAdmin(new Directory(cognito), database)
    : poolAdmin(await openStore(database, settings));
  if (!(await change(admin, normaliseEmail(email).toLowerCase()))) throw new Error(`No user has the address ${email}`);
}

/** The operator's reset. It ends the user's sessions, and gives a password that their next sign-in must replace. */
export async function resetPassword(database: Database, settings: Settings, email: string): Promise<string> {
  const password = temporaryPassword();
  await changeUser(database, settings, email, (admin, address) => admin.resetPassword(address, password));
  return password;
}

export function resetTwoStep(database: Database, settings: Settings, email: string): Promise<void> {
  return changeUser(database, settings, email, (admin, address) => admin.removeSecondFactor(address));
}
