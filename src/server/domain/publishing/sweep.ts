import type { Release } from '../../../contracts/release';
import type { Backend } from '../../platform/backend';
import type { Database } from '../../platform/database/connect';
import { fromJson, type Json } from '../../platform/database/json';
import type { Features } from '../../platform/features';
import { enqueue } from '../../platform/queue/queue';
import type { ModelRef } from '../../platform/storage-keys';
import { hasJobUnderWay } from '../models/model-jobs';
import { lockModel } from '../models/records';
import { filesOfRelease } from '../parts/release-files';
import { tidyJob } from './tidy-job';

/** Long enough for an undo to find its build again. */
const GRACE_MS = 3_600_000;

const unusedBuilds = (database: Database) =>
  database
    .selectFrom('builds')
    .innerJoin('models', 'models.id', 'builds.model_id')
    .where('builds.created_at', '<', Date.now() - GRACE_MS)
    .where(({ eb, fn, val }) => eb('builds.stamp', '!=', fn.coalesce('models.build_stamp', val(''))))
    .where(({ not, exists, selectFrom }) =>
      not(
        exists(
          selectFrom('review_links')
            .select('token')
            .whereRef('review_links.model_id', '=', 'builds.model_id')
            .whereRef('review_links.stamp', '=', 'builds.stamp'),
        ),
      ),
    );

const filesOfRow = (row: { manifest: Json<Release> }): string[] => filesOfRelease(fromJson(row, 'manifest'));

async function sweepModel(features: Features, transaction: Database, model: ModelRef): Promise<void> {
  const { modelId } = model;
  if (!(await lockModel(transaction, modelId))) return;
  // A job under way may be using any part. One that is queued later makes its parts again, or voids the removal.
  if (await hasJobUnderWay({ database: transaction, features }, modelId)) return;
  const dropped = await transaction
    .deleteFrom('builds')
    .where('model_id', '=', modelId)
    .where('stamp', 'in', unusedBuilds(transaction).select('builds.stamp').where('models.id', '=', modelId))
    .returning('manifest')
    .execute();
  const kept = await transaction
    .selectFrom('builds')
    .select('manifest')
    .where('model_id', '=', modelId)
    .unionAll(transaction.selectFrom('releases').select('manifest').where('model_id', '=', modelId))
    .execute();
  const unused = new Set(dropped.flatMap(filesOfRow));
  for (const file of kept.flatMap(filesOfRow)) unused.delete(file);
  if (unused.size) await enqueue(transaction, tidyJob, { ...model, parts: [...unused] });
}

/** Drops expired links, the builds that nothing uses, and the parts that only those builds named. */
export async function sweepBuilds({ database, features }: Backend): Promise<void> {
  await database.deleteFrom('review_links').where('expires_at', '<', Date.now()).execute();
  const models = await unusedBuilds(database)
    .select(['models.id as modelId', 'company_id as companyId'])
    .distinct()
    .execute();
  for (const model of models)
    await database.transaction().execute((transaction) => sweepModel(features, transaction, model));
}
