import { defineFeature } from '../../platform/feature';
import { manualRoutes } from './manual-routes';
import { outsidePluginRoutes } from './plugin-files';
import { siteRoutes } from './routes';

export default defineFeature({ routes: [manualRoutes, outsidePluginRoutes, siteRoutes] });
