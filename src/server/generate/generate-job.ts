import type { Colour } from '../../contracts/conversion';
import { MessageError, parseMessage } from '../../contracts/message';
import { lockCompany } from '../account/quota';
import type { Database } from '../adapters/database/connect';
import type { JobKind, WorkResult } from '../jobs/job-kind';
import type { Source, Upload } from '../models/records';
import { searchTextOf } from '../models/search-text';
import { loadPluginModels } from '../plugins';
import type { BuiltDraft, Draft } from '../publishing/draft';
import { publishJob } from '../publishing/publish-job';
import { discardPhoto, failGeneration, updateWorking, type AcceptedOrder } from './generations';
import { generationMessages } from './messages';
import { withSizes, type SourceSummary, type SizeSource, type StoredModel } from './sizes';

export type GeneratePayload = AcceptedOrder & { before: StoredModel; provided?: string };

export interface GenerateResult extends WorkResult {
  sources: SizeSource[];
  /** The sources that the model's variants showed, by name. */
  earlier: Record<string, SourceSummary>;
  thumbnail: string;
  colours: Colour[];
  plugins: string[];
  published?: { draft: Draft; built: BuiltDraft };
}

/** Locks the model's row until the transaction ends. A deleted model is still made, so that it can be restored. */
export async function lockModel(transaction: Database, modelId: string): Promise<StoredModel & { deleted: boolean }> {
  const row = await transaction
    .updateTable('models')
    .set(({ ref }) => ({ revision: ref('revision') }))
    .where('id', '=', modelId)
    .returningAll()
    .executeTakeFirst();
  if (!row) throw new MessageError(generationMessages.modelDeleted());
  return {
    name: row.name,
    categories: JSON.parse(row.categories) as string[],
    document: JSON.parse(row.document) as StoredModel['document'],
    revision: row.revision,
    upload: JSON.parse(row.upload) as Upload,
    source: row.source ? (JSON.parse(row.source) as Source) : undefined,
    deleted: row.deleted_at !== null,
  };
}

/** Makes each size's source and, if asked, the release too, so that a product waits for one job only. */
export const generateJob: JobKind<GeneratePayload, GenerateResult> = {
  name: 'generate',
  loadWork: () => import('./generate-work'),

  async finish(transaction, order, result, settings) {
    const { sources, earlier, thumbnail, colours, published, warnings } = result;
    await lockCompany(transaction, order.companyId);
    // Read it again, since it may have been saved during the job.
    const now = await lockModel(transaction, order.modelId);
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
    await failGeneration(transaction, order, parseMessage(job?.error ?? ''));
  },
  discard: discardPhoto,
};
