import type { Job } from '../../contracts/job';
import { variantOf } from '../../core';
import type { Database } from '../adapters/database/connect';
import type { Backend } from '../backend';
import { HttpError } from '../http/errors';
import { announce } from '../model-events';
import { modelMessages } from '../models/messages';
import type { ModelRow } from '../models/records';
import type { ModelRef } from '../storage-keys';
import { openIntactPart } from '../viewer/intact-part';
import { draftOf } from './draft';
import { publishMessages } from './messages';
import { publishJob } from './publish-job';
import { filesNamedIn, keptManifest } from './releases';
import { lockModel, startBuild } from './start-build';

/** Starts the job that makes the saved draft live, or only the `wanted` variants of it. */
export async function publish(backend: Backend, publishedBy: string, row: ModelRow, wanted?: number[]): Promise<Job> {
  const draft = await draftOf(backend, row);
  const chosen = wanted?.map((index) => variantOf(draft.document, index).index);
  const variants = chosen && new Set(chosen).size < draft.document.variants.length ? chosen : undefined;
  return startBuild(backend, publishJob, { ...draft, variants, revision: row.revision, publishedBy });
}

/** Throws when a kept release could not be served whole. */
export async function requireIntact({ database, files }: Backend, model: ModelRef, id: string): Promise<void> {
  const variants = (await keptManifest(database, model.modelId, id))?.variants ?? [];
  for (const file of new Set(filesNamedIn(JSON.stringify(variants.map(({ parts }) => parts))))) {
    if (!(await openIntactPart(files, model, file))) throw new HttpError(409, publishMessages.releaseDamaged());
  }
}

/** Makes a kept release live, or unpublishes when `id` is null. Later releases are withdrawn, so their files are not served. */
export async function makeLive(transaction: Database, model: ModelRef, id: string | null): Promise<void> {
  const { modelId } = model;
  const before = await lockModel(transaction, modelId);
  if (!before) throw new HttpError(404, modelMessages.notFound());
  const releases = transaction.updateTable('releases').where('model_id', '=', modelId);
  const live =
    id === null
      ? { created_at: 0, revision: null }
      : await releases
          .set({ withdrawn: 0 })
          .where('id', '=', id)
          .returning(['created_at', 'revision'])
          .executeTakeFirst();
  if (!live) throw new HttpError(404, publishMessages.releaseGone());
  await releases.set({ withdrawn: 1 }).where('created_at', '>', live.created_at).execute();
  await transaction
    .updateTable('models')
    .set({ release_id: id, released_revision: live.revision })
    .where('id', '=', modelId)
    .execute();
  if (id === before.release_id) return;
  await announce(transaction, { ...model, ...(id ? { type: 'rolledBack', releaseId: id } : { type: 'unpublished' }) });
}
