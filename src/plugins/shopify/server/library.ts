// What a sync needs to know about the company's models.
import { fold } from '../../../contracts/text';
import { offeredOf } from '../../../core';
import { draftsOf, searchTextsOf } from '../../../server/domain/models/queries';
import { labelsOf, type Label } from '../../../server/domain/models/search-text';
import { uploadIn } from '../../../server/domain/models/upload-files';
import type { Database } from '../../../server/platform/database/connect';
import { fromJson } from '../../../server/platform/database/json';
import { skuKey } from '../../../server/platform/database/product-keys';
import { sizeKey } from './recipe';

export interface KnownModel {
  id: string;
  /** `size` is the `sizeKey` of one that was made from a photo, and `storeIds` are the store's variants that it was made for. */
  variants: (Label & { size?: string; storeIds?: string[] })[];
}

/** Published ones first, and then the newest. */
export async function knownModels(
  database: Database,
  companyId: string,
  ids: string[],
): Promise<Map<string, KnownModel>> {
  const rows = await draftsOf(database, companyId, ids);
  return new Map(
    rows.map((row) => {
      const { id } = row;
      const document = fromJson(row, 'document');
      const made = uploadIn(row).generated?.variants ?? [];
      const variants = labelsOf(document)
        .filter(({ index }) => offeredOf(document).includes(index))
        .map((label) => {
          const { size, storeIds } = made.find(({ index }) => index === label.index) ?? {};
          return { ...label, size: size && sizeKey(size), storeIds };
        });
      return [id, { id, variants }];
    }),
  );
}

export type SkuIndex = Map<string | undefined, { modelId: string; variant: number; storeIds?: string[] }>;

/** The variants that have any of these SKUs, by `skuKey`. The search text has a line for each SKU, so most documents need not be read. */
export async function modelsBySku(database: Database, companyId: string, skus: string[]): Promise<SkuIndex> {
  const wanted = new Set(skus.map(fold).filter(Boolean));
  const index = new Map() as SkuIndex;
  if (!wanted.size) return index;
  const all = await searchTextsOf(database, companyId);
  const likely = all.filter(({ search_text }) => search_text.split('\n').some((line) => wanted.has(line)));
  for (const { id, variants } of (
    await knownModels(
      database,
      companyId,
      likely.map((model) => model.id),
    )
  ).values()) {
    for (const { index: variant, sku, storeIds } of variants)
      if (skuKey(sku) && !index.has(skuKey(sku))) index.set(skuKey(sku), { modelId: id, variant, storeIds });
  }
  return index;
}
