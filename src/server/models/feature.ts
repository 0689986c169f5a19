import { defineFeature } from '../feature';
import { conversionRoutes } from './conversion-routes';
import { modelRoutes } from './routes';
import { sceneRoutes } from './scene-routes';
import { serviceRoutes } from './service-routes';
import { sweepUnusedUploads } from './sweep';

export default defineFeature({
  endpoints: [conversionRoutes, modelRoutes, sceneRoutes, serviceRoutes],
  sweeps: [sweepUnusedUploads],
});
