import { sql } from 'kysely';
import { searchModels } from '../../../contracts/api/library';
import { foldCase } from '../../../contracts/letter-case';
import type { SkuHolder } from '../../../contracts/model';
import { fold } from '../../../contracts/text';
import type { Database } from '../../platform/database/connect';
import { fromJson } from '../../platform/database/json';
import type { ModelRef } from '../../platform/storage-keys';
import { contains, matching } from '../library/matching';
import { labelsOf } from '../models/search-text';
import { liveHolders } from '../skus/duplicates';

const MAX_CANDIDATES = 200;

/** The variants of other models that have a SKU, live or in their drafts. */
export async function skuHolders(database: Database, model: ModelRef, sku: string): Promise<SkuHolder[]> {
  if (!foldCase(sku)) return [];
  const { models } = await matching(database, model.companyId, { ...searchModels.query.parse({}), searchString: sku });
  const rows = await models
    .clearSelect()
    .select(['models.id', 'models.name', 'models.document'])
    .where('models.id', '!=', model.modelId)
    // The search text has a line for each SKU.
    .where(contains(sql`models.search_text || ${'\n'}`, `\n${fold(sku)}\n`))
    .limit(MAX_CANDIDATES)
    .execute();
  const drafts = rows.flatMap((row) =>
    labelsOf(fromJson(row, 'document'))
      .filter((label) => foldCase(label.sku) === foldCase(sku))
      .map((label) => ({
        sku: label.sku,
        modelId: row.id,
        name: row.name,
        variant: label.index,
        variantName: label.name,
      })),
  );
  const all = [...(await liveHolders(database, model, [sku])), ...drafts];
  return [...new Map(all.map((holder) => [`${holder.modelId} ${holder.variant}`, holder])).values()];
}
