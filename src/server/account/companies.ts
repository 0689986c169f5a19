import { randomUUID } from 'node:crypto';
import type { Company, Onboarding } from '../../contracts/company';
import type { Database } from '../adapters/database/connect';
import type { Subject } from '../adapters/identity';
import type { Backend } from '../backend';
import { HttpError } from '../http/errors';

export async function readCompany(database: Database, id: string): Promise<Company> {
  const row = await database.selectFrom('companies').selectAll().where('id', '=', id).executeTakeFirstOrThrow();
  const {
    type,
    city,
    country,
    address = '',
    website = '',
    contactEmail = '',
    ecommercePlatform = '',
  } = JSON.parse(row.profile) as Onboarding;
  const usage = { plan: row.plan, storageBytes: row.storage_bytes, modelCount: row.model_count };
  return { id, name: row.name, type, city, country, address, website, contactEmail, ecommercePlatform, ...usage };
}

/** Makes a company with its founder as admin. The first company is the operator's own, so it has no limits. */
export async function foundCompany(
  { database, settings }: Backend,
  founder: Subject,
  answers: Onboarding,
): Promise<string> {
  const id = randomUUID();
  const { sub, email, name } = founder;
  await database.transaction().execute(async (transaction) => {
    const another = await transaction.selectFrom('companies').select('id').limit(1).executeTakeFirst();
    await transaction
      .insertInto('companies')
      .values({
        id,
        name: answers.name || name || email,
        plan: another ? settings.PLINTH_DEFAULT_PLAN : 'ENTERPRISE',
        profile: JSON.stringify({ ...answers, userId: sub, contactEmail: answers.contactEmail || email }),
        storage_bytes: 0,
        model_count: 0,
        created_at: Date.now(),
      })
      .execute();
    const joined = await transaction
      .insertInto('members')
      .values({ sub, email, name, company_id: id, role: 'ADMIN', created_at: Date.now() })
      .onConflict((conflict) => conflict.doNothing())
      .returning('sub')
      .executeTakeFirst();
    if (!joined) throw new HttpError(409, 'You belong to a company already');
  });
  return id;
}
