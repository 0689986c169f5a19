import type { FastifyInstance } from 'fastify';
import type { Backend } from '../../../server/platform/backend';
import type { Database } from '../../../server/platform/database/connect';
import { HttpError } from '../../../server/platform/errors/http-error';
import { offload } from '../../../server/platform/offload/offload';
import { enqueueTask } from '../../../server/platform/queue/tasks';
import { endConnection, forgetStore } from './disconnect';
import { shopifyMessages } from './messages';
import { productTask } from './read-task';
import { emptyShelf } from './shelf';
import { isSignedWebhook } from './signatures';
import { connectionOf, isAutomatic, withStore, type StoreRow } from './stores';
import { WEBHOOK_PATH } from './subscribe-task';
import { appSecret } from './tokens';
import type { WebhookBody } from './webhook-body';
import { readWebhookBody } from './webhook-offload';

interface Delivery {
  id: string;
  topic: string;
  triggeredAt: number;
  body: WebhookBody;
}

/** An app that subscribes in its own settings gets whole products. */
const MAX_BYTES = 10_000_000;
/** Shopify gives up on a delivery after four hours. */
const REMEMBERED_MS = 86_400_000;

/**
 * Only the body is signed, so a webhook that ends a connection must name its store there. A product is read afresh, whatever the
 * body says. Plinth holds nothing about a store's customers, so their two topics need nothing done.
 */
async function receive(
  transaction: Database,
  store: StoreRow,
  { id, topic, triggeredAt, body }: Delivery,
): Promise<void> {
  const companyId = store.company_id;
  const seen = transaction
    .insertInto('shopify_deliveries')
    .values({ company_id: companyId, id, created_at: Date.now() });
  if (
    id &&
    !(await seen
      .onConflict((conflict) => conflict.doNothing())
      .returning('id')
      .executeTakeFirst())
  )
    return;

  if (topic.startsWith('products/') && body.id && isAutomatic(store))
    await enqueueTask(transaction, productTask, { companyId, productId: body.id }, { key: String(body.id) });
  // A late uninstall webhook must not end a connection that was made after it.
  const connection = connectionOf(store);
  if (
    topic === 'app/uninstalled' &&
    body.myshopify_domain === store.shop &&
    connection &&
    !(triggeredAt < connection.since)
  )
    await endConnection(transaction, store, 'uninstalled');
  if (topic === 'shop/redact' && body.shop_domain === store.shop && !store.connected_shop) {
    await emptyShelf(transaction, store.shop, companyId);
    await forgetStore(transaction, store);
  }
}

/** Anyone can type a store's address, so only companies that have connected it, now or earlier, count. */
function storesAt(database: Database, shop: string): Promise<StoreRow[]> {
  return database
    .selectFrom('shopify_stores')
    .selectAll()
    .where('shop', '=', shop)
    .where(({ eb, or }) => or([eb('connection', 'is not', null), eb('read_at', '>', 0)]))
    .execute();
}

export async function webhookRoute(app: FastifyInstance, backend: Backend): Promise<void> {
  const { database, settings, jobs } = backend;
  await app.register(async (scope) => {
    // The signature is over the exact bytes.
    scope.removeAllContentTypeParsers();
    scope.addContentTypeParser('*', { parseAs: 'buffer' }, (_request, body, done) => done(null, body));
    scope.post<{ Body?: Buffer }>(
      WEBHOOK_PATH,
      { bodyLimit: MAX_BYTES },
      async ({ body = Buffer.alloc(0), headers }) => {
        const header = (name: string): string => String(headers[`x-shopify-${name}`] ?? '').slice(0, 200);
        const isSigned = (secret?: string): boolean => isSignedWebhook(secret, body, header('hmac-sha256'));
        const stores: StoreRow[] = [];
        const byOperator = isSigned(settings.PLINTH_SHOPIFY_CLIENT_SECRET);
        for (const store of await storesAt(database, header('shop-domain')))
          if (store.sealed_secret ? isSigned(await appSecret(settings, store).catch(() => undefined)) : byOperator)
            stores.push(store);
        if (!stores.length && !byOperator) throw new HttpError(401, shopifyMessages.invalidWebhookSignature());

        const delivery = {
          id: header('webhook-id'),
          topic: header('topic'),
          triggeredAt: Date.parse(header('triggered-at')),
          body: await offload(backend, readWebhookBody, body),
        };
        if (byOperator && !stores.length && delivery.topic === 'shop/redact')
          await emptyShelf(database, delivery.body.shop_domain ?? '');
        for (const { company_id } of stores)
          await withStore(database, company_id, (transaction, store) => receive(transaction, store, delivery));
        jobs.wake();
        return { received: true };
      },
    );
  });
}

export async function forgetDeliveries({ database }: Backend): Promise<void> {
  await database
    .deleteFrom('shopify_deliveries')
    .where('created_at', '<', Date.now() - REMEMBERED_MS)
    .execute();
}
