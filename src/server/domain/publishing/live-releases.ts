import { setImmediate as nextTurn } from 'node:timers/promises';
import { LRUCache } from 'lru-cache';
import type { Release } from '../../../contracts/release';
import type { Database } from '../../platform/database/connect';
import { fromJson } from '../../platform/database/json';

const MAX_BATCH = 1000;
const MAX_CACHED_CHARACTERS = 32_000_000;

/**
 * Finds each model's live release. Requests that arrive together share one query. That query starts after
 * they arrived, so every server stops showing a model at the moment that it is withdrawn.
 */
class LiveReleases {
  private batch?: { ids: Set<string>; found: Promise<Map<string, string | null>> };

  /** A release never changes, so its manifest is read once. */
  private readonly manifests = new LRUCache<string, Release>({
    maxSize: MAX_CACHED_CHARACTERS,
    sizeCalculation: (release) => JSON.stringify(release).length,
    ignoreFetchAbort: true,
    fetchMethod: async (id) => {
      const row = await this.database.selectFrom('releases').select('manifest').where('id', '=', id).executeTakeFirst();
      return fromJson(row, 'manifest');
    },
  });

  constructor(private readonly database: Database) {}

  async find(modelId: string): Promise<Release | undefined> {
    if (!this.batch || this.batch.ids.size >= MAX_BATCH) {
      const ids = new Set<string>();
      this.batch = { ids, found: nextTurn().then(() => this.releaseIdsOf(ids)) };
    }
    this.batch.ids.add(modelId);
    const releaseId = (await this.batch.found).get(modelId);
    return releaseId ? (this.manifests.get(releaseId) ?? this.manifests.fetch(releaseId)) : undefined;
  }

  private async releaseIdsOf(ids: Set<string>): Promise<Map<string, string | null>> {
    if (this.batch?.ids === ids) this.batch = undefined;
    const rows = await this.database
      .selectFrom('models')
      .select(['id', 'release_id'])
      .where('id', 'in', [...ids])
      .where('deleted_at', 'is', null)
      .execute();
    return new Map(rows.map((row) => [row.id, row.release_id]));
  }
}

const finders = new WeakMap<Database, LiveReleases>();

/** The release that a model shows visitors now. Callers share it, and must not change it. */
export function publishedRelease(database: Database, modelId: string): Promise<Release | undefined> {
  return finders.getOrInsertComputed(database, () => new LiveReleases(database)).find(modelId);
}
