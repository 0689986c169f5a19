// The store's products as Plinth keeps them. What changes them runs inside `withStore`.
import type { Selectable, Updateable } from 'kysely';
import type { Actor } from '../../../contracts/actor';
import { fold } from '../../../contracts/text';
import { PLINTH } from '../../../server/domain/companies/actors';
import { setKeys } from '../../../server/domain/lookup/product-keys';
import type { Backend } from '../../../server/platform/backend';
import type { Database } from '../../../server/platform/database/connect';
import { fromJson, toJson } from '../../../server/platform/database/json';
import { idKey, skuKey, urlKey } from '../../../server/platform/database/product-keys';
import type { Tables } from '../../../server/platform/database/tables';
import { contentHash } from '../../../server/platform/storage-keys';
import { GENERATIONS, GENERATOR, type LabelContext } from '../../generate/server/api';
import type { Listing } from './catalogue';
import { knownModels, modelsBySku } from './library';
import { reviewMedia } from './media';
import { lacksOwnModel, planFor, type CurrentLink, type Link, type Plan } from './plan';
import { unshelve, type Shelved } from './shelf';
import { settingsOf, type StoreRow } from './stores';

export type ProductRow = Selectable<Tables['shopify_products']>;
type ProductRef = Pick<ProductRow, 'company_id' | 'product_id'>;

export const actorOf = (row: ProductRow): Actor => fromJson(row, 'queued_by') ?? PLINTH;

export const productsOf = (database: Database, companyId: string) =>
  database.selectFrom('shopify_products').where('shopify_products.company_id', '=', companyId);

export function findProduct(database: Database, companyId: string, productId: number): Promise<ProductRow | undefined> {
  return productsOf(database, companyId).selectAll().where('product_id', '=', productId).executeTakeFirst();
}

export async function changeProduct(
  transaction: Database,
  { company_id, product_id }: ProductRef,
  change: Updateable<Tables['shopify_products']>,
): Promise<void> {
  await transaction
    .updateTable('shopify_products')
    .set(change)
    .where((eb) => eb.and({ company_id, product_id }))
    .execute();
}

const stampOf = (link: Link): string | null => (link.kind ? contentHash(JSON.stringify(link)) : null);

export async function plansFor(
  transaction: Database,
  backend: Backend,
  store: StoreRow,
  products: { listing: Listing; row?: Shelved }[],
): Promise<Plan[]> {
  const currentLinks = products.map(({ row }): CurrentLink => ({
    link: row?.link ?? null,
    modelId: row?.model_id ?? null,
    made: fromJson(row, 'made'),
  }));
  const ids = currentLinks.flatMap(({ modelId, made }) => [modelId ?? [], made?.modelId ?? []].flat());
  const models = await knownModels(transaction, store.company_id, ids);
  const skus = products.flatMap(({ listing }, at) =>
    lacksOwnModel(currentLinks[at]!, models) ? listing.variants.map(({ sku }) => sku) : [],
  );
  const bySku = await modelsBySku(transaction, store.company_id, skus);
  const prices = backend.features.find(GENERATOR)?.offeredPrices(backend) ?? {};
  return products.map(({ listing, row }, at) => {
    const plan = planFor(listing, currentLinks[at]!, {
      settings: settingsOf(store),
      models,
      bySku,
      priceOf: (kind) => prices[kind],
    });
    return plan.action === 'link' && stampOf(plan.link!) === row?.link_stamp ? { ...plan, action: 'unchanged' } : plan;
  });
}

