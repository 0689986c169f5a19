import { defineFeature } from '../../../server/platform/feature';
import { environmentJob } from './environment-job';
import { environmentRoutes } from './routes';

export default defineFeature({
  endpoints: [environmentRoutes],
  jobs: [environmentJob],
});
