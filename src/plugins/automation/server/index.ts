import { defineFeature, provide } from '../../../server/platform/feature';
import { PUSHES } from './api';
import { authenticateKey } from './api-keys/keys';
import { apiKeyRoutes } from './api-keys/routes';
import { noteDeleted } from './push/deleted-listener';
import { hasOthersChanges, notePushSave } from './push/own-changes';
import { pushedPaths } from './push/paths';
import { pushRoutes } from './push/routes';
import { deliveryTask } from './webhooks/delivery-task';
import { webhookRoutes } from './webhooks/routes';
import { sweepDeliveries } from './webhooks/sweep';
import { notifyWebhooks } from './webhooks/webhook-listener';

export default defineFeature({
  endpoints: [apiKeyRoutes, webhookRoutes, pushRoutes],
  keyReaders: [authenticateKey],
  tasks: [deliveryTask],
  listeners: [notifyWebhooks, noteDeleted],
  sweeps: [sweepDeliveries],
  stored: {
    migrations: import.meta.glob('./migrations/*.ts', { eager: true }),
    sealed: [{ table: 'webhooks', column: 'sealed_secret', purpose: ['webhook', 'company_id'] }],
    // A push's batch may still be running.
    provides: [provide(PUSHES, { pushedPaths, hasOthersChanges, notePushSave })],
  },
});
