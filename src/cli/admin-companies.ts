// Finding companies for the operator, and describing them.
import type { Selectable } from 'kysely';
import { normaliseEmail } from '../contracts/email';
import { UNLIMITED, type Quota } from '../contracts/plans';
import { fold } from '../contracts/text';
import { quotaOf } from '../server/domain/companies/quota';
import type { Database } from '../server/platform/database/connect';
import type { CompaniesTable } from '../server/domain/companies/tables';
import type { Row } from './table';

export const allCompanies = (database: Database): Promise<Selectable<CompaniesTable>[]> =>
  database.selectFrom('companies').selectAll().orderBy('created_at').execute();

/** By its id, a member's address or its name. Anyone can choose any name, so a name comes last. */
export async function findCompany(database: Database, wanted: string): Promise<Selectable<CompaniesTable>> {
  const companies = await allCompanies(database);
  const key = normaliseEmail(wanted).toLowerCase();
  const member = await database.selectFrom('members').select('company_id').where('email', '=', key).executeTakeFirst();
  const exact = companies.find(({ id }) => id === (member?.company_id ?? key));
  const [found, ...others] = exact ? [exact] : companies.filter(({ name }) => fold(name) === fold(wanted));
  if (!found) throw new Error(`No company has the id, name or member "${wanted}". See plinth admin companies.`);
  if (others.length) throw new Error(`${others.length + 1} companies are called "${wanted}". Give the id of one.`);
  return found;
}

const megabytes = (bytes: number): string => `${Number((bytes / 1e6).toFixed(1))} MB`;

export async function describeCompany(database: Database, id: string): Promise<Row> {
  const row = await database.selectFrom('companies').selectAll().where('id', '=', id).executeTakeFirstOrThrow();
  const members = await database
    .selectFrom('members')
    .select(['email', 'role'])
    .where('company_id', '=', id)
    .orderBy('created_at')
    .execute();
  const quota = await quotaOf(database, id);
  const usage = (used: number, limit: keyof Quota, show: (count: number) => string = String): string =>
    `${show(used)} of ${quota[limit] === UNLIMITED[limit] ? 'unlimited' : show(quota[limit])}`;
  return {
    id,
    name: row.name,
    admin: members.find(({ role }) => role === 'ADMIN')?.email ?? '',
    plan: row.plan,
    users: usage(members.length, 'users'),
    models: usage(row.model_count, 'models'),
    storage: usage(row.storage_bytes, 'storageBytes', megabytes),
  };
}
