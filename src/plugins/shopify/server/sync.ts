import { randomUUID } from 'node:crypto';
import type { Backend } from '../../../server/platform/backend';
import type { Database } from '../../../server/platform/database/connect';
import { toJson } from '../../../server/platform/database/json';
import { enqueueTask } from '../../../server/platform/queue/tasks';
import { enqueueMakeTask } from './make-task';
import { catalogueTask, type Reading } from './read-task';
import { isEnabled } from './settings';
import { changeStore, isAutomatic, withStore, type StoreRow } from './stores';
import { subscribeTask } from './subscribe-task';

/** Half an hour under a day, since the sweep comes hourly. */
const DAILY_MS = 23.5 * 3_600_000;

/** Replaces any read in progress. */
export async function startSync(
  transaction: Database,
  companyId: string,
  how: Omit<Reading, 'lastId' | 'count'>,
): Promise<void> {
  const syncId = randomUUID();
  const reading = toJson({ ...how, lastId: 0, count: 0 });
  await changeStore(transaction, companyId, {
    sync_id: syncId,
    reading,
    read_at: Date.now(),
    previewed: 0,
    failure: null,
  });
  await enqueueTask(transaction, catalogueTask, { companyId, syncId }, { key: 'store' });
  await enqueueTask(transaction, subscribeTask, { companyId }, { key: 'store' });
}

const isDue = (store: StoreRow): boolean =>
  isAutomatic(store) && !store.reading && Date.now() - store.read_at > DAILY_MS;

export async function syncDaily({ database, settings, jobs }: Backend): Promise<void> {
  if (!isEnabled(settings)) return;
  const stores = await database
    .selectFrom('shopify_stores')
    .selectAll()
    .where('connected_shop', 'is not', null)
    .execute();
  for (const { company_id } of stores.filter(isDue)) {
    await withStore(database, company_id, async (transaction, store) => {
      if (isDue(store)) await startSync(transaction, company_id, { cause: 'daily' });
    });
  }
  // Models that were paid for must still be linked, even if the task that makes them was abandoned.
  const unfinished = database
    .selectFrom('shopify_products')
    .select('company_id')
    .distinct()
    .where('state', '=', 'making');
  for (const { company_id } of await unfinished.execute()) await enqueueMakeTask(database, company_id);
  jobs.wake();
}
