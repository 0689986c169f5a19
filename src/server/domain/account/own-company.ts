// A user belongs to one company, so accepting an invitation has to settle what becomes of the one that they have.
import type { OwnCompany } from '../../../contracts/api/team';
import type { Database } from '../../platform/database/connect';
import { Features } from '../../platform/features';
import { readCompany } from '../companies/companies';
import type { Member } from '../companies/members';
import { accountMessages } from '../companies/messages';
import { countStoredModels } from '../models/queries';
import type { Invitation } from './invitations';
import { whyNotMove } from './move-models';
import { holdsSeat, teamOf } from './team';

export async function ownCompanyOf(
  features: Features,
  database: Database,
  member: Member,
  invitation: Invitation,
): Promise<OwnCompany> {
  const { name, modelCount: models, storageBytes, stripeCustomerId } = await readCompany(database, member.companyId);
  const all = await countStoredModels(database, member.companyId);
  const facts = { name, models, inBin: all - models, paying: Boolean(stripeCustomerId), empty: false };

  const team = await teamOf(database, member.companyId);
  const others = team.filter(({ email }) => email !== member.email);
  const colleagues = others.filter(({ status }) => status === 'ACTIVE');
  if (colleagues.some(({ role }) => role === 'ADMIN')) return { ...facts, choices: ['leave'] };
  if (colleagues.length) return { ...facts, choices: [], obstacle: accountMessages.onlyAdminOf({ company: name }) };

  // A plugin's files count as storage.
  const hasWork = all > 0 || storageBytes > 0;
  if (!hasWork) return { ...facts, choices: ['delete'], empty: !facts.paying && !others.some(holdsSeat) };
  const obstacle =
    invitation.role === 'READ ONLY'
      ? accountMessages.readerBringsNothing()
      : await whyNotMove(features, database, { from: member.companyId, to: invitation.company_id });
  return { ...facts, choices: obstacle ? ['delete'] : ['move', 'delete'], obstacle };
}
