import { enqueueTask } from '../jobs/tasks';
import type { ModelListener } from '../model-events';
import { purgeTask } from './purge-task';

/** Only a withdrawal needs a purge: a new release names new parts, and `release.json` is cached for seconds. */
const purgeWhenWithdrawn: ModelListener = async (transaction, { type, companyId, modelId }) => {
  if (type === 'unpublished' || type === 'deleted')
    await enqueueTask(transaction, purgeTask, { companyId, modelId }, { key: modelId });
};

export default purgeWhenWithdrawn;
