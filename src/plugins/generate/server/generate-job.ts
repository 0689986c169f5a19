import type { Colour } from '../../../contracts/conversion';
import type { SceneDocument } from '../../../contracts/document';
import { MessageError, type Message } from '../../../contracts/message';
import { variantIndices } from '../../../core';
import { authorOf } from '../../../server/domain/companies/actors';
import type { StoredSettings } from '../../../core/company-setting';
import { lockCompany } from '../../../server/domain/companies/quota';
import { lockStoredModel } from '../../../server/domain/models/queries';
import { storeMade } from '../../../server/domain/models/store-made';
import type { BuiltDraft, Draft } from '../../../server/domain/publishing/draft';
import { releaseBuild } from '../../../server/domain/publishing/publish-job';
import type { Backend } from '../../../server/platform/backend';
import type { Database } from '../../../server/platform/database/connect';
import { fromJson, toJson } from '../../../server/platform/database/json';
import { loadPluginModels } from '../../../server/platform/plugins/plugins';
import type { JobKind, WorkResult } from '../../../server/platform/queue/job-kind';
import { discardPhoto, failGeneration, updateWorking, type AcceptedOrder } from './generations';
import { generationMessages, retryMessages } from './messages';
import type { SourceSummary } from './made-product';
import { withSizes, type SizeSource, type StoredModel } from './sizes';

export type GeneratePayload = AcceptedOrder & {
  before: StoredModel;
  provided?: string;
  companySettings?: StoredSettings;
};

export interface GenerateResult extends WorkResult {
  sources: SizeSource[];
  /** The sources that the model's variants showed, by name. */
  earlier: Record<string, SourceSummary>;
  thumbnail: string;
  colours: Colour[];
  plugins: string[];
  /** It was to be published, and a doubt holds it back. */
  inDoubt?: boolean;
  published?: { draft: Draft; built: BuiltDraft };
}

/** Locks the model's row until the transaction ends. A deleted model is still made, so that it can be restored. */
export async function lockStored(transaction: Database, modelId: string): Promise<StoredModel & { deleted: boolean }> {
  const row = await lockStoredModel(transaction, modelId);
  if (!row) throw new MessageError(generationMessages.modelDeleted());
  return {
    name: row.name,
    categories: fromJson(row, 'categories'),
    document: fromJson(row, 'document'),
    revision: row.revision,
    upload: fromJson(row, 'upload'),
    source: fromJson(row, 'source'),
    deleted: row.deleted_at !== null,
  };
}

/** Puts what the job built live. Returns why not. */
async function release(
  transaction: Database,
  { before, by, actor, turn, storeIds, unattended: isUnattended }: GeneratePayload,
  { draft, built }: NonNullable<GenerateResult['published']>,
  saved: SceneDocument,
  backend: Backend,
): Promise<Message | undefined> {
  // If variants came or went during the job, the sizes were built under other indices than they are saved with.
  if (String(variantIndices(saved)) !== String(variantIndices(draft.document)))
    return generationMessages.waitsWithDraft();
  const added = variantIndices(saved).filter((index) => !variantIndices(before.document).includes(index));
  const unattended = storeIds || isUnattended ? { added } : undefined;
  return releaseBuild(
    transaction,
    { ...draft, revision: before.revision + 1, publishedBy: by, actor, turn, unattended },
    built,
    backend,
  );
}

/** Makes each size's source and, if asked, the release too, so that a product waits for one job only. */
export const generateJob: JobKind<GeneratePayload, GenerateResult> = {
  name: 'generate',
  shown: true,
  survivesDeletion: true,
  mayPublish: true,
  whyNoRetry: ({ photo }, isKept) => (photo && isKept(photo) ? undefined : retryMessages.creditsRefunded()),
  loadWork: () => import('./generate-work'),

  async finish(transaction, order, result, backend) {
    const { sources, earlier, thumbnail, colours, published, inDoubt, warnings } = result;
    await lockCompany(transaction, order.companyId);
    // Read it again, since it may have been saved during the job.
    const now = await lockStored(transaction, order.modelId);
    const { slices } = await loadPluginModels(result.plugins);
    const { name, document, source, upload } = withSizes(
      now,
      inDoubt ? { ...order, staying: order.live } : order,
      sources,
      earlier,
      slices,
    );
    const made = { name, document, source: { ...source, thumbnail }, upload, colours };
    await storeMade(backend, transaction, order, authorOf(order.by, order.actor), made);
    const goesLive = published && !now.deleted;
    const heldBack = inDoubt ? generationMessages.inDoubt() : order.notLive;
    const notLive = goesLive ? await release(transaction, order, published, document, backend) : heldBack;
    await updateWorking(transaction, order, {
      state: 'done',
      published: Number(Boolean(goesLive && !notLive)),
      warnings: toJson([...warnings, ...(notLive ? [notLive] : [])]),
    });
  },

  async fail(transaction, order, cause, backend) {
    await lockCompany(transaction, order.companyId);
    await failGeneration(backend, transaction, order, cause);
  },
  discard: discardPhoto,
};
