import { sql } from 'kysely';
import type { ParsedInput } from '../../../contracts/api/endpoint';
import type { Language } from '../../../contracts/language';
import type { Message } from '../../../contracts/message';
import { fold } from '../../../contracts/text';
import { modelSummaries } from '../../../server/domain/models/queries';
import type { Backend } from '../../../server/platform/backend';
import type { Database } from '../../../server/platform/database/connect';
import { fromJson } from '../../../server/platform/database/json';
import { findJob } from '../../../server/platform/queue/queue';
import { translate } from '../../../server/platform/translate';
import { CREDITS } from '../../billing/server/api';
import { GENERATIONS, GENERATOR } from '../../generate/server/api';
import type { listStoreProducts, ProductFilter } from '../contract/endpoints';
import type { Store, StoreProduct, Sync } from '../contract/shopify';
import { readCause, type StoredCause } from './failure';
import type { PendingGeneration } from './make-task';
import { productsOf } from './products';
import { isEnabled } from './settings';
import { connectionOf, findStore, settingsOf, type StoreRow } from './stores';

/** The notes that no longer hold once the model is published. */
const WHY_NOT_LIVE = /^(sku\.|generation\.(staysDraft|waitsWithDraft))/;

/** The name of the block's file in `extensions/plinth-viewer/blocks`. */
const APP_BLOCK = 'viewer';

/** With its text in the caller's language. */
function describeCause(stored: StoredCause | undefined, language: Language): Message | undefined {
  const cause = stored && readCause(stored, language);
  return cause && { ...cause, message: translate(language, cause) };
}

async function describeSync(database: Database, store: StoreRow | undefined, language: Language): Promise<Sync> {
  if (!store) return { state: 'idle', read: 0, groups: [] };
  const rows = await productsOf(database, store.company_id)
    .select(({ fn }) => ['action', 'state', fn.countAll().as('count'), fn.sum('credits').as('credits')])
    .groupBy(['state', 'action'])
    .execute();
  const groups = rows.map((row) => ({ ...row, count: Number(row.count), credits: Number(row.credits) }));
  const reading = fromJson(store, 'reading');
  const failure = fromJson(store, 'failure');
  const finalState = failure?.state ?? (store.previewed ? 'previewed' : store.synced_at ? 'done' : 'idle');
  const making = groups.some(({ state }) => state === 'queued' || state === 'making');
  return {
    state: reading ? 'reading' : making ? 'making' : finalState,
    ...describeCause(failure?.saying, language),
    read: reading?.count ?? groups.reduce((sum, { count }) => sum + count, 0),
    groups,
    syncedTime: store.synced_at ?? undefined,
  };
}

export async function describeStore(backend: Backend, companyId: string, language: Language): Promise<Store> {
  const { database, settings, features } = backend;
  const prices = features.find(GENERATOR)?.offeredPrices(backend) ?? {};
  const credits = features.find(CREDITS);
  const store = await findStore(database, companyId);
  const connection = connectionOf(store);
  const block = new URLSearchParams({ template: 'product', target: 'mainSection' });
  return {
    ...settingsOf(store),
    shopifyUrl: store?.shop ?? '',
    offer: {
      enabled: isEnabled(settings),
      oauth: isEnabled(settings) && Boolean(settings.PLINTH_SHOPIFY_CLIENT_ID),
      installUrl: settings.PLINTH_SHOPIFY_INSTALL_URL,
      prices: {
        rugs: prices.rug ?? 0,
        wallart: prices['wall-art'] ?? 0,
        furniture: prices.furniture ?? 0,
      },
      furniture: prices.furniture !== undefined,
      welcomeCredits: credits?.welcome(settings),
      photos: prices.rug !== undefined,
    },
    connection: connection && {
      state: connection.state,
      method: connection.method,
      name: connection.name,
      themeEditorUrl: `https://${store!.shop}/admin/themes/current/editor?${block}&addAppBlockId=${encodeURIComponent(connection.clientId)}/${APP_BLOCK}`,
      webhooks: Boolean(store!.webhooks),
    },
    sync: await describeSync(database, store, language),
    credits: (await credits?.balance(database, companyId)) ?? 0,
  };
}

