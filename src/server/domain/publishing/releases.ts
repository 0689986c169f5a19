import { idSchema } from '../../../contracts/api/endpoint';
import type { Release, ReleaseVariant } from '../../../contracts/release';
import type { Database } from '../../platform/database/connect';
import { fromJson } from '../../platform/database/json';
import { filesOfRelease } from '../parts/release-files';
import { publishedRelease } from './live-releases';

/** A build by its stamp, or a release by its id. */
export async function keptManifest(database: Database, modelId: string, name: string): Promise<Release | undefined> {
  const row = await database
    .selectFrom('builds')
    .select('manifest')
    .where('model_id', '=', modelId)
    .where('stamp', '=', name)
    .unionAll(database.selectFrom('releases').select('manifest').where('model_id', '=', modelId).where('id', '=', name))
    .executeTakeFirst();
  return fromJson(row, 'manifest');
}

/** A token shows the kept release or the build that it names, or else the saved draft's latest build. */
async function reviewedRelease(database: Database, token: string): Promise<Release | undefined> {
  const link = await database
    .selectFrom('review_links')
    .innerJoin('models', 'models.id', 'review_links.model_id')
    .select(['models.id', 'stamp', 'build_stamp'])
    .where('token', '=', token)
    .where('expires_at', '>', Date.now())
    .where('deleted_at', 'is', null)
    .executeTakeFirst();
  const release = link && (await keptManifest(database, link.id, link.stamp ?? link.build_stamp ?? ''));
  return release && { ...release, modelId: token, review: true, storedAs: link.id };
}

/** What a model's id or a review token shows now. Undefined for a draft, a deleted model or a malformed id alike. */
export async function liveRelease(database: Database, modelId: unknown): Promise<Release | undefined> {
  const id = idSchema.safeParse(modelId).data;
  return id ? ((await publishedRelease(database, id)) ?? reviewedRelease(database, id)) : undefined;
}

const namedFiles = new WeakMap<Release, Set<string>>();

/**
 * Whether visitors may have this part. Drafts are built into the same folder, so being there is not enough.
 * An earlier release counts unless it was withdrawn, since open pages and caches still name its parts.
 * That goes only for the variants that are still live.
 */
export async function servesPart(database: Database, release: Release, file: string): Promise<boolean> {
  if (namedFiles.getOrInsertComputed(release, () => new Set(filesOfRelease(release))).has(file)) return true;
  if (release.review) return false;
  const earlier = await database
    .selectFrom('releases')
    .select('manifest')
    .where('model_id', '=', release.modelId)
    .where('withdrawn', '=', 0)
    .execute();
  const isLive = ({ index }: ReleaseVariant): boolean => release.variants.some((variant) => variant.index === index);
  return earlier.some((row) => {
    if (!row.manifest.includes(file)) return false;
    const { slices, variants } = fromJson(row, 'manifest');
    return filesOfRelease({ slices, variants: variants.filter(isLive) }).includes(file);
  });
}
