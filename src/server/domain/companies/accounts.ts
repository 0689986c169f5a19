import type { Accounts } from '../../platform/identity/identity';
import { isInvited, signUpIsOpen } from './admission';
import { languageOf } from './language';
import { claimsOf, findMembership } from './members';

export const accounts: Accounts = {
  claimsOf,
  languageOf,
  signUpIsOpen,
  isInvited,
  async membersAt(database, email) {
    const members = database.selectFrom('members').select('sub').where('email', '=', email).orderBy('created_at');
    return (await members.execute()).map(({ sub }) => sub);
  },
  isMember: async (database, sub) => (await findMembership(database, sub)) !== undefined,
};
