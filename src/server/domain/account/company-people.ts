// The people whose data is deleted with a company.
import type { Backend } from '../../platform/backend';
import type { Database } from '../../platform/database/connect';
import { companyDataOf } from '../companies/hooks';

/** Its members, and those whose account exists only because they opened its invitation. */
export function usersOf(database: Database, companyId: string) {
  const invitedBy = (which: '=' | '<>') =>
    database.selectFrom('invitations').select('email').where('company_id', which, companyId);
  const invited = database
    .selectFrom('pool_users')
    .select(['sub', 'email'])
    .where('confirmed', '=', 0)
    .where('temporary_until', 'is not', null)
    .where('email', 'in', invitedBy('='))
    .where('email', 'not in', invitedBy('<>'));
  return database
    .selectFrom('members')
    .select(['sub', 'email'])
    .where('company_id', '=', companyId)
    .union(invited)
    .execute();
}

/** The addresses of its users, its invitees and those whom plugins have mailed for it, except those that belong to a user outside it. */
export async function addressesOf(
  { database, features }: Pick<Backend, 'database' | 'features'>,
  companyId: string,
): Promise<string[]> {
  const invitations = await database
    .selectFrom('invitations')
    .select('email')
    .where('company_id', '=', companyId)
    .execute();
  const mailed = invitations.map(({ email }) => email);
  for (const data of companyDataOf(features)) mailed.push(...((await data.addresses?.(database, companyId)) ?? []));
  const addresses = (await usersOf(database, companyId)).map(({ email }) => email);
  for (const email of mailed) {
    const user = database.selectFrom('pool_users').select('sub').where('email', '=', email.toLowerCase());
    if (!(await user.executeTakeFirst())) addresses.push(email);
  }
  return addresses;
}
