import type { Database } from '../adapters/database/connect';
import { enqueue } from '../jobs/queue';
import type { AcceptedOrder } from './generations';
import { generateJob, lockStored } from './generate-job';

/** Returns the job's id. `provided` names a provider's model among the drafts. */
export async function startJob(transaction: Database, order: AcceptedOrder, provided?: string): Promise<string> {
  const before = await lockStored(transaction, order.modelId);
  return (await enqueue(transaction, generateJob, { ...order, before, provided })).id;
}
