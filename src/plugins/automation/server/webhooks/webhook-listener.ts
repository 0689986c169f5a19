import { defineListener, LIVE_EVENTS, type ModelEvent } from '../../../../server/domain/events/model-events';
import { findStoredModel } from '../../../../server/domain/models/queries';
import { fromJson } from '../../../../server/platform/database/json';
import type { WebhookEvent } from '../../contract/webhooks';
import { deliver } from './deliveries';

const EVENTS = [...LIVE_EVENTS, 'failed'] as const;

/** A roll back and a restored live model change what visitors see, as publishing does. */
function typeOf(event: ModelEvent & { type: (typeof EVENTS)[number] }, live: boolean): WebhookEvent | undefined {
  if (event.type === 'failed') return event.incidental ? undefined : 'model.failed';
  if (event.type === 'restored' || event.type === 'rolledBack') return live ? 'model.published' : undefined;
  return `model.${event.type}`;
}

export const notifyWebhooks = defineListener(EVENTS, async (transaction, event) => {
  const { companyId, modelId, actor } = event;
  const webhooks = await transaction
    .selectFrom('webhooks')
    .select(['id', 'events'])
    .where('company_id', '=', companyId)
    .execute();
  if (!webhooks.length) return;
  const model = await findStoredModel(transaction, event);
  const type = typeOf(event, Boolean(model?.release_id));
  const data = {
    companyId,
    modelId,
    name: model?.name,
    actor,
    ...(type === 'model.published' && { releaseId: model!.release_id! }),
    ...(event.type === 'failed' && { job: event.job, error: event.error.message, errorDetail: event.error }),
  };
  for (const webhook of webhooks)
    if (type && fromJson(webhook, 'events').includes(type)) await deliver(transaction, webhook.id, type, data);
});
