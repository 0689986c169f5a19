import { serializeMessage } from '../../../../contracts/message';
import { describePublication } from '../../../../server/domain/links/links';
import { viewerPageOf } from '../../../../server/domain/links/theme';
import { notify } from '../../../../server/domain/notifications/notify';
import { readRelease } from '../../../../server/domain/publishing/live';
import type { Database } from '../../../../server/platform/database/connect';
import { fromJson } from '../../../../server/platform/database/json';
import { OutboundError } from '../../../../server/platform/outbound/failure';
import { guardedFetch } from '../../../../server/platform/outbound/fetch';
import { retryAfterMs } from '../../../../server/platform/outbound/retry-after';
import { again, type TaskContext, type TaskKind } from '../../../../server/platform/queue/task-kind';
import { unseal } from '../../../../server/platform/secrets/sealed';
import { DELIVERY_TASK, type EventData } from './deliveries';
import { webhookMessages } from './messages';
import { purposeOf, signedHeaders } from './signature';

/** The waits between attempts. Together they outlast a receiver that is down for a day. */
const RETRY_SECONDS = [5, 60, 300, 1800, 7200, 28_800, 86_400];
const TIMEOUT_MS = 30_000;
const LONGEST_PAUSE_MS = 86_400_000;
/** An older delivery waits for no pause but its own, so that a receiver which is always busy gathers no endless queue. */
const HELD_FOR_MS = 3 * 86_400_000;
const GONE = 410;

/** A published model's links and SKUs. They are added here, since only a running server knows its address. */
async function withLinks(context: TaskContext, data: EventData): Promise<object> {
  const kept = await readRelease(context.database, data.modelId ?? '', data.releaseId ?? null);
  if (!kept) return data;
  const { release, revision } = kept;
  const page = await viewerPageOf(context, data.companyId);
  return {
    ...data,
    ...describePublication(context.address.public, release, revision, page),
    variants: release.variants.map(({ index, name = '', sku = '' }) => ({ index, name, sku })),
  };
}

/** They stay listed, so that they can be sent again. */
async function dropPending(transaction: Database, webhookId: string): Promise<void> {
  await transaction
    .updateTable('webhook_deliveries')
    .set({ state: 'failed', status: null, error: serializeMessage(webhookMessages.switchedOff()), next_at: null })
    .where('webhook_id', '=', webhookId)
    .where('state', '=', 'pending')
    .execute();
}

/** Only the host is named, since the rest of an address may be a secret. */
function notifySwitchedOff(transaction: Database, companyId: string, url: string): Promise<void> {
  return notify(transaction, {
    companyId,
    scope: 'companyW',
    variant: 'warning',
    title: webhookMessages.goneTitle(),
    details: [webhookMessages.gone({ host: new URL(url).host })],
    link: { command: 'panel.open', args: { panel: 'automation' } },
  });
}

/** A 410 and a `Retry-After` speak for the address, so they hold for its other deliveries too. */
async function heed(transaction: Database, webhookId: string, status: number | null, pauseMs: number): Promise<void> {
  const webhook = transaction.updateTable('webhooks').where('id', '=', webhookId);
  if (status === GONE) {
    const gone = await webhook
      .set({ gone_at: Date.now() })
      .where('gone_at', 'is', null)
      .returning(['company_id', 'url'])
      .executeTakeFirst();
    if (gone) await notifySwitchedOff(transaction, gone.company_id, gone.url);
    await dropPending(transaction, webhookId);
  } else if (pauseMs) {
    const until = Date.now() + pauseMs;
    await webhook.set({ quiet_until: until }).where('quiet_until', '<', until).execute();
  }
}

const deliveryIn = (transaction: Database, id: string) =>
  transaction.updateTable('webhook_deliveries').where('id', '=', id);

export const deliveryTask: TaskKind<{ companyId: string; deliveryId: string }> = {
  name: DELIVERY_TASK,

  async run({ companyId, deliveryId }, context) {
    const { database, settings, signal } = context;
    const row = await database
      .selectFrom('webhook_deliveries as delivery')
      .innerJoin('webhooks', 'webhooks.id', 'delivery.webhook_id')
      .select(['type', 'data', 'attempts', 'delivery.created_at', 'webhook_id'])
      .select(['url', 'sealed_secret', 'gone_at', 'quiet_until'])
      .where('delivery.id', '=', deliveryId)
      .where('state', '=', 'pending')
      .executeTakeFirst();
    if (!row) return undefined;
    if (row.gone_at) return context.commit((transaction) => dropPending(transaction, row.webhook_id));
    if (row.quiet_until > Date.now() && row.created_at > Date.now() - HELD_FOR_MS) {
      await context.commit((transaction) =>
        deliveryIn(transaction, deliveryId).set({ next_at: row.quiet_until }).execute(),
      );
      return again(row.quiet_until - Date.now());
    }

    const data = await withLinks(context, fromJson(row, 'data'));
    const body = JSON.stringify({ type: row.type, timestamp: new Date(row.created_at).toISOString(), data });
    const secret = await unseal(settings, purposeOf(companyId), row.sealed_secret);
    const headers = { 'content-type': 'application/json', ...signedHeaders(secret, deliveryId, body) };

    const request = { method: 'POST', headers, body, signal, timeoutMs: TIMEOUT_MS, maxBytes: 1_000_000 };
    const { status, error, ok, final, pauseMs } = await guardedFetch(settings, row.url, request).then(
      (answer) => ({
        status: answer.status,
        error: null,
        ok: answer.ok,
        final: answer.status === GONE,
        pauseMs: answer.ok ? 0 : Math.ceil(Math.min(LONGEST_PAUSE_MS, retryAfterMs(answer.headers))),
      }),
      (failure: unknown) => {
        if (!(failure instanceof OutboundError)) throw failure;
        const cause = serializeMessage(failure.detail);
        return { status: null, error: cause, ok: false, final: !failure.transient, pauseMs: 0 };
      },
    );
    const seconds = ok || final ? undefined : RETRY_SECONDS[row.attempts];
    const waitMs = seconds && Math.max(seconds * 1000, pauseMs);
    await context.commit(async (transaction) => {
      await heed(transaction, row.webhook_id, status, pauseMs);
      await deliveryIn(transaction, deliveryId)
        .set({
          state: ok ? 'delivered' : waitMs ? 'pending' : 'failed',
          attempts: row.attempts + 1,
          status,
          error,
          next_at: waitMs ? Date.now() + waitMs : null,
        })
        .execute();
    });
    return waitMs ? again(waitMs) : undefined;
  },

  async fail(transaction, { deliveryId }, error) {
    await deliveryIn(transaction, deliveryId)
      .set({ state: 'failed', error: serializeMessage(error), next_at: null })
      .execute();
  },
};
