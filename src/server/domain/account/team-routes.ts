import { deleteUser, inviteUser, listUsers, resendInvitation, setUserRole } from '../../../contracts/api/team';
import type { Collaborator } from '../../../contracts/company';
import type { Language } from '../../../contracts/language';
import type { Backend } from '../../platform/backend';
import { limit } from '../../platform/database/rate-limit';
import { HttpError } from '../../platform/errors/http-error';
import { log } from '../../platform/monitoring/log';
import type { Api } from '../access/api';
import { readCompany } from '../companies/companies';
import type { Member } from '../companies/members';
import { accountMessages } from '../companies/messages';
import { expireInvitation, issueInvitation, type Invitee } from './invitations';
import { invitationMail } from './mails';
import { assignRole, changeTeam, teamOf } from './team';

const MAILS_PER_INVITEE = { max: 10, seconds: 3600 };

export function teamRoutes(api: Api, { database, mailer, address, settings }: Backend): void {
  /** `choose` receives the address's entry in the team, if it has one, and returns whom to invite. */
  async function invite(
    { caller: inviter, language }: { caller: Member; language: Language },
    email: string,
    choose: (listed: Collaborator | undefined) => Invitee,
  ): Promise<Collaborator & { link?: string }> {
    const { companyId } = inviter;
    await limit(database, `invite ${companyId} ${email}`, MAILS_PER_INVITEE);
    await limit(database, `invite ${companyId}`, { max: settings.PLINTH_MAILS_PER_HOUR, seconds: 3600 });
    const { invitee, token } = await changeTeam(database, companyId, async (transaction, team) => {
      const listed = team.find((user) => user.email === email);
      if (listed?.status === 'ACTIVE') throw new HttpError(409, accountMessages.alreadyMember(), 'email');
      const chosen = choose(listed);
      return { invitee: chosen, token: await issueInvitation(transaction, team, chosen) };
    });
    const link = `${address.public}/setPassword?invitation=${token}`;
    const { name: company } = await readCompany(database, companyId);
    try {
      await mailer.send(invitationMail({ invitee, inviter, company, link }, language));
    } catch (error) {
      log.error({ err: error, companyId }, 'An invitation was not sent');
      await expireInvitation(database, token);
      throw new HttpError(502, accountMessages.invitationNotSent());
    }
    return { ...invitee, status: 'INVITED', link: mailer.kind === 'outbox' ? link : undefined };
  }

  api(listUsers, async ({ caller }) => ({ items: await teamOf(database, caller.companyId) }));

  api(inviteUser, (call) =>
    invite(call, call.body.email, (listed) => {
      if (listed?.status === 'INVITED') throw new HttpError(409, accountMessages.alreadyInvited(), 'email');
      return call.body;
    }),
  );

  api(resendInvitation, (call) =>
    invite(call, call.params.email, (listed) => {
      if (!listed) throw new HttpError(404, accountMessages.noSuchUser());
      return listed;
    }),
  );

  api(setUserRole, async ({ params: { companyId, email }, body }) => {
    await assignRole(database, companyId, email, body.role);
    return {};
  });

  api(deleteUser, async ({ params: { companyId, email } }) => {
    await assignRole(database, companyId, email, undefined);
    return {};
  });
}
