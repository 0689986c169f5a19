import { storedSettingsOf } from '../../../server/domain/companies/plugin-settings';
import type { Database } from '../../../server/platform/database/connect';
import { enqueue } from '../../../server/platform/queue/queue';
import { generateJob, lockStored } from './generate-job';
import type { AcceptedOrder } from './generations';

/** Returns the job's id. `provided` names a provider's model among the drafts. */
export async function startJob(transaction: Database, order: AcceptedOrder, provided?: string): Promise<string> {
  const before = await lockStored(transaction, order.modelId);
  const companySettings = await storedSettingsOf(transaction, order.companyId);
  return (await enqueue(transaction, generateJob, { ...order, before, provided, companySettings })).id;
}
