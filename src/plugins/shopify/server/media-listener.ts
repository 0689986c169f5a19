import { defineListener, LIVE_EVENTS } from '../../../server/domain/events/model-events';
import { reviewMedia } from './media';

export const followModelMedia = defineListener(LIVE_EVENTS, async (transaction, { companyId, modelId }) => {
  const linked = await transaction
    .selectFrom('shopify_products')
    .select('product_id')
    .where('model_id', '=', modelId)
    .execute();
  for (const { product_id } of linked) await reviewMedia(transaction, companyId, product_id);
});
