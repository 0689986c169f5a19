// A release that was made while a plugin was off lacks that plugin's share, also once it is back.
import type { Slice } from '../../../core';
import type { Backend } from '../../platform/backend';
import { fromJson, type Json } from '../../platform/database/json';
import { NO_REVISION } from './live';

/** Whether publishing the same revision again would give shoppers more. */
export function lacksSlices(release: { left_out: Json<string[]> | null }, slices: readonly Slice[]): boolean {
  const keys = fromJson(release, 'left_out') ?? [];
  return slices.some(
    (slice) => keys.includes(slice.key) && !slice.internal && (!slice.outside || slice.public?.length),
  );
}

/** Has such a model show unpublished changes. */
export async function flagIncompleteReleases({ database, plugins }: Backend): Promise<void> {
  const releases = await database
    .selectFrom('releases')
    .select(['id', 'model_id', 'left_out'])
    .where('left_out', 'is not', null)
    .execute();
  for (const { id, model_id: modelId } of releases.filter((release) => lacksSlices(release, plugins.slices)))
    await database
      .updateTable('models')
      .set({ released_revision: NO_REVISION })
      .where('id', '=', modelId)
      .where('release_id', '=', id)
      .where('released_revision', '!=', NO_REVISION)
      .execute();
}
