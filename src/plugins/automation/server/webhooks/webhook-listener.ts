import type { ModelEvent } from '../../../../server/domain/events/model-events';
import type { Database } from '../../../../server/platform/database/connect';
import { fromJson } from '../../../../server/platform/database/json';
import type { WebhookEvent } from '../../contract/webhooks';
import { deliver } from './deliveries';

/** A roll back and a restored live model change what visitors see, as publishing does. */
function typeOf(event: ModelEvent, live: boolean): WebhookEvent | undefined {
  if (event.type === 'failed') return event.incidental ? undefined : 'model.failed';
  if (event.type === 'purged') return undefined;
  if (event.type === 'restored' || event.type === 'rolledBack') return live ? 'model.published' : undefined;
  return `model.${event.type}`;
}

export async function notifyWebhooks(transaction: Database, event: ModelEvent): Promise<void> {
  const { companyId, modelId } = event;
  const webhooks = await transaction
    .selectFrom('webhooks')
    .select(['id', 'events'])
    .where('company_id', '=', companyId)
    .execute();
  if (!webhooks.length) return;
  const model = await transaction
    .selectFrom('models')
    .select(['name', 'release_id'])
    .where('id', '=', modelId)
    .executeTakeFirst();
  const type = typeOf(event, Boolean(model?.release_id));
  const data = {
    companyId,
    modelId,
    name: model?.name,
    ...(type === 'model.published' && { releaseId: model!.release_id! }),
    ...(event.type === 'failed' && { job: event.job, error: event.error.message, errorDetail: event.error }),
  };
  for (const webhook of webhooks)
    if (type && fromJson(webhook, 'events').includes(type)) await deliver(transaction, webhook.id, type, data);
}
