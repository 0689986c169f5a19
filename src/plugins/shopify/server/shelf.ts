// While a company's store has another address, this keeps which model each product had. Nothing is then paid for twice.
import type { Backend } from '../../../server/platform/backend';
import type { Database } from '../../../server/platform/database/connect';
import { fromJson, toJson, type Json } from '../../../server/platform/database/json';
import { GENERATIONS } from '../../generate/server/api';
import type { GeneratedModel } from './plan';
import type { ProductRow } from './products';
import type { StoreRow } from './stores';

export type Shelved = Pick<ProductRow, 'link' | 'model_id' | 'made' | 'link_stamp'>;

/** `pending` is what a generation that was under way will have made. */
type Stored = Shelved & { pending?: { reference: string; made: Omit<GeneratedModel, 'modelId'> } };

declare module '../../../server/platform/database/tables' {
  interface Tables {
    shopify_shelved: { company_id: string; shop: string; product_id: number; product: Json<Stored> };
  }
}

export async function shelve(transaction: Database, { company_id, shop }: StoreRow): Promise<void> {
  const rows = await transaction
    .selectFrom('shopify_products')
    .select(['product_id', 'link', 'model_id', 'made', 'making', 'plan'])
    .where('company_id', '=', company_id)
    .where((eb) => eb('link', 'in', ['hand', 'none']).or('made', 'is not', null).or('making', 'is not', null))
    .execute();
  for (const row of rows) {
    const { product_id, link, model_id, made } = row;
    const { reference, photo } = fromJson(row, 'making') ?? {};
    const order = fromJson(row, 'plan').order;
    const pending =
      reference && order ? { reference, made: { shapes: order.shapes, stamp: order.stamp, photo: photo! } } : undefined;
    const product = toJson<Stored>({ link, model_id, made, link_stamp: null, pending });
    await transaction
      .insertInto('shopify_shelved')
      .values({ company_id, shop, product_id, product })
      .onConflict((conflict) => conflict.columns(['company_id', 'shop', 'product_id']).doUpdateSet({ product }))
      .execute();
  }
}

/** Takes these products off the shelf, by their ids. */
export async function unshelve(
  transaction: Database,
  { features }: Backend,
  { company_id, shop }: StoreRow,
  ids: number[],
): Promise<Map<number, Shelved>> {
  const found = new Map<number, Shelved>();
  if (!ids.length) return found;
  const rows = await transaction
    .deleteFrom('shopify_shelved')
    .where((eb) => eb.and({ company_id, shop }))
    .where('product_id', 'in', ids)
    .returning(['product_id', 'product'])
    .execute();
  for (const row of rows) {
    const { pending, ...product } = fromJson(row, 'product');
    const generation =
      pending && (await features.get(GENERATIONS).findGeneration(transaction, company_id, pending.reference));
    const made = generation && generation.state !== 'failed' && { ...pending.made, modelId: generation.modelId };
    found.set(row.product_id, made ? { ...product, made: toJson(made) } : product);
  }
  return found;
}

/** For a store that turns out to have another name. A product that is shelved under that one already stays as it is. */
export async function moveShelf(transaction: Database, { company_id, shop }: StoreRow, to: string): Promise<void> {
  const there = transaction
    .selectFrom('shopify_shelved')
    .select('product_id')
    .where((eb) => eb.and({ company_id, shop: to }));
  await transaction
    .updateTable('shopify_shelved')
    .set({ shop: to })
    .where((eb) => eb.and({ company_id, shop }))
    .where('product_id', 'not in', there)
    .execute();
  await emptyShelf(transaction, shop, company_id);
}

/** For a store that asks to be erased. Without a company, for all that have had its address. */
export async function emptyShelf(database: Database, shop: string, companyId?: string): Promise<void> {
  const shelf = database.deleteFrom('shopify_shelved').where('shop', '=', shop);
  await (companyId ? shelf.where('company_id', '=', companyId) : shelf).execute();
}
