import { LEVELS, scopesOf } from '../../../contracts/access';
import { getNotifications, type Notification } from '../../../contracts/api/notifications';
import { fromStored, parseMessage } from '../../../contracts/message';
import type { Backend } from '../../platform/backend';
import type { Database } from '../../platform/database/connect';
import { fromJson } from '../../platform/database/json';
import type { Api, Caller } from '../access/api';
import { endedJobs, isWorking, type EndedJob } from '../models/model-jobs';
import { modelNames } from '../models/queries';

const WEEK_MS = 7 * 86_400_000;
const MAX_NOTIFICATIONS = 50;

/** Before its model is looked up. */
type Entry = Omit<Notification, 'message' | 'model'> & { modelId: string | null };

function describeEnded(job: EndedJob): Entry {
  const details = job.error ? [parseMessage(job.error)] : fromJson(job, 'warnings').map(fromStored);
  return {
    id: job.id,
    kind: job.kind,
    variant: job.state === 'failed' ? 'error' : details.length ? 'warning' : 'success',
    details,
    actor: fromJson(job, 'actor'),
    modelId: job.model_id,
    time: new Date(job.created_at).toISOString(),
  };
}

async function messagesFor(database: Database, { companyId, sub, role, keyScopes }: Caller): Promise<Entry[]> {
  // A key reaches models only.
  if (keyScopes) return [];
  const rows = await database
    .selectFrom('notifications')
    .select(['id', 'model_id', 'content', 'created_at'])
    .where('company_id', '=', companyId)
    .where((eb) => eb('sub', 'is', null).or('sub', '=', sub))
    .where('scope', 'in', scopesOf(LEVELS[role]))
    .orderBy('created_at', 'desc')
    .limit(MAX_NOTIFICATIONS)
    .execute();
  return rows.map((row) => ({
    id: row.id,
    kind: 'message',
    details: [],
    ...fromJson(row, 'content'),
    modelId: row.model_id,
    time: new Date(row.created_at).toISOString(),
  }));
}

export function notificationRoutes(api: Api, backend: Backend): void {
  const { database } = backend;

  api(getNotifications, async ({ caller }) => {
    const { companyId } = caller;
    // Queried first, so that a job which ends between the two queries appears in at least one.
    const working = await isWorking(backend, companyId);
    const ended = await endedJobs(database, companyId, Date.now() - WEEK_MS, MAX_NOTIFICATIONS);
    const entries = [...ended.map(describeEnded), ...(await messagesFor(database, caller))];
    const names = await modelNames(
      database,
      companyId,
      entries.flatMap(({ modelId }) => modelId ?? []),
    );

    const items = entries.flatMap(({ modelId, ...entry }): Notification[] => {
      const model = names.find(({ id }) => id === modelId);
      // A job that went well is no news once its model is gone.
      if (!model && !entry.title && entry.variant !== 'error') return [];
      return [{ ...entry, model, message: entry.details.map(({ message }) => message).join('\n') }];
    });
    return { items: items.toSorted((a, b) => b.time.localeCompare(a.time)), working };
  });
}
