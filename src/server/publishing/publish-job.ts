import { randomUUID } from 'node:crypto';
import { MessageError } from '../../contracts/message';
import type { Database } from '../adapters/database/connect';
import type { JobKind } from '../jobs/job-kind';
import { announce } from '../model-events';
import type { Source } from '../models/records';
import { buildJob } from './build-job';
import { recordBuild } from './builds';
import type { BuiltDraft, Draft } from './draft';
import { joinRelease } from './join-release';
import { publishMessages } from './messages';
import { liveRelease } from './releases';
import { lockModel } from './start-build';

export type PublishPayload = Draft & { revision: number; publishedBy: string };

/** Turns all but the newest `keep` releases into unused builds, so that the sweep deletes them with their files. */
async function dropOldReleases(transaction: Database, modelId: string, keep: number): Promise<void> {
  const all = await transaction
    .selectFrom('releases')
    .select('id')
    .where('model_id', '=', modelId)
    .orderBy('created_at', 'desc')
    .execute();
  for (const { id } of all.slice(keep)) {
    const { manifest } = await transaction
      .deleteFrom('releases')
      .where('id', '=', id)
      .returning('manifest')
      .executeTakeFirstOrThrow();
    await transaction
      .insertInto('builds')
      .values({ model_id: modelId, stamp: id, manifest, findings: '[]', created_at: Date.now() })
      .execute();
  }
}

export const publishJob: JobKind<PublishPayload, BuiltDraft> = {
  name: 'publish',
  loadWork: buildJob.loadWork,
  // Every part is stored by now, so a visitor sees the whole release or the one before.
  async finish(transaction, draft, built, settings) {
    const { companyId, modelId, document, variants } = draft;
    const row = await lockModel(transaction, modelId);
    if (!row) throw new MessageError(publishMessages.modelDeleted());
    const order = document.variants.map(({ index }) => index);
    const release = variants
      ? joinRelease(built.release, await liveRelease(transaction, modelId), order)
      : built.release;
    const id = randomUUID();
    // A release that keeps some older variants keeps their revision, so the model still shows unpublished changes.
    const older = release.variants.length > built.release.variants.length;
    const revision = (older ? row.released_revision : null) ?? draft.revision;
    await dropOldReleases(transaction, modelId, settings.PLINTH_KEEP_RELEASES - 1);
    await transaction
      .insertInto('releases')
      .values({
        id,
        model_id: modelId,
        revision,
        document: JSON.stringify(document),
        manifest: JSON.stringify(release),
        published_by: draft.publishedBy,
        created_at: Date.now(),
      })
      .execute();
    const model = transaction.updateTable('models').where('id', '=', modelId);
    await model.set({ release_id: id, released_revision: revision }).execute();
    await announce(transaction, { type: 'published', companyId, modelId, releaseId: id });
    if (!variants) await recordBuild(transaction, draft, built);

    // Unless the model was converted again meanwhile, the library now shows it as it is published.
    const source = JSON.parse(row.source!) as Source;
    if (source.file !== draft.source.file) return;
    if (built.release.variants[0] === release.variants[0])
      await model.set({ source: JSON.stringify({ ...source, thumbnail: built.thumbnail }) }).execute();
    if (!variants) await model.set({ colours: JSON.stringify(built.colours) }).execute();
  },
};