const STATUS = sql<
  StoreProduct['status']
>`case when model.id is null then 'none' when model.release_id is null then 'draft' else 'linked' end`;
const URGENCY = sql`case when shopify_products.state = 'making' then 0 when shopify_products.state = 'failed' then 1
  when action in ('create', 'update') then 2 when action = 'link' then 3 when action = 'unchanged' then 4 else 5 end`;

function conditionOf(filter: ProductFilter) {
  if (filter === 'all') return sql<boolean>`1 = 1`;
  if (filter === 'failed') return sql<boolean>`shopify_products.state = 'failed'`;
  if (filter === 'linked' || filter === 'draft' || filter === 'none') return sql<boolean>`${STATUS} = ${filter}`;
  return sql<boolean>`action = ${filter} and shopify_products.state != 'failed'`;
}

async function progressOf(
  { database, features }: Backend,
  companyId: string,
  { reference }: PendingGeneration,
): Promise<number> {
  const jobId = (await features.get(GENERATIONS).findGeneration(database, companyId, reference))?.jobId;
  const job = jobId ? await findJob(database, companyId, jobId) : undefined;
  return job?.progress ?? 0;
}

export async function listProducts(
  backend: Backend,
  companyId: string,
  { filter, search, offset, limit }: ParsedInput<typeof listStoreProducts>['query'],
  language: Language,
): Promise<{ items: StoreProduct[]; total: number }> {
  const { database } = backend;
  const pattern = `%${fold(search).replace(/[!%_]/g, '!$&')}%`;
  const matching = productsOf(database, companyId)
    .leftJoin(modelSummaries(database, companyId).as('model'), (join) =>
      join.onRef('model.id', '=', 'model_id').on('model.deleted_at', 'is', null),
    )
    .where(conditionOf(filter))
    .where(sql<boolean>`shopify_products.search_text like ${pattern} escape '!'`);
  const { total } = await matching.select(({ fn }) => fn.countAll().as('total')).executeTakeFirstOrThrow();
  const rows = await matching
    .leftJoin('shopify_media as media', (join) =>
      join
        .onRef('media.company_id', '=', 'shopify_products.company_id')
        .onRef('media.product_id', '=', 'shopify_products.product_id')
        .on('media.wanted', '=', 1),
    )
    .selectAll('shopify_products')
    .select([
      'model.name',
      'model.revision',
      'model.released_revision',
      'media.state as media',
      'media.failure',
      STATUS.as('status'),
    ])
    .orderBy(URGENCY)
    .orderBy('shopify_products.product_id')
    .offset(offset)
    .limit(limit)
    .execute();

  const items: StoreProduct[] = [];
  for (const { product_id: id, title, status, action, state, credits, ...row } of rows) {
    const { sizes, reason, leftOut } = fromJson(row, 'plan');
    const making = fromJson(row, 'making');
    const noteDetails = (fromJson(row, 'notes') ?? [])
      .map((note) => readCause(note, language))
      .filter(({ code }) => state !== 'done' || row.released_revision !== row.revision || !WHY_NOT_LIVE.test(code));
    items.push({
      id,
      title,
      status,
      action,
      state,
      credits,
      sizes,
      reason,
      leftOut,
      skus: fromJson(row, 'listing').variants.flatMap(({ sku }) => sku || []),
      link: row.link ?? undefined,
      model: row.name === null ? undefined : { id: row.model_id!, name: row.name },
      progress: making && (await progressOf(backend, companyId, making)),
      notes: noteDetails.map((note) => translate(language, note)),
      noteDetails,
      media: row.media ? { state: row.media, ...describeCause(fromJson(row, 'failure'), language) } : undefined,
    });
  }
  return { items, total: Number(total) };
}
