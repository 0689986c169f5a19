// A store may show another myshopify.com name than its permanent one, which Shopify's approvals and webhooks carry.
import type { Database } from '../../../server/platform/database/connect';
import { moveShelf } from './shelf';
import { changeStore, type StoreRow } from './stores';

/** Whether another company has connected the store under one of these names. */
export async function isTaken(database: Database, companyId: string, names: string[]): Promise<boolean> {
  const holders = database.selectFrom('shopify_stores').select('shop').where('connected_shop', 'in', names);
  return (await holders.where('company_id', '!=', companyId).executeTakeFirst()) !== undefined;
}

/** It is the same store, so its products and their links stay. */
export async function connectAs(transaction: Database, store: StoreRow, permanent: string): Promise<void> {
  const renamed = permanent !== store.shop;
  if (renamed) await moveShelf(transaction, store, permanent);
  await changeStore(transaction, store.company_id, {
    shop: permanent,
    alias: renamed ? store.shop : store.alias,
    connected_shop: permanent,
  });
}
