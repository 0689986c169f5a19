import type { ModelListener } from '../model-events';

/** The draft that was rolled back is no longer a push's to publish. */
const disown: ModelListener = async (transaction, { type, modelId }) => {
  if (type === 'rolledBack')
    await transaction.updateTable('models').set({ pushed_revision: null }).where('id', '=', modelId).execute();
};

export default disown;
