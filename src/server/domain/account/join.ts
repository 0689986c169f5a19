import type { OwnCompany, OwnCompanyChoice } from '../../../contracts/api/team';
import type { Backend } from '../../platform/backend';
import { tablesOf } from '../../platform/database/catalogue';
import type { Database } from '../../platform/database/connect';
import { HttpError } from '../../platform/errors/http-error';
import { Features } from '../../platform/features';
import type { Subject } from '../../platform/identity/identity';
import { removeMails } from '../../platform/mail/outbox';
import { log, logFailure } from '../../platform/monitoring/log';
import { memberActor } from '../companies/actors';
import { addMember, findMembership } from '../companies/members';
import { accountMessages } from '../companies/messages';
import { lockCompany, quotaOf } from '../companies/quota';
import { addressesOf } from './company-people';
import { removeFiles, removeRows, settleObligations } from './delete-company';
import { openInvitation, type Invitation } from './invitations';
import { copyFiles, moveRows } from './move-models';
import { ownCompanyOf } from './own-company';
import { teamOf } from './team';

interface Joining {
  invitation: Invitation;
  own?: OwnCompany & { id: string };
}

/** Throws unless the invitation is this user's, and its company has a seat. */
export async function readJoining(
  features: Features,
  database: Database,
  user: Subject,
  token: string,
): Promise<Joining> {
  const invitation = await openInvitation(database, token);
  const { company_id: companyId } = invitation;
  if (invitation.email !== user.email) throw new HttpError(403, accountMessages.otherInvitee());
  if (user.unverified) throw new HttpError(403, accountMessages.unverifiedInvitee());
  const member = await findMembership(database, user.sub);
  if (member?.companyId === companyId) throw new HttpError(409, accountMessages.hasCompany());
  const members = (await teamOf(database, companyId)).filter(({ status }) => status === 'ACTIVE');
  if (members.length >= (await quotaOf(database, companyId)).users)
    throw new HttpError(402, accountMessages.noSeatToJoin());
  return {
    invitation,
    own: member && { ...(await ownCompanyOf(features, database, member, invitation)), id: member.companyId },
  };
}

/** Only an empty company is deleted unasked. */
function requireChoice({ own }: Joining, choice: OwnCompanyChoice | undefined): void {
  if (!own || (choice ? own.choices.includes(choice) : own.empty)) return;
  const obstacle = (choice === 'move' || !own.choices.length) && own.obstacle;
  throw new HttpError(409, obstacle || accountMessages.chooseForCompany({ company: own.name }));
}

export async function joinByInvitation(
  backend: Backend,
  user: Subject,
  { token, ownCompany: choice }: { token: string; ownCompany?: OwnCompanyChoice },
): Promise<string> {
  const { database, settings, features } = backend;
  const planned = await readJoining(features, database, user, token);
  requireChoice(planned, choice);
  const to = planned.invitation.company_id;
  const from = planned.own?.id;
  const closing = choice === 'leave' ? undefined : from;
  const stamp = closing && choice === 'move' ? await copyFiles(backend, { from: closing, to }) : undefined;
  const tables = closing ? await tablesOf(database) : [];
  const addresses = closing ? await addressesOf(backend, closing) : [];
  if (closing) await settleObligations(backend, closing);

  await database.transaction().execute(async (transaction) => {
    // In one order, so that two people who swap companies do not wait for each other.
    for (const id of from ? [from, to].toSorted() : [to]) await lockCompany(transaction, id);
    // Read again under the locks: the invitation or either company may have changed meanwhile.
    const joining = await readJoining(features, transaction, user, token);
    if (joining.own?.id !== from) throw new HttpError(409, accountMessages.hasCompany());
    requireChoice(joining, choice);
    const { name, role, token_hash } = joining.invitation;
    // First, or the user's sign-in would be deleted with their company.
    await transaction.deleteFrom('members').where('sub', '=', user.sub).execute();
    await addMember(transaction, { ...user, name: user.name || name, companyId: to, role });
    await transaction.deleteFrom('invitations').where('token_hash', '=', token_hash).execute();
    if (closing && stamp) await moveRows(features, transaction, { from: closing, to }, stamp, memberActor(user));
    if (closing) await removeRows(transaction, tables, closing);
  });

  if (closing) {
    const about = { companyId: closing };
    log.info(about, 'A company was deleted, since its only member joined another');
    const strangers = addresses.filter((address) => address !== user.email);
    await removeMails(settings, strangers).catch(logFailure('Mails of a deleted company remain', about));
    removeFiles(backend, closing).catch(logFailure('Files of a deleted company remain for the sweep', about));
  }
  return to;
}
