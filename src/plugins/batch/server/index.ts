import type { Backend } from '../../../server/platform/backend';
import { defineFeature } from '../../../server/platform/feature';
import { BATCH_DAYS } from '../contract';
import { batchTask } from './batch-task';
import { catalogueRoutes } from './catalogue/routes';
import { batchRoutes } from './routes';

async function sweepBatches({ database }: Backend): Promise<void> {
  await database
    .deleteFrom('batches')
    .where('created_at', '<', Date.now() - BATCH_DAYS * 86_400_000)
    .execute();
}

export default defineFeature({
  requires: ['library', 'macros'],
  endpoints: [batchRoutes, catalogueRoutes],
  tasks: [batchTask],
  sweeps: [sweepBatches],
});
