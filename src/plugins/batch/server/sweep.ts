import type { Backend } from '../../../server/platform/backend';
import { BATCH_DAYS } from '../contract';

export async function sweepBatches({ database }: Backend): Promise<void> {
  await database
    .deleteFrom('batches')
    .where('created_at', '<', Date.now() - BATCH_DAYS * 86_400_000)
    .execute();
}
