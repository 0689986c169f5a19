import { defineFeature } from '../../../server/platform/feature';
import { prepareJob } from './prepare-job';
import { prepareRoutes } from './routes';

export default defineFeature({
  requires: ['viewport', 'details', 'transform'],
  endpoints: [prepareRoutes],
  jobs: [prepareJob],
});
