import type { Role } from '../../../contracts/access';
import type { Collaborator } from '../../../contracts/company';
import type { Database } from '../../platform/database/connect';
import { HttpError } from '../../platform/errors/http-error';
import { removeMember } from '../companies/members';
import { accountMessages } from '../companies/messages';
import { lockCompany } from '../companies/quota';

/** Members, then invitees, each oldest first. */
export async function teamOf(database: Database, companyId: string): Promise<Collaborator[]> {
  const rowsOf = (table: 'members' | 'invitations') =>
    database
      .selectFrom(table)
      .select(['name as fullName', 'email', 'role'])
      .where('company_id', '=', companyId)
      .orderBy('created_at')
      .orderBy('email');
  const members = await rowsOf('members').execute();
  const invited = await rowsOf('invitations').select('expires_at').execute();
  return [
    ...members.map((member): Collaborator => ({ ...member, companyId, status: 'ACTIVE' })),
    ...invited.map(({ expires_at, ...invitee }): Collaborator => ({
      ...invitee,
      companyId,
      status: expires_at > Date.now() ? 'INVITED' : 'EXPIRED',
    })),
  ];
}

export const holdsSeat = ({ status }: Collaborator): boolean => status !== 'EXPIRED';

export async function seatsTaken(database: Database, companyId: string): Promise<number> {
  return (await teamOf(database, companyId)).filter(holdsSeat).length;
}

/** Runs a change with the current team, under the company's lock. */
export function changeTeam<T>(
  database: Database,
  companyId: string,
  change: (transaction: Database, team: Collaborator[]) => Promise<T>,
): Promise<T> {
  return database.transaction().execute(async (transaction) => {
    await lockCompany(transaction, companyId);
    return change(transaction, await teamOf(transaction, companyId));
  });
}

/** Gives a member or an invited user another role. With none, it removes them. */
export function assignRole(
  database: Database,
  companyId: string,
  email: string,
  role: Role | undefined,
): Promise<void> {
  return changeTeam(database, companyId, async (transaction, team) => {
    const user = team.find((other) => other.email === email);
    if (!user) throw new HttpError(404, accountMessages.noSuchUser());
    const admins = team.filter((other) => other.role === 'ADMIN' && other.status === 'ACTIVE');
    if (role !== 'ADMIN' && admins.length === 1 && admins[0] === user)
      throw new HttpError(409, accountMessages.lastAdmin());
    const table = user.status === 'ACTIVE' ? 'members' : 'invitations';
    if (role)
      await transaction
        .updateTable(table)
        .set({ role })
        .where('company_id', '=', companyId)
        .where('email', '=', email)
        .execute();
    else if (table === 'members') await removeMember(transaction, companyId, email);
    else await transaction.deleteFrom(table).where('company_id', '=', companyId).where('email', '=', email).execute();
  });
}
