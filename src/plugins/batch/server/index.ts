import { defineFeature } from '../../../server/platform/feature';
import { batchTask } from './batch-task';
import { catalogueRoutes } from './catalogue/routes';
import { batchRoutes } from './routes';
import { sweepBatches } from './sweep';

export default defineFeature({
  requires: ['library', 'macros'],
  endpoints: [batchRoutes, catalogueRoutes],
  tasks: [batchTask],
  sweeps: [sweepBatches],
  stored: { migrations: import.meta.glob('./migrations/*.ts', { eager: true }) },
});
