import type { Message } from '../../../contracts/message';
import type { Database } from '../../../server/platform/database/connect';
import { toJson } from '../../../server/platform/database/json';
import { failureOf } from './failure';
import { notifyDisconnected } from './notifications';
import { changeStore, connectionOf, disconnectedMessage, type StoreRow } from './stores';

/** Returns whether there were any. */
export async function stopQueued(transaction: Database, companyId: string): Promise<boolean> {
  const { numUpdatedRows } = await transaction
    .updateTable('shopify_products')
    .set({ state: 'stopped' })
    .where('company_id', '=', companyId)
    .where('state', '=', 'queued')
    .executeTakeFirst();
  return numUpdatedRows > 0;
}

/** Cancels whatever has not started. Models that are paid for are finished. */
export async function haltSync(transaction: Database, store: StoreRow, cause: Message): Promise<void> {
  if ((await stopQueued(transaction, store.company_id)) || store.reading)
    await changeStore(transaction, store.company_id, { reading: null, failure: failureOf('stopped', cause) });
}

/** Drops the tokens. `state` is given when Shopify ended the connection, so that the page can say why. */
export async function endConnection(
  transaction: Database,
  store: StoreRow,
  state?: 'expired' | 'uninstalled',
): Promise<void> {
  await haltSync(transaction, store, disconnectedMessage(state));
  if (state && store.connected_shop) await notifyDisconnected(transaction, store.company_id, state);
  await changeStore(transaction, store.company_id, {
    connected_shop: null,
    sealed_tokens: null,
    webhooks: 0,
    ...(state ? { connection: toJson({ ...connectionOf(store)!, state }) } : { connection: null, sealed_secret: null }),
  });
}

/** Erases all that was read from the store. The models are the company's own, and stay. */
export async function forgetStore(transaction: Database, store: StoreRow, shop = ''): Promise<void> {
  const companyId = store.company_id;
  for (const table of ['shopify_products', 'shopify_media', 'shopify_deliveries', 'shopify_stores'] as const)
    await transaction.deleteFrom(table).where('company_id', '=', companyId).execute();
  await transaction
    .deleteFrom('product_keys')
    .where('company_id', '=', companyId)
    .where('source', 'like', 'store:%')
    .execute();
  await transaction
    .insertInto('shopify_stores')
    .values({ company_id: companyId, shop, settings: store.settings })
    .execute();
}
