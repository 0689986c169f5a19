import { defineListener } from '../../../../server/domain/events/model-events';
import { findStoredModel } from '../../../../server/domain/models/queries';

const COLUMNS = ['model_id', 'company_id', 'collection', 'path', 'fingerprint'] as const;

export const noteDeleted = defineListener(
  ['deleted', 'restored'],
  async (transaction, { type, companyId, modelId }) => {
    if (type === 'restored') await transaction.deleteFrom('pushed_deleted').where('model_id', '=', modelId).execute();
    // A model that was never converted is deleted so that its file can be pushed again.
    if (type === 'deleted' && (await findStoredModel(transaction, { companyId, modelId }))?.source)
      await transaction
        .insertInto('pushed_deleted')
        .columns(COLUMNS)
        .expression(transaction.selectFrom('pushed_models').select(COLUMNS).where('model_id', '=', modelId))
        .execute();
  },
);
