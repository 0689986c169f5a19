import { keysOf, releaseSource } from '../../platform/database/product-keys';
import { defineListener, LIVE_EVENTS } from '../events/model-events';
import { liveRelease } from '../publishing/releases';

export const followLiveKeys = defineListener(LIVE_EVENTS, async (transaction, { companyId, modelId }) => {
  await transaction
    .deleteFrom('product_keys')
    .where('model_id', '=', modelId)
    .where('source', 'like', 'release:%')
    .execute();
  const release = await liveRelease(transaction, modelId);
  const keys = (release ? keysOf(release) : []).map((key) => ({
    ...key,
    company_id: companyId,
    source: releaseSource(modelId, key.variant),
    model_id: modelId,
  }));
  if (keys.length) await transaction.insertInto('product_keys').values(keys).execute();
});
