import { randomUUID } from 'node:crypto';
import type { SceneDocument } from '../../contracts/document';
import type { Release } from '../../contracts/release';
import type { JobKind, WorkResult } from '../jobs/job-kind';
import type { Source } from '../models/records';
import type { ModelRef } from '../storage-keys';

export type PublishPayload = ModelRef & { name: string; source: Source; document: SceneDocument; revision: number };
export type PublishResult = WorkResult & { release: Release; thumbnail: string };

export const publishJob: JobKind<PublishPayload, PublishResult> = {
  name: 'publish',
  loadWork: () => import('./publish-work'),
  // Every part is stored by now, so a visitor sees the whole release or the one before.
  async finish(transaction, { modelId, source, document, revision }, { release, thumbnail }, settings) {
    const id = randomUUID();
    const { numUpdatedRows } = await transaction
      .updateTable('models')
      .set({ release_id: id, source: JSON.stringify({ ...source, thumbnail }) })
      .where('id', '=', modelId)
      .executeTakeFirst();
    if (!numUpdatedRows) throw new Error('The model was deleted while it was being published');
    await transaction
      .insertInto('releases')
      .values({
        id,
        model_id: modelId,
        revision,
        document: JSON.stringify(document),
        manifest: JSON.stringify(release),
        created_at: Date.now(),
      })
      .execute();
    const kept = transaction
      .selectFrom('releases')
      .select('id')
      .where('model_id', '=', modelId)
      .orderBy('created_at', 'desc')
      .limit(settings.PLINTH_KEEP_RELEASES);
    await transaction
      .deleteFrom('releases')
      .where('model_id', '=', modelId)
      .where('id', '!=', id)
      .where('id', 'not in', kept)
      .execute();
  },
};
