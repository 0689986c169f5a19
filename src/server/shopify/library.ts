// What a sync needs to know about the company's models.
import type { SceneDocument } from '../../contracts/document';
import { fold } from '../../contracts/text';
import type { Database } from '../adapters/database/connect';
import { skuKey } from '../lookup/keys';

export interface KnownModel {
  id: string;
  variants: { index: number; name: string; sku: string }[];
}

const existing = (database: Database, companyId: string) =>
  database.selectFrom('models').where('company_id', '=', companyId).where('deleted_at', 'is', null);

/** Published ones first, and then the newest. */
export async function knownModels(
  database: Database,
  companyId: string,
  ids: string[],
): Promise<Map<string, KnownModel>> {
  if (!ids.length) return new Map();
  const rows = await existing(database, companyId)
    .select(['id', 'document'])
    .where('id', 'in', ids)
    .orderBy(({ eb }) => eb('release_id', 'is', null))
    .orderBy('created_at', 'desc')
    .execute();
  return new Map(
    rows.map(({ id, document }) => {
      const variants = (JSON.parse(document) as SceneDocument).variants.map(({ index, slices }) => {
        const { variantName = '', sku = '' } = slices.variant?.value ?? {};
        return { index, name: String(variantName), sku: String(sku) };
      });
      return [id, { id, variants }];
    }),
  );
}

export type SkuIndex = Map<string | undefined, { modelId: string; variant: number }>;

/** The variants that have any of these SKUs, by `skuKey`. The search text has a line for each SKU, so most documents need not be read. */
export async function modelsBySku(database: Database, companyId: string, skus: string[]): Promise<SkuIndex> {
  const wanted = new Set(skus.map(fold).filter(Boolean));
  const index = new Map() as SkuIndex;
  if (!wanted.size) return index;
  const all = await existing(database, companyId)
    .select(['id', 'search_text'])
    .where('source', 'is not', null)
    .execute();
  const likely = all.filter(({ search_text }) => search_text.split('\n').some((line) => wanted.has(line)));
  for (const { id, variants } of (
    await knownModels(
      database,
      companyId,
      likely.map((model) => model.id),
    )
  ).values()) {
    for (const { index: variant, sku } of variants)
      if (skuKey(sku) && !index.has(skuKey(sku))) index.set(skuKey(sku), { modelId: id, variant });
  }
  return index;
}
