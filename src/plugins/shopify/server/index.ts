import type { Row } from '../../../server/platform/database/catalogue';
import { defineFeature } from '../../../server/platform/feature';
import { checkTask, checkWeekly } from './check-task';
import { guidelinesRoute } from './guidelines';
import { makeTask } from './make-task';
import { followModelMedia } from './media-listener';
import { mediaTask } from './media-task';
import { catalogueTask, productTask } from './read-task';
import { shopifySettings } from './settings';
import { storeRoutes } from './store-routes';
import { subscribeTask } from './subscribe-task';
import { syncDaily } from './sync';
import { syncRoutes } from './sync-routes';
import { forgetDeliveries, webhookRoute } from './webhook';

const disconnected = (): Row => ({
  sealed_secret: null,
  sealed_tokens: null,
  connected_shop: null,
  connection: null,
  webhooks: 0,
});

export default defineFeature({
  requires: ['integration'],
  settings: shopifySettings,
  endpoints: [storeRoutes, syncRoutes],
  routes: [webhookRoute, guidelinesRoute],
  tasks: [catalogueTask, productTask, makeTask, mediaTask, checkTask, subscribeTask],
  listeners: [followModelMedia],
  sweeps: [syncDaily, checkWeekly, forgetDeliveries],
  stored: {
    migrations: import.meta.glob('./migrations/*.ts', { eager: true }),
    sealed: ['sealed_secret', 'sealed_tokens'].map((column) => ({
      table: 'shopify_stores',
      column,
      purpose: ['shopify', 'company_id'],
      whenLost: disconnected,
    })),
  },
});
