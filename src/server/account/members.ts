import { LEVELS, type Claims, type Role } from '../../contracts/access';
import type { Onboarding } from '../../contracts/company';
import type { Database } from '../adapters/database/connect';
import type { Subject } from '../adapters/identity';
import { HttpError } from '../http/errors';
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

export async function claimsOf(database: Database, { sub, email, name }: Subject): Promise<Claims> {
  const row = await database
    .selectFrom('members')
    .innerJoin('companies', 'companies.id', 'members.company_id')
    .select(['role', 'members.name', 'company_id', 'plan', 'profile', 'stripe_customer_id'])
    .where('sub', '=', sub)
    .executeTakeFirst();
  const person = { sub, email, username: sub, displayName: name || row?.name || email, photoURL: '' };
  if (!row) return { ...person, role: [] };
  const { ecommercePlatform } = JSON.parse(row.profile) as Onboarding;
  return {
    ...person,
    role: [LEVELS[row.role]],
    companyId: row.company_id,
    plan: row.plan,
    stripeCustomerId: row.stripe_customer_id ?? undefined,
    ecommercePlatform: ecommercePlatform || 'js',
  };
}

export async function addMember(transaction: Database, { sub, email, name, companyId, role }: Member): Promise<void> {
  const joined = await transaction
    .insertInto('members')
    .values({ sub, email, name, company_id: companyId, role, created_at: Date.now() })
    .onConflict((conflict) => conflict.doNothing())
    .returning('sub')
    .executeTakeFirst();
  if (!joined) throw new HttpError(409, accountMessages.hasCompany());
}
