import { getNotifications, type Notification } from '../../../contracts/api/notifications';
import { fromStored, parseMessage, type StoredMessage } from '../../../contracts/message';
import type { Backend } from '../../platform/backend';
import type { Api } from '../access/api';
import { endedJobs, isWorking } from '../models/model-jobs';
import { modelsOf } from '../models/records';

const WEEK_MS = 7 * 86_400_000;
const MAX_NOTIFICATIONS = 50;

export function notificationRoutes(api: Api, backend: Backend): void {
  const { database } = backend;

  api(getNotifications, async ({ caller: { companyId } }) => {
    // Queried first, so that a job which ends between the two queries appears in at least one.
    const working = await isWorking(backend, companyId);
    const ended = await endedJobs(database, companyId, Date.now() - WEEK_MS, MAX_NOTIFICATIONS);
    const ids = ended.map(({ model_id }) => model_id);
    const models = ids.length
      ? await modelsOf(database, companyId)
          .clearSelect()
          .select(['models.id', 'models.name'])
          .where('models.id', 'in', ids)
          .execute()
      : [];

    const items = ended.flatMap(({ id, kind, model_id, state, error, warnings, created_at }): Notification[] => {
      const model = models.find((each) => each.id === model_id);
      if (!model && state === 'done') return [];
      const details = error ? [parseMessage(error)] : (JSON.parse(warnings) as StoredMessage[]).map(fromStored);
      const message = details.map((detail) => detail.message).join('\n');
      const variant = state === 'failed' ? 'error' : message ? 'warning' : 'success';
      return [{ id, kind, variant, message, details, model, time: new Date(created_at).toISOString() }];
    });
    return { items, working };
  });
}