/** Makes the storefront, a model that was made for the product, and the product's own 3D media, follow a link. */
export async function applyLink(
  transaction: Database,
  context: LabelContext,
  product: ProductRef,
  link: Link,
  actor: Actor,
): Promise<void> {
  const { company_id: companyId, product_id: productId } = product;
  // A model may have been removed for good since the plan was made.
  const models = await knownModels(transaction, companyId, [
    ...new Set([link.modelId ?? [], link.targets.map(({ modelId }) => modelId)].flat()),
  ]);
  const url = urlKey(link.url);
  const keys = [
    ...link.targets.flatMap(({ variantId, sku, modelId, variant }) =>
      [idKey(variantId), skuKey(sku) ?? []].flat().map((key) => ({ key, query: '', modelId, variant })),
    ),
    ...(url && link.modelId ? [{ ...url, modelId: link.modelId, variant: null }] : []),
  ];
  const kept = keys.filter(({ modelId }) => models.has(modelId));
  await setKeys(transaction, companyId, `store:${productId}`, kept);
  const labels = link.labels && { variants: link.labels, productUrl: link.url || undefined };
  const { relabel } = context.features.get(GENERATIONS);
  const labelled =
    !labels || (await relabel(transaction, context, { companyId, modelId: link.modelId! }, labels, actor));
  await changeProduct(transaction, product, {
    link: link.kind,
    model_id: link.modelId,
    link_stamp: labelled && kept.length === keys.length ? stampOf(link) : '',
  });
  await reviewMedia(transaction, companyId, productId);
}

export const columnsOf = (plan: Plan): Pick<ProductRow, 'plan' | 'action' | 'credits'> => ({
  plan: toJson(plan),
  action: plan.action,
  credits: plan.credits,
});

/** What started a sync. Only a user's retries failed products, and a webhook's needs no approval. */
export type SyncTrigger = 'user' | 'daily' | 'webhook';

function outcomeOf(plan: Plan, row: ProductRow | undefined, cause: SyncTrigger): Partial<ProductRow> {
  if (row?.state === 'making') return {};
  if (row?.state === 'failed' && cause !== 'user' && plan.order && plan.order.stamp === row.failed_stamp) return {};
  const settled = plan.action === 'unchanged' && row?.state === 'done';
  const columns = {
    ...columnsOf(plan),
    notes: settled ? row.notes : null,
    queued_by: row?.state === 'queued' ? row.queued_by : null,
  };
  if (plan.order || (plan.link && stampOf(plan.link) !== (row?.link_stamp ?? null)))
    return { ...columns, state: cause === 'webhook' || row?.state === 'queued' ? 'queued' : 'planned' };
  // A change that does not concern the model leaves the last sync's result as it is.
  return settled && cause === 'webhook' && row.action !== 'skip'
    ? { plan: columns.plan }
    : { ...columns, state: 'done' };
}

/** Stores the products that were read, each with its plan. */
export async function saveListings(
  transaction: Database,
  backend: Backend,
  store: StoreRow,
  listings: Listing[],
  cause: SyncTrigger,
): Promise<void> {
  if (!listings.length) return;
  const { company_id, sync_id } = store;
  const rows = await productsOf(transaction, company_id)
    .selectAll()
    .where(
      'product_id',
      'in',
      listings.map(({ id }) => id),
    )
    .execute();
  const products = listings.map((read) => {
    const row = rows.find(({ product_id }) => product_id === read.id);
    const known = fromJson(row, 'listing');
    // A webhook may already have stored a newer version.
    return { row, listing: known && known.updatedAt > read.updatedAt ? known : read };
  });
  const shelved = await unshelve(
    transaction,
    backend,
    store,
    products.flatMap(({ row, listing }) => (row ? [] : listing.id)),
  );
  const remembered = products.map(({ row, listing }) => ({ listing, row: row ?? shelved.get(listing.id) }));
  const plans = await plansFor(transaction, backend, store, remembered);
  for (const [at, { listing, row }] of products.entries()) {
    const { id: product_id, title, variants } = listing;
    const search_text = [title, ...variants.map(({ sku }) => sku)].map(fold).join('\n');
    const values = {
      sync_id,
      title,
      search_text,
      listing: toJson(listing),
      ...outcomeOf(plans[at]!, row, cause),
    };
    if (row) await changeProduct(transaction, row, values);
    else
      await transaction
        .insertInto('shopify_products')
        .values({ ...shelved.get(product_id), ...values, company_id, product_id } as ProductRow)
        .execute();
  }
}

/** For a product that the store no longer has. Its model stays in the library. */
export async function forgetProduct(transaction: Database, company_id: string, product_id: number): Promise<void> {
  await transaction
    .deleteFrom('shopify_products')
    .where((eb) => eb.and({ company_id, product_id }))
    .execute();
  await setKeys(transaction, company_id, `store:${product_id}`, []);
  await reviewMedia(transaction, company_id, product_id, 0);
}
