import type { Job } from '../../../contracts/job';
import { offeredOf, variantOf } from '../../../core';
import type { Backend } from '../../platform/backend';
import type { Database } from '../../platform/database/connect';
import { HttpError } from '../../platform/errors/http-error';
import type { ModelRef } from '../../platform/storage-keys';
import type { Author } from '../companies/actors';
import { modelMessages } from '../models/messages';
import { hasJobOfKind } from '../models/model-jobs';
import { requireModel, type ModelRow } from '../models/records';
import { labelsOf } from '../models/search-text';
import { openIntactPart } from '../parts/intact-part';
import { filesOfParts } from '../parts/release-files';
import { skuClash } from '../skus/duplicates';
import { knownRefusal } from './blocking-rules';
import { draftOf, type Draft } from './draft';
import { selectedOf, type VariantChoice } from './join-release';
import { readRelease } from './live';
import { publishMessages } from './messages';
import { publishJob, type PublishPayload } from './publish-job';
import { keptManifest } from './releases';
import { startBuild, type Locked } from './start-build';
import { noteTurn, takeTurn } from './turns';

export interface PublishRequest extends VariantChoice {
  by: Author;
  /** The revision that the caller saw. Without it, whatever is saved. */
  revision?: number;
  /** For a request that has waited in a batch. */
  turn?: number;
}

/** The variants that a publish would take now. Throws if it would be refused, which its job checks again. */
export async function checkPublish(
  { database, plugins }: Pick<Backend, 'database' | 'plugins'>,
  draft: Draft,
  selection: VariantChoice,
): Promise<number[]> {
  const { document, modelId } = draft;
  for (const index of selection.variants ?? []) variantOf(document, index);
  const row = await requireModel(database, draft.companyId, modelId);
  const live = await readRelease(database, modelId, row.release_id);
  const chosen = selectedOf(document, selection, live);
  if (!chosen.length) throw new HttpError(409, publishMessages.allHeldBack());
  const labels = labelsOf(document)
    .filter(({ index }) => offeredOf(document).includes(index))
    .flatMap((label) =>
      chosen.includes(label.index) ? label : (live?.release.variants.find(({ index }) => index === label.index) ?? []),
    );
  const clash = await skuClash(database, draft, labels, live?.release.variants);
  const refusal = clash ?? (await knownRefusal(database, plugins, draft, chosen));
  if (refusal) throw new HttpError(409, refusal);
  return chosen;
}

/** Starts the job that puts the saved draft live. */
export async function publish(backend: Backend, row: ModelRow, request: PublishRequest): Promise<Job> {
  const { revision = row.revision, by, unattended } = request;
  if (revision !== row.revision) throw new HttpError(409, modelMessages.savedElsewhere());
  const draft = await draftOf(backend, row);
  const prepare = async (transaction: Database, locked: Locked): Promise<PublishPayload> => {
    if (request.revision !== undefined && locked.revision !== revision)
      throw new HttpError(409, modelMessages.savedElsewhere());
    const turn = request.turn ?? (await takeTurn(transaction, row.company_id));
    if (locked.withdrawn_turn > turn) throw new HttpError(409, publishMessages.superseded());
    const chosen = await checkPublish({ ...backend, database: transaction }, draft, request);
    await noteTurn(transaction, row.id, 'published_turn', turn);
    // A publish that is ahead in the queue may put more variants live, and those are then this one's too.
    const ahead = unattended && (await hasJobOfKind(transaction, row.id, publishJob));
    const variants = ahead || chosen.length === offeredOf(draft.document).length ? undefined : chosen;
    return { ...draft, variants, unattended, revision, publishedBy: by.sub, actor: by.actor, turn };
  };
  // A batch's many publishes must not keep the company's other work waiting.
  return startBuild(backend, publishJob, draft, prepare, request.turn === undefined ? 'high' : 'normal');
}

/** Throws when a kept release could not be served whole. */
export async function requireIntact({ database, files }: Backend, model: ModelRef, id: string): Promise<void> {
  const variants = (await keptManifest(database, model.modelId, id))?.variants ?? [];
  for (const file of new Set(variants.flatMap(({ parts }) => filesOfParts(parts)))) {
    if (!(await openIntactPart(files, model, file))) throw new HttpError(409, publishMessages.releaseDamaged());
  }
}
