import { z } from 'zod';
import type { Release } from '../../contracts/release';
import type { Database } from '../adapters/database/connect';

/** The release that visitors see now. Undefined for a draft, a deleted model or a malformed id alike. */
export async function liveRelease(database: Database, modelId: unknown): Promise<Release | undefined> {
  const id = z.uuid().safeParse(modelId).data;
  if (!id) return undefined;
  const row = await database
    .selectFrom('models')
    .innerJoin('releases', 'releases.id', 'models.release_id')
    .select('manifest')
    .where('models.id', '=', id.toLowerCase())
    .executeTakeFirst();
  return row && (JSON.parse(row.manifest) as Release);
}
