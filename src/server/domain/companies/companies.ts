import { randomUUID } from 'node:crypto';
import { companySchema, splitName, type Company, type Onboarding } from '../../../contracts/company';
import type { Backend } from '../../platform/backend';
import type { Database } from '../../platform/database/connect';
import { fromJson, toJson } from '../../platform/database/json';
import { HttpError } from '../../platform/errors/http-error';
import type { Subject } from '../../platform/identity/identity';
import { anyCompany, FIRST_COMPANY } from './admission';
import { addMember } from './members';
import { accountMessages } from './messages';
import { lockCompany } from './quota';
import type { Profile } from './tables';

const BLANK = {
  address: '',
  website: '',
  contactFirstName: '',
  contactLastName: '',
  contactEmail: '',
  phone: '',
  ecommercePlatform: '',
};

const rowOf = (database: Database, id: string) =>
  database.selectFrom('companies').selectAll().where('id', '=', id).executeTakeFirstOrThrow();

export async function readCompany(database: Database, id: string): Promise<Company> {
  const row = await rowOf(database, id);
  return companySchema.parse({
    ...BLANK,
    ...fromJson(row, 'profile'),
    id,
    name: row.name,
    customDomain: row.subdomain ?? '',
    plan: row.plan,
    stripeCustomerId: row.stripe_customer_id ?? undefined,
    storageBytes: row.storage_bytes,
    modelCount: row.model_count,
  });
}

/** Changes what is given and keeps the rest, also when two changes race. */
export async function editCompany(transaction: Database, id: string, change: Partial<Profile>): Promise<void> {
  await lockCompany(transaction, id);
  const profile = toJson({ ...fromJson(await rowOf(transaction, id), 'profile'), ...change });
  await transaction.updateTable('companies').set({ name: change.name, profile }).where('id', '=', id).execute();
}

/** If several founders race on a new server, only one of them writes the marker. */
async function isFirst(transaction: Database, id: string): Promise<boolean> {
  if (await anyCompany(transaction)) return false;
  const marker = transaction.insertInto('secrets').values({ name: FIRST_COMPANY, value: id });
  return (
    (await marker
      .onConflict((conflict) => conflict.doNothing())
      .returning('name')
      .executeTakeFirst()) !== undefined
  );
}

/**
 * Creates a company with its founder as admin. Without payments, the first company is the operator's and has no limits.
 */
export async function foundCompany(
  { database, settings, features }: Backend,
  founder: Subject,
  answers: Onboarding,
): Promise<string> {
  const id = randomUUID();
  const { sub, email, name } = founder;
  const [contactFirstName, contactLastName] = splitName(name);
  const profile: Profile = {
    ...answers,
    userId: sub,
    contactFirstName,
    contactLastName,
    contactEmail: answers.contactEmail || email,
  };
  const hooks = features.all('companyHooks');
  const plansAreSold = hooks.some((hook) => hook.sellsPlans?.(settings));
  await database.transaction().execute(async (transaction) => {
    const first = await isFirst(transaction, id);
    await transaction
      .insertInto('companies')
      .values({
        id,
        name: answers.name || name || email,
        plan: first && !plansAreSold ? 'ENTERPRISE' : settings.PLINTH_DEFAULT_PLAN,
        profile: toJson(profile),
        storage_bytes: 0,
        model_count: 0,
        created_at: Date.now(),
      })
      .execute();
    await addMember(transaction, { ...founder, companyId: id, role: 'ADMIN' });
    if (!first && settings.PLINTH_SIGN_UP === 'invited') throw new HttpError(403, accountMessages.invitedOnly());
    for (const hook of hooks) await hook.founded?.(transaction, id, settings);
  });
  return id;
}
