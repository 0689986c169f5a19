import { defineFeature, provide } from '../../../server/platform/feature';
import { PRODUCT_PRICES } from '../../billing/server/api';
import { GENERATIONS, GENERATOR } from './api';
import { generateModel } from './generate';
import { generateJob } from './generate-job';
import { anyWorking, findGeneration } from './generations';
import { offeredPrices } from './offer';
import { photoRoutes } from './photo-routes';
import { providerTask } from './provider-task';
import { relabel } from './relabel';
import { reviewRoutes } from './review-routes';
import { generationRoutes } from './routes';
import { generateSettings } from './settings';
import { sourceRoutes } from './source-routes';
import { sourcesJob } from './sources-job';

export default defineFeature({
  requires: ['upload'],
  settings: generateSettings,
  endpoints: [generationRoutes, sourceRoutes, reviewRoutes, photoRoutes],
  jobs: [generateJob, sourcesJob],
  tasks: [providerTask],
  provides: [provide(GENERATOR, { generateModel, offeredPrices }), provide(PRODUCT_PRICES, offeredPrices)],
  stored: {
    migrations: import.meta.glob('./migrations/*.ts', { eager: true }),
    provides: [provide(GENERATIONS, { findGeneration, relabel })],
    company: { isBusy: anyWorking },
  },
});
