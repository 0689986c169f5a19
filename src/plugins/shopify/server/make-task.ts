// Works through the products that a sync has approved. A product becomes `making` in the transaction that charges for it.
import { randomUUID } from 'node:crypto';
import type { Actor } from '../../../contracts/actor';
import type { Generation, Recipe } from '../../generate/contract/generation';
import { MAX_NAME_LENGTH } from '../../../contracts/model';
import type { Database } from '../../../server/platform/database/connect';
import { fromJson, toJson } from '../../../server/platform/database/json';
import { idKey, skuKey } from '../../../server/platform/database/product-keys';
import { HttpError } from '../../../server/platform/errors/http-error';
import { again, type TaskContext, type TaskKind } from '../../../server/platform/queue/task-kind';
import { enqueueTask } from '../../../server/platform/queue/tasks';
import { contentHash } from '../../../server/platform/storage-keys';
import { GENERATIONS, GENERATOR } from '../../generate/server/api';
import { productUrlOf } from '../contract/shopify';
import { stopQueued } from './disconnect';
import { failureOf, isTransient } from './failure';
import { modelsBySku } from './library';
import { shopifyMessages } from './messages';
import { notifySyncFailed } from './notifications';
import { fetchPhoto } from './photo';
import type { GeneratedModel, Plan } from './plan';
import {
  actorOf,
  applyLink,
  changeProduct,
  columnsOf,
  findProduct,
  plansFor,
  productsOf,
  type ProductRow,
} from './products';
import { changeStore, findStore, isAutomatic, settingsOf, withStore, type StoreRow } from './stores';

export interface PendingGeneration {
  reference: string;
  /** A hash of the photo's bytes. */
  photo: string;
}

/** Enough to keep the job runners busy, and few enough that Stop takes effect soon. */
const AT_ONCE = 6;
const LINKS_AT_ONCE = 100;
const RUN_MS = 60_000;
const PROVIDER_POLL_MS = 2000;

/** The product was stopped, linked or replanned while its order was being placed. */
class ProductChanged extends Error {}

const inState = (database: Database, companyId: string, state: ProductRow['state']) =>
  productsOf(database, companyId).selectAll().where('state', '=', state);

/** False if the product was stopped, linked or replanned since it was read. */
async function isUnchanged(transaction: Database, row: ProductRow): Promise<boolean> {
  const now = await findProduct(transaction, row.company_id, row.product_id);
  return now?.state === row.state && now.plan === row.plan && now.making === row.making;
}

/** Links a product to what was just made for it. If it has changed meanwhile, it is due again. */
async function finish(
  transaction: Database,
  context: TaskContext,
  store: StoreRow,
  id: number,
  made: GeneratedModel,
  result: Partial<ProductRow>,
): Promise<void> {
  const row = {
    ...(await findProduct(transaction, store.company_id, id))!,
    made: toJson(made),
    model_id: made.modelId,
  };
  const [plan] = (await plansFor(transaction, context, store, [{ row, listing: fromJson(row, 'listing') }])) as [Plan];
  const due =
    plan.order && ({ ...columnsOf(plan), state: isAutomatic(store) && !store.failure ? 'queued' : 'planned' } as const);
  const done = { plan: toJson(plan), state: 'done', ...result } as const;
  await changeProduct(transaction, row, { made: row.made, making: null, failed_stamp: null, ...(due ?? done) });
  await applyLink(
    transaction,
    context,
    row,
    plan.link ?? { kind: 'generated', modelId: made.modelId, url: '', targets: [] },
    actorOf(row),
  );
}

async function settle(context: TaskContext, row: ProductRow, generation: Generation | undefined): Promise<void> {
  const { shapes, stamp } = fromJson(row, 'plan').order!;
  await withStore(context.database, row.company_id, async (transaction, store) => {
    if (!(await isUnchanged(transaction, row))) return;
    if (generation?.state !== 'done') {
      const notes = toJson([generation?.errorDetail ?? shopifyMessages.modelDeleted()]);
      return changeProduct(transaction, row, { state: 'failed', making: null, failed_stamp: stamp, credits: 0, notes });
    }
    const { modelId, warningDetails, credits } = generation;
    const made = {
      modelId,
      shapes,
      stamp,
      photo: fromJson(row, 'making')!.photo,
    };
    await finish(transaction, context, store, row.product_id, made, {
      credits,
      notes: toJson(warningDetails),
    });
  });
}

/** Takes these SKUs from the sizes that were made for variants which the store no longer has. */
async function freeSkus(
  transaction: Database,
  context: TaskContext,
  companyId: string,
  { sizes }: Recipe,
  actor: Actor,
): Promise<void> {
  const holders = await modelsBySku(
    transaction,
    companyId,
    sizes.flatMap(({ sku }) => sku || []),
  );
  for (const { sku = '' } of sizes) {
    const { modelId = '', variant = 0, storeIds = [] } = holders.get(skuKey(sku)) ?? {};
    if (!storeIds.length) continue;
    const inStore = transaction
      .selectFrom('product_keys')
      .select('key')
      .where('company_id', '=', companyId)
      .where('key', 'in', storeIds.map(idKey));
    if (!(await inStore.executeTakeFirst()))
      await context.features
        .get(GENERATIONS)
        .relabel(
          transaction,
          context,
          { companyId, modelId },
          { variants: [{ index: variant, sku: '', storeIds }] },
          actor,
        );
  }
}

