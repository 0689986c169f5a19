import { randomUUID } from 'node:crypto';
import type { Colour } from '../../contracts/conversion';
import type { SceneDocument } from '../../contracts/document';
import type { Release } from '../../contracts/release';
import type { JobKind, WorkResult } from '../jobs/job-kind';
import type { Source } from '../models/records';
import type { ModelRef } from '../storage-keys';

export type PublishPayload = ModelRef & { name: string; source: Source; document: SceneDocument; revision: number };
export type PublishResult = WorkResult & { release: Release; thumbnail: string; colours: Colour[] };

export const publishJob: JobKind<PublishPayload, PublishResult> = {
  name: 'publish',
  loadWork: () => import('./publish-work'),
  // Every part is stored by now, so a visitor sees the whole release or the one before.
  async finish(transaction, { modelId, source, document, revision }, { release, thumbnail, colours }, settings) {
    const id = randomUUID();
    const model = transaction.updateTable('models').where('id', '=', modelId);
    const row = await model.set({ release_id: id }).returning('source').executeTakeFirst();
    if (!row) throw new Error('The model was deleted while it was being published');
    // Unless the model was converted again meanwhile, the library now shows it as it is published.
    const current = JSON.parse(row.source!) as Source;
    if (current.file === source.file)
      await model
        .set({ source: JSON.stringify({ ...current, thumbnail }), colours: JSON.stringify(colours) })
        .execute();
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
