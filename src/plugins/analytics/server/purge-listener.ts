import { defineListener } from '../../../server/domain/events/model-events';

/** The company's totals keep the model's events. */
export const forgetPurged = defineListener(['purged'], async (transaction, { companyId, modelId }) => {
  await transaction
    .deleteFrom('event_counts')
    .where('company_id', '=', companyId)
    .where('series', '=', modelId)
    .execute();
});
