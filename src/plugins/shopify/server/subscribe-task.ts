import type { TaskKind } from '../../../server/platform/queue/task-kind';
import { adminOf } from './admin';
import { isTransient } from './failure';
import { SUBSCRIBE, SUBSCRIPTIONS } from './operations';
import { changeStore, findStore } from './stores';

export const WEBHOOK_PATH = '/api/shopify/webhook';

/** Each topic with the fields that its body needs. The privacy topics can only be set in the app's own settings. */
const TOPICS = {
  PRODUCTS_CREATE: ['id'],
  // With the id alone, Shopify would take two changes for the same and drop one.
  PRODUCTS_UPDATE: ['id', 'updated_at'],
  PRODUCTS_DELETE: undefined,
  APP_UNINSTALLED: undefined,
};

/** Also runs with each sync, since Shopify drops a subscription that keeps failing. */
export const subscribeTask: TaskKind = {
  name: 'shopify.subscribe',
  async run({ companyId }, context) {
    const store = await findStore(context.database, companyId);
    if (!store?.connected_shop) return;
    const admin = adminOf(context, store);
    const uri = context.address.public + WEBHOOK_PATH;
    let subscribed = true;
    try {
      const { nodes } = (await admin.call(SUBSCRIPTIONS, { uri })).webhookSubscriptions;
      for (const [topic, includeFields] of Object.entries(TOPICS)) {
        if (!subscribed || nodes.some((node) => node.topic === topic)) continue;
        // Shopify refuses an address that it cannot call.
        const { result } = await admin.call(SUBSCRIBE, { topic, subscription: { uri, includeFields } });
        subscribed = !result.userErrors.length;
      }
    } catch (error) {
      if (isTransient(error)) throw error;
      // The sync itself reports why the store refuses.
      return;
    }
    await changeStore(context.database, companyId, { webhooks: subscribed ? 1 : 0 });
  },
};
