import type { Database } from '../../platform/database/connect';
import { idKey, skuKey, urlKey, type ProductKey } from '../../platform/database/product-keys';
import { modelSummaries } from '../models/queries';
import { publishedRelease } from '../publishing/live-releases';

export interface Wanted {
  product?: string;
  sku?: string;
  url?: string;
}

export interface Match {
  model: string;
  variant: number | null;
}

const ROWS_AT_ONCE = 500;

/** Replaces all keys that came from `source`. */
export async function setKeys(
  transaction: Database,
  companyId: string,
  source: string,
  keys: (ProductKey & { modelId: string })[],
): Promise<void> {
  await transaction
    .deleteFrom('product_keys')
    .where('company_id', '=', companyId)
    .where('source', '=', source)
    .execute();
  // If two variants share a SKU, the first wins.
  const distinct = new Map(keys.toReversed().map((each) => [each.key, each]));
  const rows = [...distinct.values()].map(({ modelId, ...key }) => ({
    ...key,
    company_id: companyId,
    source,
    model_id: modelId,
  }));
  for (let at = 0; at < rows.length; at += ROWS_AT_ONCE)
    await transaction
      .insertInto('product_keys')
      .values(rows.slice(at, at + ROWS_AT_ONCE))
      .execute();
}

interface Found extends Match {
  /** The live release tells its variants apart by SKU. */
  hasSkus: boolean;
}

/** Null where a store says that the key is a product whose model is not live. Undefined where nothing has the key. */
async function liveMatch(
  database: Database,
  companyId: string,
  key: string,
  query = '',
): Promise<Found | null | undefined> {
  const rows = await database
    .selectFrom('product_keys')
    .innerJoin(modelSummaries(database, companyId).as('model'), 'model.id', 'product_keys.model_id')
    .select(['model.id', 'release_id', 'variant', 'query', 'product_keys.source'])
    .where('product_keys.company_id', '=', companyId)
    .where('key', '=', key)
    .where('deleted_at', 'is', null)
    .orderBy('model.created_at', 'desc')
    .orderBy('variant')
    .execute();
  const given = new Set(query.split('&'));
  const fitting = rows.filter((row) => !row.query || row.query.split('&').every((pair) => given.has(pair)));
  // A store knows best which product has a key now, and its link may have been made by hand.
  const ofStore = fitting.filter(({ source }) => source.startsWith('store:'));
  const candidates = (ofStore.length ? ofStore : fitting).toSorted((a, b) => b.query.length - a.query.length);
  for (const { id, release_id, variant } of candidates) {
    const live = release_id ? (await publishedRelease(database, id))?.variants : undefined;
    if (live?.some(({ index }) => index === (variant ?? index)))
      return { model: id, variant, hasSkus: live.some(({ sku }) => sku) };
  }
  return ofStore.length ? null : undefined;
}

/** Finds a live model by the store's id, then by SKU, then by URL. */
export async function findLive(database: Database, companyId: string, wanted: Wanted): Promise<Match | undefined> {
  const sku = skuKey(wanted.sku ?? '');
  for (const key of [wanted.product && idKey(wanted.product), sku]) {
    const found = key ? await liveMatch(database, companyId, key) : undefined;
    if (found !== undefined) return found ? { model: found.model, variant: found.variant } : undefined;
  }
  const url = urlKey(wanted.url ?? '');
  const found = url && (await liveMatch(database, companyId, url.key, url.query));
  // The page's model stands for a SKU that it lacks only if it has none. Otherwise it would show another variant.
  return found && !(sku && found.hasSkus) ? { model: found.model, variant: null } : undefined;
}
