import type { Actor } from '../../../contracts/actor';
import { toMessage, type Message } from '../../../contracts/message';
import type { Database } from '../../../server/platform/database/connect';
import { fromJson, toJson } from '../../../server/platform/database/json';
import { again, type TaskKind } from '../../../server/platform/queue/task-kind';
import { adminOf } from './admin';
import { readPages, readProduct } from './catalogue';
import { failureOf, isTransient } from './failure';
import { enqueueMakeTask } from './make-task';
import { resumeMedia } from './media';
import { notifySyncFailed } from './notifications';
import { forgetProduct, productsOf, saveListings, type SyncTrigger } from './products';
import { changeStore, findStore, isAutomatic, isNamed, withStore, type StoreRow } from './stores';

/** A read of the whole catalogue. It is stored with each page, so a restart loses no more than one. */
export interface Reading {
  cause: Exclude<SyncTrigger, 'webhook'>;
  preview?: boolean;
  /** Absent for the daily sync. */
  actor?: Actor;
  maxCredits?: number;
  lastId: number;
  count: number;
}

interface Payload {
  companyId: string;
  syncId: string;
}

/** After this long a run yields to other tasks. */
const RUN_MS = 60_000;

async function finishReading(
  transaction: Database,
  store: StoreRow,
  { preview, maxCredits = Infinity, actor }: Reading,
): Promise<void> {
  const companyId = store.company_id;
  const products = productsOf(transaction, companyId);
  for (const { product_id } of await products.select('product_id').where('sync_id', '!=', store.sync_id).execute())
    await forgetProduct(transaction, companyId, product_id);
  const { cost } = await products
    .select(({ fn }) => fn.sum('credits').as('cost'))
    .where('state', '=', 'planned')
    .executeTakeFirstOrThrow();
  if (preview || Number(cost) > maxCredits)
    return changeStore(transaction, companyId, { reading: null, failure: null, previewed: 1 });

  await changeStore(transaction, companyId, { reading: null, failure: null, synced_at: Date.now() });
  await transaction
    .updateTable('shopify_products')
    .set({ state: 'queued', queued_by: actor ? toJson(actor) : null })
    .where('company_id', '=', companyId)
    .where('state', '=', 'planned')
    .execute();
  await enqueueMakeTask(transaction, companyId);
  await resumeMedia(transaction, companyId);
}

async function fail(transaction: Database, { companyId, syncId }: Payload, cause: Message): Promise<void> {
  const { numUpdatedRows } = await transaction
    .updateTable('shopify_stores')
    .set({ reading: null, failure: failureOf('failed', cause) })
    .where((eb) => eb.and({ company_id: companyId, sync_id: syncId }))
    .where('reading', 'is not', null)
    .executeTakeFirst();
  if (numUpdatedRows) await notifySyncFailed(transaction, companyId, cause);
}

export const catalogueTask: TaskKind<Payload> = {
  name: 'shopify.catalogue',
  attempts: 4,
  fail,
  async run(payload, context) {
    const { database } = context;
    const started = Date.now();
    const store = await findStore(database, payload.companyId);
    let reading = fromJson(store, 'reading');
    if (!reading || store?.sync_id !== payload.syncId) return undefined;
    try {
      for await (const { listings, last } of readPages(adminOf(context, store), reading.lastId)) {
        const before: Reading = reading;
        const next: Reading = {
          ...before,
          lastId: listings.at(-1)?.id ?? before.lastId,
          count: before.count + listings.length,
        };
        const hasMore = await withStore(database, payload.companyId, async (transaction, now) => {
          // It may have been stopped, or replaced by another.
          if (now.sync_id !== payload.syncId || now.reading !== toJson(before)) return false;
          await saveListings(transaction, context, now, listings, before.cause);
          if (last) await finishReading(transaction, now, next);
          else await changeStore(transaction, payload.companyId, { reading: toJson(next) });
          return !last;
        });
        if (!hasMore) break;
        if (Date.now() - started > RUN_MS) return again(0);
        reading = next;
      }
    } catch (error) {
      if (isTransient(error)) throw error;
      await database.transaction().execute((transaction) => fail(transaction, payload, toMessage(error)));
    }
    return undefined;
  },
};

/** After a webhook. If it fails for good, the daily sync makes up for it. */
export const productTask: TaskKind<{ companyId: string; productId: number }> = {
  name: 'shopify.product',
  async run({ companyId, productId }, context) {
    const store = await findStore(context.database, companyId);
    if (!store || !isAutomatic(store)) return;
    const listing = await readProduct(adminOf(context, store), productId);
    await withStore(context.database, companyId, async (transaction, now) => {
      if (!isNamed(now, store.shop) || !isAutomatic(now)) return;
      if (!listing) return forgetProduct(transaction, companyId, productId);
      await saveListings(transaction, context, now, [listing], 'webhook');
      await enqueueMakeTask(transaction, companyId);
    });
  },
};
