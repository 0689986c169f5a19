import type { Colour } from '../../contracts/conversion';
import { lockCompany } from '../account/quota';
import type { Database } from '../adapters/database/connect';
import type { JobKind, WorkResult } from '../jobs/job-kind';
import type { Source, Upload } from '../models/records';
import { searchTextOf } from '../models/search-text';
import { loadPluginModels } from '../plugins';
import type { BuiltDraft, Draft } from '../publishing/draft';
import { publishJob } from '../publishing/publish-job';
import { discardPhoto, failGeneration, updateWorking, type Accepted } from './generations';
import { withSizes, type Shown, type SizeSource, type Standing } from './sizes';

export type GeneratePayload = Accepted & { before: Standing; provided?: string };

export interface GenerateResult extends WorkResult {
  sources: SizeSource[];
  /** The sources that the model's variants showed, by name. */
  earlier: Record<string, Shown>;
  thumbnail: string;
  colours: Colour[];
  plugins: string[];
  published?: { draft: Draft; built: BuiltDraft };
}

/** Holds the model's row until the transaction ends. A deleted model is still made, so that there is one to restore. */
export async function standingOf(transaction: Database, modelId: string): Promise<Standing & { deleted: boolean }> {
  const row = await transaction
    .updateTable('models')
    .set(({ ref }) => ({ revision: ref('revision') }))
    .where('id', '=', modelId)
    .returningAll()
    .executeTakeFirst();
  if (!row) throw new Error('The model was deleted');
  return {
    name: row.name,
    categories: JSON.parse(row.categories) as string[],
    document: JSON.parse(row.document) as Standing['document'],
    revision: row.revision,
    upload: JSON.parse(row.upload) as Upload,
    source: row.source ? (JSON.parse(row.source) as Source) : undefined,
    deleted: row.deleted_at !== null,
  };
}

/** Makes each size's source and, if asked, the release too: one job is all that a product waits for. */
export const generateJob: JobKind<GeneratePayload, GenerateResult> = {
  name: 'generate',
  loadWork: () => import('./generate-work'),

  async finish(transaction, order, result, settings) {
    const { sources, earlier, thumbnail, colours, published, warnings } = result;
    await lockCompany(transaction, order.companyId);
    // As it stands now, since it may have been saved meanwhile.
    const now = await standingOf(transaction, order.modelId);
    const { slices } = await loadPluginModels(result.plugins);
    const { name, document, source, upload } = withSizes(now, order, sources, earlier, slices);
    await transaction
      .updateTable('models')
      .set({
        name,
        search_text: searchTextOf(name, document),
        document: JSON.stringify(document),
        source: JSON.stringify({ ...source, thumbnail }),
        upload: JSON.stringify(upload),
        colours: JSON.stringify(colours),
        revision: now.revision + 1,
        updated_at: Date.now(),
        updated_by: order.by,
      })
      .where('id', '=', order.modelId)
      .execute();
    if (published && !now.deleted) {
      const draft = { ...published.draft, revision: order.before.revision + 1, publishedBy: order.by };
      await publishJob.finish(transaction, draft, published.built, settings);
    }
    await updateWorking(transaction, order, { state: 'done', warnings: JSON.stringify(warnings) });
  },

  async fail(transaction, order) {
    await lockCompany(transaction, order.companyId);
    const job = await transaction
      .selectFrom('generations')
      .innerJoin('jobs', 'jobs.id', 'generations.job_id')
      .select('jobs.error')
      .where('generations.company_id', '=', order.companyId)
      .where('reference', '=', order.reference)
      .executeTakeFirst();
    await failGeneration(transaction, order, job?.error ?? '');
  },
  discard: discardPhoto,
};
