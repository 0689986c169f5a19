import { randomUUID } from 'node:crypto';
import type { Actor } from '../../../../contracts/actor';
import type { Message } from '../../../../contracts/message';
import type { Database } from '../../../../server/platform/database/connect';
import { toJson } from '../../../../server/platform/database/json';
import { enqueueTask } from '../../../../server/platform/queue/tasks';

export const DELIVERY_TASK = 'webhook';

/** An event's payload, captured when it happened. */
export interface EventData {
  companyId: string;
  modelId?: string;
  name?: string;
  actor?: Actor;
  releaseId?: string;
  job?: { id: string; kind: string };
  error?: string;
  errorDetail?: Message;
}

export function scheduleDelivery(transaction: Database, companyId: string, deliveryId: string): Promise<void> {
  return enqueueTask(transaction, { name: DELIVERY_TASK }, { companyId, deliveryId }, { key: deliveryId });
}

export async function deliver(transaction: Database, webhookId: string, type: string, data: EventData): Promise<void> {
  const id = randomUUID();
  await transaction
    .insertInto('webhook_deliveries')
    .values({
      id,
      company_id: data.companyId,
      webhook_id: webhookId,
      type,
      data: toJson(data),
      state: 'pending',
      attempts: 0,
      created_at: Date.now(),
    })
    .execute();
  await scheduleDelivery(transaction, data.companyId, id);
}
