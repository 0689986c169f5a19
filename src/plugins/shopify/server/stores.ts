import type { Selectable, Updateable } from 'kysely';
import type { Message } from '../../../contracts/message';
import { lockCompany } from '../../../server/domain/companies/quota';
import type { Database } from '../../../server/platform/database/connect';
import { fromJson } from '../../../server/platform/database/json';
import type { Tables } from '../../../server/platform/database/tables';
import { HttpError } from '../../../server/platform/errors/http-error';
import { DEFAULT_STORE_SETTINGS, type Store, type StoreSettings } from '../contract/shopify';
import { shopifyMessages } from './messages';

export type StoreRow = Selectable<Tables['shopify_stores']>;

export interface Connection extends Pick<NonNullable<Store['connection']>, 'state' | 'method' | 'name'> {
  clientId: string;
  /** The store's own domain, which may serve its images. */
  domain: string;
  since: number;
}

export const settingsOf = (store?: StoreRow): StoreSettings => ({
  ...DEFAULT_STORE_SETTINGS,
  ...fromJson(store, 'settings'),
});

export const connectionOf = (store?: StoreRow): Connection | undefined => fromJson(store, 'connection');

export const isNamed = (store: StoreRow, shop: string): boolean => shop === store.shop || shop === store.alias;

/** Whether it syncs automatically. A user must always start the first sync. */
export const isAutomatic = (store: StoreRow): boolean =>
  Boolean(store.connected_shop && store.synced_at && settingsOf(store).automatic);

export function findStore(database: Database, companyId: string): Promise<StoreRow | undefined> {
  return database.selectFrom('shopify_stores').selectAll().where('company_id', '=', companyId).executeTakeFirst();
}

export const disconnectedMessage = (state?: Connection['state']): Message =>
  state === 'expired' ? shopifyMessages.connectionExpired() : shopifyMessages.notConnected();

export function requireConnected(store: StoreRow | undefined): StoreRow {
  if (store?.connected_shop) return store;
  throw new HttpError(409, disconnectedMessage(connectionOf(store)?.state));
}

export async function changeStore(
  database: Database,
  companyId: string,
  change: Updateable<Tables['shopify_stores']>,
): Promise<void> {
  await database.updateTable('shopify_stores').set(change).where('company_id', '=', companyId).execute();
}

/** Every change to a store or its products goes through here, under a lock shared by users, syncs and webhooks. */
export function withStore<T>(
  database: Database,
  companyId: string,
  work: (transaction: Database, store: StoreRow) => Promise<T>,
): Promise<T> {
  return database.transaction().execute(async (transaction) => {
    await lockCompany(transaction, companyId);
    const store =
      (await findStore(transaction, companyId)) ??
      (await transaction
        .insertInto('shopify_stores')
        .values({ company_id: companyId })
        .returningAll()
        .executeTakeFirstOrThrow());
    return work(transaction, store);
  });
}
