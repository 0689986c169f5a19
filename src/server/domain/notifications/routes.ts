import { getNotifications, type Notification } from '../../../contracts/api/notifications';
import { fromStored, parseMessage, type StoredMessage } from '../../../contracts/message';
import type { Backend } from '../../platform/backend';
import type { Api } from '../access/api';
import { modelsOf } from '../models/records';

const WEEK_MS = 7 * 86_400_000;
const MAX_NOTIFICATIONS = 50;

export function notificationRoutes(api: Api, { database }: Backend): void {
  api(getNotifications, async ({ caller: { companyId } }) => {
    const jobs = database.selectFrom('jobs').where('company_id', '=', companyId);
    // Queried first, so that a job which ends between the two queries appears in at least one.
    const working = await jobs.select('id').where('state', 'in', ['queued', 'running']).limit(1).executeTakeFirst();
    const ended = await jobs
      .select(['id', 'kind', 'model_id', 'state', 'error', 'warnings', 'created_at'])
      .where('state', 'in', ['done', 'failed'])
      .where('cancelled', '=', 0)
      .where('created_at', '>', Date.now() - WEEK_MS)
      .orderBy('created_at', 'desc')
      .limit(MAX_NOTIFICATIONS)
      .execute();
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
    return { items, working: working !== undefined };
  });
}
