// A live SKU belongs to one variant in a company.
import { foldCase } from '../../../contracts/letter-case';
import type { Message } from '../../../contracts/message';
import { holderName, type SkuHolder } from '../../../contracts/model';
import type { Database } from '../../platform/database/connect';
import { fromJson } from '../../platform/database/json';
import { skuKey } from '../../platform/database/product-keys';
import type { ModelRef } from '../../platform/storage-keys';
import type { Label } from '../models/search-text';
import { skuMessages } from './messages';

const releaseKeys = (database: Database, companyId: string) =>
  database
    .selectFrom('product_keys as own')
    .where('own.company_id', '=', companyId)
    .where('own.source', 'like', 'release:%');

/** The live models that share a SKU or a product address with another, or that have one SKU twice. */
export const duplicated = (database: Database, companyId: string) =>
  releaseKeys(database, companyId).innerJoin('product_keys as other', (join) =>
    join
      .onRef('other.company_id', '=', 'own.company_id')
      .onRef('other.key', '=', 'own.key')
      .onRef('other.query', '=', 'own.query')
      .onRef('other.source', '!=', 'own.source')
      .on('other.source', 'like', 'release:%'),
  );

/** The live variants of other models that have any of these SKUs. */
export async function liveHolders(
  database: Database,
  { companyId, modelId }: ModelRef,
  skus: string[],
): Promise<SkuHolder[]> {
  const keys = skus.flatMap((sku) => skuKey(sku) ?? []);
  if (!keys.length) return [];
  const rows = await releaseKeys(database, companyId)
    .innerJoin('models', 'models.id', 'own.model_id')
    .innerJoin('releases', 'releases.id', 'models.release_id')
    .select(['models.id', 'models.name', 'own.variant', 'releases.manifest'])
    .where('own.key', 'in', keys)
    .where('own.model_id', '!=', modelId)
    .execute();
  return rows.map((row) => {
    const { id, name, variant } = row;
    const live = fromJson(row, 'manifest').variants.find(({ index }) => index === variant)!;
    return { sku: live.sku, modelId: id, name, variant: live.index, variantName: live.name };
  });
}

/**
 * Why `variants` cannot be all that is live of a model: another variant has one of their SKUs.
 * A variant keeps a SKU that it has `live` already.
 */
export async function skuClash(
  database: Database,
  model: ModelRef,
  variants: Label[],
  live: Label[] = [],
): Promise<Message | undefined> {
  const fresh = variants.filter(
    ({ index, sku }) =>
      foldCase(sku) && !live.some((old) => old.index === index && foldCase(old.sku) === foldCase(sku)),
  );
  for (const { index, sku, name } of fresh) {
    const twin = variants.find((other) => other.index !== index && foldCase(other.sku) === foldCase(sku));
    if (twin) return skuMessages.twice({ sku, one: name || String(index), other: twin.name || String(twin.index) });
  }
  const [holder] = await liveHolders(
    database,
    model,
    fresh.map(({ sku }) => sku),
  );
  return holder && skuMessages.live({ sku: holder.sku, other: holderName(holder) });
}
