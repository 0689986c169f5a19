import { listPushed, recordPush } from '../../contracts/api/push';
import { carryOver, variantOf, type Loss } from '../../core';
import type { Member } from '../account/members';
import type { Backend } from '../backend';
import type { Api } from '../http/api';
import { HttpError } from '../http/errors';
import { standingFailures } from '../library/model-jobs';
import { modelMessages } from '../models/messages';
import { requireModel, type ModelRow } from '../models/records';
import { currentDocument, saveDocument } from '../models/scene';
import { factsOfModel, sourceNamesOf } from '../models/sources';
import { unfinishedJobs } from '../publishing/start-build';

/** Replaces the source of the original, and of the variants that share it. */
async function replaceSource(backend: Backend, caller: Member, row: ModelRow, source: string): Promise<Loss[]> {
  if (!sourceNamesOf(row).includes(source)) throw new HttpError(404, modelMessages.noSuchSource());
  const before = currentDocument(backend, row);
  const factsOf = await factsOfModel(backend, row, [source]);
  const old = variantOf(before, 0).source;
  const losses: Loss[] = [];
  const document = before.variants
    .filter((each) => each.source === old)
    .reduce((carried, { index: variant }) => {
      const replacement = { variant, source, from: factsOf(old), to: factsOf(source) };
      const result = carryOver(carried, backend.plugins.slices, replacement);
      losses.push(...result.losses);
      return result.document;
    }, before);
  await saveDocument(backend, caller, row, { document, revision: row.revision });
  return losses;
}

export function pushRoutes(api: Api, backend: Backend): void {
  const { database } = backend;

  api(listPushed, async ({ caller, query }) => {
    const rows = await database
      .selectFrom('pushed_models as pushed')
      .innerJoin('models', 'models.id', 'pushed.model_id')
      .select(({ selectFrom }) => [
        'path',
        'fingerprint',
        'pushed_at',
        'models.id',
        selectFrom('releases')
          .select(({ fn }) => fn.max('releases.created_at').as('latest'))
          .whereRef('releases.model_id', '=', 'models.id')
          .as('released_at'),
      ])
      .where('pushed.company_id', '=', caller.companyId)
      .where('collection', '=', query.collection)
      .where('deleted_at', 'is', null)
      .execute();
    const importing = await unfinishedJobs(database)
      .select(['id', 'model_id'])
      .where('company_id', '=', caller.companyId)
      .where('kind', '=', 'import')
      .execute();
    const stopped = await standingFailures(database, caller.companyId)
      .select('model_id')
      .where('kind', '=', 'import')
      .execute();
    return {
      items: rows.map(({ id, path, fingerprint, pushed_at, released_at }) => ({
        modelId: id,
        path,
        fingerprint,
        published: (released_at ?? 0) >= pushed_at,
        jobId: importing.find(({ model_id }) => model_id === id)?.id,
        failed: stopped.some(({ model_id }) => model_id === id) || undefined,
      })),
    };
  });

  api(recordPush, async ({ caller, params, body: { source, ...pushed } }) => {
    const row = await requireModel(database, caller.companyId, params.uuid);
    const losses = source ? await replaceSource(backend, caller, row, source) : [];
    await database.transaction().execute(async (transaction) => {
      // A deleted model may have come from the same file.
      await transaction
        .deleteFrom('pushed_models')
        .where('company_id', '=', caller.companyId)
        .where('collection', '=', pushed.collection)
        .where('path', '=', pushed.path)
        .where('model_id', '!=', row.id)
        .execute();
      await transaction
        .insertInto('pushed_models')
        .values({ ...pushed, model_id: row.id, company_id: caller.companyId, pushed_at: Date.now() })
        // A file that only moved needs no new release.
        .onConflict((conflict) =>
          conflict.column('model_id').doUpdateSet({ ...pushed, ...(source && { pushed_at: Date.now() }) }),
        )
        .execute();
    });
    return { losses };
  });
}
