import { defineFeature } from '../../../server/platform/feature';
import { eventRoutes } from './event-routes';
import { forgetPurged } from './purge-listener';
import { reportRoutes } from './report-routes';

export default defineFeature({
  endpoints: [reportRoutes],
  routes: [eventRoutes],
  listeners: [forgetPurged],
  stored: { company: { tablesWithoutFiles: ['event_counts'] } },
});
