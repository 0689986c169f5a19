import type { Database } from '../../platform/database/connect';
import type { IdentitySettings } from '../../platform/identity/settings';

export const FIRST_COMPANY = 'first-company';

/** Deleted companies count too. Otherwise the next stranger to sign up would get the operator's company. */
export async function anyCompany(database: Database): Promise<boolean> {
  const founded = database.selectFrom('secrets').select('name').where('name', '=', FIRST_COMPANY);
  const existing = database.selectFrom('companies').select('id').limit(1);
  return ((await founded.executeTakeFirst()) ?? (await existing.executeTakeFirst())) !== undefined;
}

/** A closed server still admits its first company, since nobody could send invitations otherwise. */
export async function signUpIsOpen({
  settings,
  database,
}: {
  settings: IdentitySettings;
  database: Database;
}): Promise<boolean> {
  return settings.PLINTH_SIGN_UP === 'open' || !(await anyCompany(database));
}

export async function isInvited(database: Database, email: string): Promise<boolean> {
  const open = database.selectFrom('invitations').select('email').where('expires_at', '>', Date.now());
  return (await open.where('email', '=', email).executeTakeFirst()) !== undefined;
}
