import type { ModelListener } from '../model-events';
import { liveRelease } from '../publishing/releases';
import { keysOf, releaseSource } from './keys';

const listener: ModelListener = async (transaction, { type, companyId, modelId }) => {
  if (type === 'failed') return;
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
};

export default listener;
