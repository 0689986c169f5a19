// Each week Plinth asks Shopify about every connected store, in use or not. The call renews its tokens, whose
// refresh token would otherwise end after 90 days.
import type { Backend } from '../../../server/platform/backend';
import { toJson } from '../../../server/platform/database/json';
import type { TaskKind } from '../../../server/platform/queue/task-kind';
import { enqueueTask } from '../../../server/platform/queue/tasks';
import { adminOf } from './admin';
import { isTransient } from './failure';
import { SHOP } from './operations';
import { connectAs, isTaken } from './permanent-name';
import { isEnabled } from './settings';
import { changeStore, connectionOf, findStore, withStore } from './stores';

const WEEK_MS = 7 * 86_400_000;

export const checkTask: TaskKind = {
  name: 'shopify.check',
  async run({ companyId }, context) {
    const store = await findStore(context.database, companyId);
    if (!store?.connected_shop) return;
    const about = await adminOf(context, store)
      .call(SHOP)
      // A store that is frozen or locked is asked again next week.
      .catch((error: unknown) => (isTransient(error) ? Promise.reject(error) : undefined));
    await withStore(context.database, companyId, async (transaction, now) => {
      if (now.connected_shop !== store.connected_shop) return;
      await changeStore(transaction, companyId, { checked_at: Date.now() });
      if (!about) return;
      const { name, myshopifyDomain, primaryDomain } = about.shop;
      const connection = toJson({ ...connectionOf(now)!, name, domain: primaryDomain.host });
      await changeStore(transaction, companyId, { connection });
      if (!(await isTaken(transaction, companyId, [myshopifyDomain])))
        await connectAs(transaction, now, myshopifyDomain);
    });
  },
};

export async function checkWeekly({ database, settings, jobs }: Backend): Promise<void> {
  if (!isEnabled(settings)) return;
  const due = await database
    .selectFrom('shopify_stores')
    .select('company_id')
    .where('connected_shop', 'is not', null)
    .where('checked_at', '<', Date.now() - WEEK_MS)
    .execute();
  for (const { company_id: companyId } of due) await enqueueTask(database, checkTask, { companyId }, { key: 'store' });
  jobs.wake();
}
