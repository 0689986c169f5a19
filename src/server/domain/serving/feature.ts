import { defineFeature } from '../../platform/feature';
import { cdnRoutes } from './cdn-routes';
import { halfRoutes } from './half-routes';
import { purgeWhenWithdrawn } from './purge-listener';
import { purgeTask } from './purge-task';
import { sdkRoutes } from './sdk-routes';
import { viewerRoutes } from './viewer-routes';

export default defineFeature({
  routes: [cdnRoutes, sdkRoutes, halfRoutes, viewerRoutes],
  tasks: [purgeTask],
  listeners: [purgeWhenWithdrawn],
});