async function generate(context: TaskContext, store: StoreRow, row: ProductRow): Promise<void> {
  const { action, order } = fromJson(row, 'plan');
  // A plan that an earlier release stored has no ids.
  const { recipe, photoUrl, shapes, stamp, storeIds = recipe.sizes.map(() => []) } = order!;
  const photo = await fetchPhoto(context, store, photoUrl);
  const making: PendingGeneration = {
    reference: `shopify:${row.product_id}:${randomUUID()}`,
    photo: contentHash(photo.bytes),
  };
  const made = action === 'update' ? fromJson(row, 'made') : undefined;
  // Shopify gives a photo a new address when only its alt text changes.
  if (made?.photo === making.photo && made.shapes === shapes) {
    return withStore(context.database, row.company_id, async (transaction, now) => {
      if (await isUnchanged(transaction, row))
        await finish(
          transaction,
          context,
          now,
          row.product_id,
          { ...made, stamp },
          { action: 'unchanged', credits: 0 },
        );
    });
  }
  await context.features.get(GENERATOR).generateModel(context, {
    companyId: row.company_id,
    modelId: made?.modelId ?? randomUUID(),
    by: store.synced_by!,
    actor: actorOf(row),
    reference: making.reference,
    photos: [photo],
    name: row.title.slice(0, MAX_NAME_LENGTH).trim(),
    productUrl: productUrlOf(settingsOf(store).productUrlPrefix, fromJson(row, 'listing').handle),
    recipe,
    publish: true,
    fetched: true,
    storeIds,
    async within(transaction) {
      if (!(await isUnchanged(transaction, row))) throw new ProductChanged();
      await freeSkus(transaction, context, row.company_id, recipe, actorOf(row));
      await changeProduct(transaction, row, { state: 'making', making: toJson(making) });
    },
  });
}

async function start(context: TaskContext, store: StoreRow, row: ProductRow): Promise<void> {
  try {
    // The plan was made while it was on.
    if (!context.features.find(GENERATOR)) throw new HttpError(409, shopifyMessages.noGenerator());
    await generate(context, store, row);
  } catch (error) {
    if (error instanceof ProductChanged) return;
    if (!(error instanceof HttpError)) throw error;
    await withStore(context.database, row.company_id, async (transaction) => {
      // Out of credits, or of room in the plan.
      if (error.statusCode === 402) {
        if (await stopQueued(transaction, row.company_id))
          await notifySyncFailed(transaction, row.company_id, error.detail);
        await changeStore(transaction, row.company_id, { failure: failureOf('stopped', error.detail) });
      } else if (await isUnchanged(transaction, row)) {
        const failed_stamp = isTransient(error) ? null : fromJson(row, 'plan').order!.stamp;
        await changeProduct(transaction, row, {
          state: 'failed',
          failed_stamp,
          credits: 0,
          notes: toJson([error.detail]),
        });
      }
    });
  }
}

/** Returns whether there may be more. */
async function applyLinks(context: TaskContext, companyId: string): Promise<boolean> {
  const { database } = context;
  const due = (within: Database) =>
    inState(within, companyId, 'queued').where('action', 'in', ['link', 'unchanged', 'skip']);
  if (!(await due(database).limit(1).executeTakeFirst())) return false;
  await withStore(database, companyId, async (transaction) => {
    for (const row of await due(transaction).limit(LINKS_AT_ONCE).execute()) {
      await applyLink(transaction, context, row, fromJson(row, 'plan').link!, actorOf(row));
      await changeProduct(transaction, row, { state: 'done' });
    }
  });
  return true;
}

export const makeTask: TaskKind = {
  name: 'shopify.make',
  async run({ companyId }, context) {
    const { database, features } = context;
    const { findGeneration } = features.get(GENERATIONS);
    for (const started = Date.now(); Date.now() - started < RUN_MS;) {
      context.signal.throwIfAborted();
      const working: Generation[] = [];
      for (const row of await inState(database, companyId, 'making').orderBy('product_id').execute()) {
        const generation = await findGeneration(database, companyId, fromJson(row, 'making')!.reference);
        if (generation?.state === 'working') working.push(generation);
        else await settle(context, row, generation);
      }
      if (await applyLinks(context, companyId)) continue;

      const queued = inState(database, companyId, 'queued').where('action', 'in', ['create', 'update']);
      const next =
        working.length < AT_ONCE && (await queued.orderBy('action').orderBy('product_id').limit(1).executeTakeFirst());
      const store = next && (await findStore(database, companyId));
      if (next && store && store.connected_shop) {
        await start(context, store, next);
        continue;
      }
      if (!working.length) return undefined;
      const jobId = working.find((generation) => generation.jobId)?.jobId;
      return jobId ? { delayMs: 0, jobId } : again(PROVIDER_POLL_MS);
    }
    return again(0);
  },
  async fail(transaction, { companyId }, cause) {
    await stopQueued(transaction, companyId);
    await changeStore(transaction, companyId, { failure: failureOf('failed', cause) });
    await notifySyncFailed(transaction, companyId, cause);
  },
};

export function enqueueMakeTask(transaction: Database, companyId: string): Promise<void> {
  return enqueueTask(transaction, makeTask, { companyId }, { key: 'store' });
}
