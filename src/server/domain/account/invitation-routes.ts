import { acceptInvitation, claimInvitation, previewJoining, readInvitation } from '../../../contracts/api/team';
import type { Backend } from '../../platform/backend';
import { limit } from '../../platform/database/rate-limit';
import { HttpError } from '../../platform/errors/http-error';
import { temporaryPassword } from '../../platform/random-token';
import type { Api } from '../access/api';
import { readCompany } from '../companies/companies';
import { accountMessages } from '../companies/messages';
import { openInvitation } from './invitations';
import { joinByInvitation, readJoining } from './join';

const CLAIMS_PER_INVITATION = { max: 20, seconds: 3600 };

/** What the holder of an invitation's link can do. */
export function invitationRoutes(api: Api, backend: Backend): void {
  const { database, identity, mailer } = backend;

  api(readInvitation, async ({ body }) => {
    const { company_id, email, role } = await openInvitation(database, body.token);
    return { company: (await readCompany(database, company_id)).name, email, role };
  });

  api(claimInvitation, async ({ body }) => {
    const { email, name, token_hash } = await openInvitation(database, body.token);
    await limit(database, `claim ${token_hash}`, CLAIMS_PER_INVITATION);
    // To Cognito, a member whose password the operator has reset looks like a user who has yet to set one.
    const member = await database.selectFrom('members').select('sub').where('email', '=', email).executeTakeFirst();
    const password = temporaryPassword();
    if (member || !(await identity.admin.createInvited({ email, name, mailed: mailer.kind === 'smtp' }, password)))
      throw new HttpError(409, accountMessages.hasAccount());
    return { email, temporaryPassword: password };
  });

  api(previewJoining, async ({ caller, body }) => ({
    ownCompany: (await readJoining(backend.features, database, caller, body.token)).own,
  }));

  api(acceptInvitation, async ({ caller, body }) => ({
    companyId: await joinByInvitation(backend, caller, body),
  }));
}
