// An invitation is a secret link. Knowing the invited address is not enough to join a company.
import type { Selectable } from 'kysely';
import { quotaMessages } from '../../../contracts/account/messages';
import type { Collaborator } from '../../../contracts/company';
import type { Database } from '../../platform/database/connect';
import type { Tables } from '../../platform/database/tables';
import { HttpError } from '../../platform/errors/http-error';
import { hashOfToken, randomToken } from '../../platform/random-token';
import { accountMessages } from '../companies/messages';
import { quotaOf } from '../companies/quota';
import { holdsSeat } from './team';

export type Invitee = Omit<Collaborator, 'status'>;
export type Invitation = Selectable<Tables['invitations']>;

const LIFE_MS = 7 * 24 * 3_600_000;

/** Makes or renews an invitation, if a seat is free for it. Gives its token; any earlier one stops working. */
export async function issueInvitation(
  transaction: Database,
  team: Collaborator[],
  { companyId, email, fullName: name, role }: Invitee,
): Promise<string> {
  const others = team.filter((other) => other.email !== email && holdsSeat(other));
  const { users: limit } = await quotaOf(transaction, companyId);
  if (others.length >= limit) throw new HttpError(402, quotaMessages.seatLimit({ limit }));
  const token = randomToken();
  const fresh = { name, role, token_hash: hashOfToken(token), expires_at: Date.now() + LIFE_MS };
  await transaction
    .insertInto('invitations')
    .values({ company_id: companyId, email, created_at: Date.now(), ...fresh })
    .onConflict((conflict) => conflict.columns(['company_id', 'email']).doUpdateSet(fresh))
    .execute();
  return token;
}

/** Frees the seat. The invitation stays in the list, so that it can be sent again. */
export async function expireInvitation(database: Database, token: string): Promise<void> {
  await database
    .updateTable('invitations')
    .set({ expires_at: 0 })
    .where('token_hash', '=', hashOfToken(token))
    .execute();
}

export async function openInvitation(database: Database, token: string): Promise<Invitation> {
  const invitation = await database
    .selectFrom('invitations')
    .selectAll()
    .where('token_hash', '=', hashOfToken(token))
    .where('expires_at', '>', Date.now())
    .executeTakeFirst();
  if (!invitation) throw new HttpError(404, accountMessages.invitationExpired());
  return invitation;
}
