import type { ModelListener } from '../../../server/domain/events/model-events';

/** The company's totals keep the model's events. */
export const forgetPurged: ModelListener = async (transaction, { type, companyId, modelId }) => {
  if (type !== 'purged') return;
  await transaction
    .deleteFrom('event_counts')
    .where('company_id', '=', companyId)
    .where('series', '=', modelId)
    .execute();
};
