import { serializeMessage } from '../../contracts/message';
import type { Release } from '../../contracts/release';
import { unseal } from '../adapters/sealed';
import { again, type TaskContext, type TaskKind } from '../jobs/task-kind';
import { OutboundError } from '../outbound/failure';
import { guardedFetch } from '../outbound/fetch';
import { describePublication } from '../publishing/links';
import { viewerPageOf } from '../theme/theme';
import { DELIVERY_TASK, type EventData } from './deliveries';
import { purposeOf, signedHeaders } from './signature';

/** The waits between attempts. Together they outlast a receiver that is down for a day. */
const RETRY_SECONDS = [5, 60, 300, 1800, 7200, 28_800, 86_400];
const TIMEOUT_MS = 10_000;
const GONE = 410;

/** A published model's links and SKUs. They are added here, since only a running server knows its address. */
async function withLinks(context: TaskContext, data: EventData): Promise<object> {
  const row = await context.database
    .selectFrom('releases')
    .select(['manifest', 'revision'])
    .where('id', '=', data.releaseId ?? '')
    .executeTakeFirst();
  if (!row) return data;
  const release = JSON.parse(row.manifest) as Release;
  const page = await viewerPageOf(context, data.companyId);
  return {
    ...data,
    ...describePublication(context.address.public, release, row.revision, page),
    variants: release.variants.map(({ index, name = '', sku = '' }) => ({ index, name, sku })),
  };
}

export const deliveryTask: TaskKind<{ companyId: string; deliveryId: string }> = {
  name: DELIVERY_TASK,

  async run({ companyId, deliveryId }, context) {
    const { database, settings, signal } = context;
    const row = await database
      .selectFrom('webhook_deliveries as delivery')
      .innerJoin('webhooks', 'webhooks.id', 'delivery.webhook_id')
      .select(['type', 'data', 'attempts', 'delivery.created_at', 'url', 'sealed_secret'])
      .where('delivery.id', '=', deliveryId)
      .where('state', '=', 'pending')
      .executeTakeFirst();
    if (!row) return undefined;
    const data = await withLinks(context, JSON.parse(row.data) as EventData);
    const body = JSON.stringify({ type: row.type, timestamp: new Date(row.created_at).toISOString(), data });
    const secret = await unseal(settings, purposeOf(companyId), row.sealed_secret);
    const headers = { 'content-type': 'application/json', ...signedHeaders(secret, deliveryId, body) };

    const request = { method: 'POST', headers, body, signal, timeoutMs: TIMEOUT_MS, maxBytes: 1_000_000 };
    const { status, error, ok, final } = await guardedFetch(settings, row.url, request).then(
      (answer) => ({ status: answer.status, error: null, ok: answer.ok, final: answer.status === GONE }),
      (failure: unknown) => {
        if (!(failure instanceof OutboundError)) throw failure;
        return { status: null, error: serializeMessage(failure.detail), ok: false, final: !failure.transient };
      },
    );
    const wait = ok || final ? undefined : RETRY_SECONDS[row.attempts];
    await context.commit((transaction) =>
      transaction
        .updateTable('webhook_deliveries')
        .set({
          state: ok ? 'delivered' : wait ? 'pending' : 'failed',
          attempts: row.attempts + 1,
          status,
          error,
          next_at: wait ? Date.now() + wait * 1000 : null,
        })
        .where('id', '=', deliveryId)
        .execute(),
    );
    return wait ? again(wait * 1000) : undefined;
  },

  async fail(transaction, { deliveryId }, error) {
    await transaction
      .updateTable('webhook_deliveries')
      .set({ state: 'failed', error: serializeMessage(error), next_at: null })
      .where('id', '=', deliveryId)
      .execute();
  },
};
