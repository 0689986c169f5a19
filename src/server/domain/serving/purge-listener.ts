import { enqueueTask } from '../../platform/queue/tasks';
import { defineListener } from '../events/model-events';
import { purgeTask } from './purge-task';

/** Only a withdrawal needs a purge: a new release names new parts, and `release.json` is cached for seconds. */
export const purgeWhenWithdrawn = defineListener(
  ['published', 'rolledBack', 'unpublished', 'deleted'],
  async (transaction, event) => {
    const { type, companyId, modelId } = event;
    if (type === 'unpublished' || type === 'deleted' || ('dropsVariants' in event && event.dropsVariants))
      await enqueueTask(transaction, purgeTask, { companyId, modelId }, { key: modelId });
  },
);
