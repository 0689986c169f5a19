import type { Release } from '../../contracts/release';
import type { Database } from '../adapters/database/connect';
import { idKey, skuKey, urlKey, type ProductKey } from './keys';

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

async function liveMatch(database: Database, companyId: string, key: string, query = ''): Promise<Match | undefined> {
  const rows = await database
    .selectFrom('product_keys')
    .innerJoin('models', 'models.id', 'product_keys.model_id')
    .select(['models.id', 'release_id', 'variant', 'query'])
    .where('product_keys.company_id', '=', companyId)
    .where('key', '=', key)
    .where('release_id', 'is not', null)
    // A store's link may have been made by hand, so it wins over a release's keys.
    .orderBy(({ eb }) => eb('product_keys.source', 'like', 'store:%'), 'desc')
    .orderBy('models.created_at', 'desc')
    .execute();
  const given = new Set(query.split('&'));
  const fitting = rows.filter((row) => !row.query || row.query.split('&').every((pair) => given.has(pair)));
  for (const { id, release_id, variant } of fitting.toSorted((a, b) => b.query.length - a.query.length)) {
    const release = await database
      .selectFrom('releases')
      .select('manifest')
      .where('id', '=', release_id)
      .executeTakeFirst();
    const live = release && (JSON.parse(release.manifest) as Release).variants;
    if (live?.some(({ index }) => index === (variant ?? index))) return { model: id, variant };
  }
  return undefined;
}

/** Finds a live model by the store's id, then by SKU, then by URL. */
export async function findLive(database: Database, companyId: string, wanted: Wanted): Promise<Match | undefined> {
  const url = urlKey(wanted.url ?? '');
  const tries = [[wanted.product && idKey(wanted.product)], [skuKey(wanted.sku ?? '')], [url?.key, url?.query]];
  for (const [key, query] of tries) {
    const match = key && (await liveMatch(database, companyId, key, query));
    if (match) return match;
  }
  return undefined;
}
