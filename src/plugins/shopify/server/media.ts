// Marks products whose Shopify 3D media needs updating. `media-task.ts` does the work.
import type { Database } from '../../../server/platform/database/connect';
import { enqueueTask } from '../../../server/platform/queue/tasks';

export const MEDIA_TASK = { name: 'shopify.media' };

export const mediaOf = (database: Database, companyId: string, productId: number) =>
  database.updateTable('shopify_media').where('company_id', '=', companyId).where('product_id', '=', productId);

/** Does nothing for a product whose model was never attached. */
export async function reviewMedia(
  transaction: Database,
  companyId: string,
  productId: number,
  wanted?: 0 | 1,
): Promise<void> {
  const review = mediaOf(transaction, companyId, productId).set({ state: 'pending', failure: null, wanted });
  if ((await review.executeTakeFirst()).numUpdatedRows)
    await enqueueTask(transaction, MEDIA_TASK, { companyId, productId }, { key: String(productId) });
}

export async function wantMedia(transaction: Database, companyId: string, productId: number): Promise<void> {
  await transaction
    .insertInto('shopify_media')
    .values({ company_id: companyId, product_id: productId, wanted: 1, state: 'pending' })
    .onConflict((conflict) => conflict.doNothing())
    .execute();
  await reviewMedia(transaction, companyId, productId, 1);
}

/** Retries media that failed, or was waiting for a connection. */
export async function resumeMedia(transaction: Database, companyId: string): Promise<void> {
  const unsettled = await transaction
    .selectFrom('shopify_media')
    .select('product_id')
    .where('company_id', '=', companyId)
    .where('state', 'in', ['pending', 'failed'])
    .execute();
  for (const { product_id } of unsettled) await reviewMedia(transaction, companyId, product_id);
}
