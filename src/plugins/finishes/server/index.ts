import { defineFeature, provide } from '../../../server/platform/feature';
import { FINISH_LIBRARY } from './api';
import { finishesOf, finishFolder } from './records';
import { finishRoutes } from './routes';
import { storedFinishes } from './stored';

export default defineFeature({
  requires: ['materials', 'variants', 'viewport', 'details', 'editor'],
  endpoints: [finishRoutes],
  provides: [provide(FINISH_LIBRARY, { finishesOf, finishFolder })],
  stored: storedFinishes,
});
