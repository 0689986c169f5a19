import type { ExpressionBuilder } from 'kysely';
import { LEVELS, type Claims, type Role } from '../../../contracts/access';
import type { Database } from '../../platform/database/connect';
import { fromJson } from '../../platform/database/json';
import type { Tables } from '../../platform/database/tables';
import { HttpError } from '../../platform/errors/http-error';
import type { Subject } from '../../platform/identity/identity';
import { accountMessages } from './messages';

export interface Member extends Subject {
  companyId: string;
  role: Role;
}

export function findMembership(database: Database, sub: string): Promise<Member | undefined> {
  return database
    .selectFrom('members')
    .select(['sub', 'email', 'name', 'role', 'company_id as companyId'])
    .where('sub', '=', sub)
    .executeTakeFirst();
}

/** By address too, since with Cognito a member may have come through another user of the pool. */
const removalsOf =
  ({ sub, email, unverified }: Subject) =>
  (eb: ExpressionBuilder<Tables, 'removals'>) =>
    unverified ? eb('sub', '=', sub) : eb('sub', '=', sub).or('email', '=', email);

async function removedFrom(database: Database, user: Subject): Promise<string | undefined> {
  const company = await database
    .selectFrom('companies')
    .select('name')
    .where('id', 'in', database.selectFrom('removals').select('company_id').where(removalsOf(user)))
    .executeTakeFirst();
  return company?.name;
}

export async function claimsOf(database: Database, user: Subject): Promise<Claims> {
  const { sub, email, name } = user;
  const row = await database
    .selectFrom('members')
    .innerJoin('companies', 'companies.id', 'members.company_id')
    .select(['role', 'members.name', 'company_id', 'plan', 'profile', 'stripe_customer_id'])
    .where('sub', '=', sub)
    .executeTakeFirst();
  const person = { sub, email, username: sub, displayName: name || row?.name || email, photoURL: '' };
  if (!row) return { ...person, role: [], removedFrom: await removedFrom(database, user) };
  const { ecommercePlatform } = fromJson(row, 'profile');
  return {
    ...person,
    role: [LEVELS[row.role]],
    companyId: row.company_id,
    plan: row.plan,
    stripeCustomerId: row.stripe_customer_id ?? undefined,
    ecommercePlatform: ecommercePlatform || 'js',
  };
}

export async function addMember(transaction: Database, member: Member): Promise<void> {
  const { sub, email, name, companyId, role } = member;
  const joined = await transaction
    .insertInto('members')
    .values({ sub, email, name, company_id: companyId, role, created_at: Date.now() })
    .onConflict((conflict) => conflict.doNothing())
    .returning('sub')
    .executeTakeFirst();
  if (!joined) throw new HttpError(409, accountMessages.hasCompany());
  await transaction.deleteFrom('removals').where(removalsOf(member)).execute();
}

/** Notes the removal, so that the user can be told at their next visit. */
export async function removeMember(transaction: Database, companyId: string, email: string): Promise<void> {
  const removed = await transaction
    .deleteFrom('members')
    .where('company_id', '=', companyId)
    .where('email', '=', email)
    .returning(['sub', 'company_id', 'email'])
    .execute();
  await transaction.insertInto('removals').values(removed).execute();
}
