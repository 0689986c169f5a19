import { defineFeature } from '../../../server/platform/feature';
import { probeRoutes } from './probes';
import { checkRoute } from './routes';

export default defineFeature({ endpoints: [checkRoute], routes: [probeRoutes] });
