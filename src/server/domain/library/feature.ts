import { defineFeature } from '../../platform/feature';
import { deleteRoutes } from './delete-routes';
import { purgeExpired } from './deleted-models';
import { modelJobRoutes } from './job-routes';
import { mappingRoutes } from './mapping-routes';
import { searchRoutes } from './search-routes';

export default defineFeature({
  endpoints: [searchRoutes, modelJobRoutes, deleteRoutes, mappingRoutes],
  sweeps: [purgeExpired],
});
