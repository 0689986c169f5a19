import type { ModelListener } from '../../../../server/domain/events/model-events';

const COLUMNS = ['model_id', 'company_id', 'collection', 'path', 'fingerprint'] as const;

export const noteDeleted: ModelListener = async (transaction, { type, modelId }) => {
  if (type === 'restored') await transaction.deleteFrom('pushed_deleted').where('model_id', '=', modelId).execute();
  // A model that was never converted is deleted so that its file can be pushed again.
  if (type === 'deleted')
    await transaction
      .insertInto('pushed_deleted')
      .columns(COLUMNS)
      .expression(
        transaction
          .selectFrom('pushed_models')
          .select(COLUMNS)
          .where(
            'model_id',
            'in',
            transaction.selectFrom('models').select('id').where('id', '=', modelId).where('source', 'is not', null),
          ),
      )
      .execute();
};
