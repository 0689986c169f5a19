import { sql } from 'kysely';
import { tablesOf, type Table } from '../../platform/database/catalogue';
import type { Database } from '../../platform/database/connect';
import { HttpError } from '../../platform/errors/http-error';
import { removeMails } from '../../platform/mail/outbox';
import { log, logFailure } from '../../platform/monitoring/log';
import { noteUnerased } from '../../platform/storage/erase';
import type { Stores } from '../companies/hooks';
import { accountMessages } from '../companies/messages';
import { lockCompany } from '../companies/quota';
import { purgeCdn } from '../serving/purge';
import { addressesOf, usersOf } from './company-people';

/** Longer than any upload grant, job or task that began before the deletion can last. */
const WATCH_MS = 48 * 3_600_000;
const PURGE_MS = 30_000;

/** Call it before the deletion. `waived` names the obligations that the operator has ended themselves. */
export async function settleObligations(stores: Stores, companyId: string, waived: string[] = []): Promise<void> {
  const { database, features } = stores;
  for (const { plugin = '', company: { obligation } = {} } of features.stored) {
    if (!obligation || waived.includes(obligation.waiver)) continue;
    if (features.isOn(plugin)) await obligation.settle(stores, companyId);
    else if (await obligation.exists(database, companyId))
      throw new HttpError(409, accountMessages.obligationOff({ plugin }));
  }
}

async function removeUsers(transaction: Database, tables: Table[], companyId: string): Promise<void> {
  const personal = tables.filter(({ columns }) => columns.includes('sub') && !columns.includes('company_id'));
  for (const { sub } of await usersOf(transaction, companyId)) {
    for (const { name } of personal.toReversed())
      await sql`delete from ${sql.table(name)} where sub = ${sub}`.execute(transaction);
  }
}

/** Deletes its rows, and its members' preferences and sign-ins. */
export async function removeRows(transaction: Database, tables: Table[], companyId: string): Promise<void> {
  await lockCompany(transaction, companyId);
  await removeUsers(transaction, tables, companyId);
  for (const { name } of tables.filter(({ columns }) => columns.includes('company_id')).toReversed())
    await sql`delete from ${sql.table(name)} where company_id = ${companyId}`.execute(transaction);
  await transaction.deleteFrom('companies').where('id', '=', companyId).execute();
  await transaction
    .insertInto('deleted_companies')
    .values({ id: companyId, deleted_at: Date.now() })
    .onConflict((conflict) => conflict.doNothing())
    .execute();
  await noteUnerased(transaction);
}

/** Deletes its mails from the outbox, and then its rows in one transaction. */
export async function removeRecords({ database, settings, features }: Stores, companyId: string): Promise<void> {
  // First, because the addresses are deleted with the rows.
  await removeMails(settings, await addressesOf({ database, features }, companyId));
  const tables = await tablesOf(database);
  await database.transaction().execute((transaction) => removeRows(transaction, tables, companyId));
  log.info({ companyId }, 'A company was deleted');
}

/** Deletes them from the store, and purges the CDN if a hook is set. */
export async function removeFiles({ files, settings }: Stores, companyId: string): Promise<void> {
  const purged = purgeCdn(
    settings,
    settings.PLINTH_PUBLIC_URL ?? '',
    { companyId },
    AbortSignal.timeout(PURGE_MS),
  ).catch(logFailure('The CDN was not purged of a deleted company', { companyId }));
  for (const area of await files.folders('')) await files.remove(`${area}/${companyId}`);
  await purged;
}

/** Finishes a deletion that was cut off, and removes what arrived after it. */
export async function sweepDeletedCompanies(stores: Stores): Promise<void> {
  const { database } = stores;
  for (const { id, deleted_at } of await database.selectFrom('deleted_companies').selectAll().execute()) {
    await removeFiles(stores, id);
    if (deleted_at < Date.now() - WATCH_MS)
      await database.deleteFrom('deleted_companies').where('id', '=', id).execute();
  }
}
