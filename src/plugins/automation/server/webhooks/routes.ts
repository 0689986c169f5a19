import { randomUUID } from 'node:crypto';
import { describeError } from '../../../../contracts/message';
import type { Api } from '../../../../server/domain/access/api';
import type { Backend } from '../../../../server/platform/backend';
import type { Database } from '../../../../server/platform/database/connect';
import { fromJson, toJson } from '../../../../server/platform/database/json';
import { limit } from '../../../../server/platform/database/rate-limit';
import { HttpError } from '../../../../server/platform/errors/http-error';
import { checkOutbound } from '../../../../server/platform/outbound/fetch';
import { seal } from '../../../../server/platform/secrets/sealed';
import { createWebhook, deleteWebhook, listWebhooks, sendWebhook, type Delivery } from '../../contract/webhooks';
import { deliver, scheduleDelivery } from './deliveries';
import { webhookMessages } from './messages';
import { newSecret, purposeOf } from './signature';

const MAX_WEBHOOKS = 10;
const DELIVERIES_SHOWN = 20;
const MANUAL_SENDS = { max: 120, seconds: 3600 };

const webhooksOf = (database: Database, companyId: string) =>
  database.selectFrom('webhooks').select(['id', 'url', 'events', 'gone_at']).where('company_id', '=', companyId);

async function deliveriesOf(database: Database, webhookId: string): Promise<Delivery[]> {
  const rows = await database
    .selectFrom('webhook_deliveries')
    .selectAll()
    .where('webhook_id', '=', webhookId)
    .orderBy('created_at', 'desc')
    .limit(DELIVERIES_SHOWN)
    .execute();
  return rows.map(({ id, type, state, attempts, ...row }) => ({
    id,
    type,
    modelName: fromJson(row, 'data').name,
    state,
    attempts,
    status: row.status ?? undefined,
    ...describeError(row.error),
    createdTime: row.created_at,
    nextTime: row.next_at ?? undefined,
  }));
}

/** Call it when a pause is lifted, or later events would overtake those that it held. */
async function wakeHeld(transaction: Database, companyId: string, webhookId: string): Promise<void> {
  const held = await transaction
    .selectFrom('webhook_deliveries')
    .select('id')
    .where('webhook_id', '=', webhookId)
    .where('state', '=', 'pending')
    .orderBy('created_at')
    .execute();
  for (const { id } of held) await scheduleDelivery(transaction, companyId, id);
}

async function send(transaction: Database, companyId: string, webhookId: string, deliveryId?: string): Promise<void> {
  const own = webhooksOf(transaction, companyId).select('quiet_until').where('id', '=', webhookId);
  const webhook = await own.executeTakeFirst();
  if (!webhook) throw new HttpError(404, webhookMessages.notFound());
  // Whoever sends by hand wants it tried now, whatever the address answered before.
  await transaction
    .updateTable('webhooks')
    .set({ gone_at: null, quiet_until: 0 })
    .where('id', '=', webhookId)
    .execute();
  if (webhook.quiet_until > Date.now()) await wakeHeld(transaction, companyId, webhookId);
  if (!deliveryId) return deliver(transaction, webhookId, 'ping', { companyId });
  const { numUpdatedRows } = await transaction
    .updateTable('webhook_deliveries')
    .set({ state: 'pending', next_at: null })
    .where('id', '=', deliveryId)
    .where('webhook_id', '=', webhookId)
    .executeTakeFirst();
  if (!numUpdatedRows) throw new HttpError(404, webhookMessages.noDelivery());
  await scheduleDelivery(transaction, companyId, deliveryId);
}

export function webhookRoutes(api: Api, { database, jobs, settings }: Backend): void {
  api(listWebhooks, async ({ caller }) => {
    const rows = await webhooksOf(database, caller.companyId).orderBy('created_at').execute();
    const items = rows.map(async (row) => ({
      id: row.id,
      url: row.url,
      events: fromJson(row, 'events'),
      switchedOffTime: row.gone_at ?? undefined,
      deliveries: await deliveriesOf(database, row.id),
    }));
    return { items: await Promise.all(items) };
  });

  api(createWebhook, async ({ caller: { companyId }, body: { url, ...body } }) => {
    if ((await webhooksOf(database, companyId).execute()).length >= MAX_WEBHOOKS)
      throw new HttpError(413, webhookMessages.tooMany({ limit: MAX_WEBHOOKS }));
    await checkOutbound(settings, url).catch((error: unknown) => {
      throw error instanceof HttpError ? new HttpError(error.statusCode, error.detail, 'url') : error;
    });
    const id = randomUUID();
    const secret = newSecret();
    const events = [...new Set(body.events)];
    await database
      .insertInto('webhooks')
      .values({
        id,
        company_id: companyId,
        url,
        events: toJson(events),
        sealed_secret: await seal(settings, purposeOf(companyId), secret),
        created_at: Date.now(),
      })
      .execute();
    return { id, url, events, deliveries: [], secret };
  });

  api(deleteWebhook, async ({ caller, params }) => {
    const { numDeletedRows } = await database
      .deleteFrom('webhooks')
      .where('id', '=', params.uuid)
      .where('company_id', '=', caller.companyId)
      .executeTakeFirst();
    if (!numDeletedRows) throw new HttpError(404, webhookMessages.notFound());
    return {};
  });

  api(sendWebhook, async ({ caller, params, body }) => {
    await limit(database, `webhook ${caller.companyId}`, MANUAL_SENDS);
    await database
      .transaction()
      .execute((transaction) => send(transaction, caller.companyId, params.uuid, body.delivery));
    jobs.wake();
    return {};
  });
}
