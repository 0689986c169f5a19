import { defineFeature } from '../../platform/feature';
import { draftFileJob } from './draft-file-job';
import { serviceRoutes } from './routes';

export default defineFeature({
  endpoints: [serviceRoutes],
  jobs: [draftFileJob],
});
