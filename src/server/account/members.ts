import { LEVELS, type Claims, type Role } from '../../contracts/access';
import type { Onboarding } from '../../contracts/company';
import type { Database } from '../adapters/database/connect';
import type { Subject } from '../adapters/identity';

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

export async function claimsOf(database: Database, sub: string): Promise<Partial<Claims>> {
  const row = await database
    .selectFrom('members')
    .innerJoin('companies', 'companies.id', 'members.company_id')
    .select(['role', 'company_id', 'plan', 'profile'])
    .where('sub', '=', sub)
    .executeTakeFirst();
  if (!row) return { role: [] };
  const { ecommercePlatform } = JSON.parse(row.profile) as Onboarding;
  return {
    role: [LEVELS[row.role]],
    companyId: row.company_id,
    plan: row.plan,
    ecommercePlatform: ecommercePlatform || 'js',
  };
}
