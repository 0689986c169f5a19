import { defineFeature } from '../feature';
import { probeRoutes } from './probes';

export default defineFeature({ routes: [probeRoutes] });
