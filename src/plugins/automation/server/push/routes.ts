import { MAX_VARIANTS } from '../../../../contracts/document';
import { variantOf } from '../../../../core';
import type { Api, Caller } from '../../../../server/domain/access/api';
import { importJob } from '../../../../server/domain/models/import-job';
import { modelMessages } from '../../../../server/domain/models/messages';
import { activeJobs, standingFailures } from '../../../../server/domain/models/model-jobs';
import { requireModel, type ModelRow } from '../../../../server/domain/models/records';
import { currentDocument, saveDocument } from '../../../../server/domain/models/scene';
import { factsOfModel, sourceNamesOf } from '../../../../server/domain/models/sources';
import { publishingStates } from '../../../../server/domain/publishing/states';
import { isWithdrawn } from '../../../../server/domain/publishing/turns';
import type { Backend } from '../../../../server/platform/backend';
import { fromJson, toJson } from '../../../../server/platform/database/json';
import { HttpError } from '../../../../server/platform/errors/http-error';
import { alikeOf, replaceSource, type Replaced } from '../../../variants/model';
import { listPushed, recordFolder, recordPush } from '../../contract/push';
import { hasOthersChanges, hasPushedChanges, notePushSave } from './own-changes';

/** Replaces the source of the original and that of the `last` push, in every variant that shows one of them. */
async function replaceWith(
  backend: Backend,
  caller: Caller,
  row: ModelRow,
  source: string,
  last: string | null,
): Promise<Replaced> {
  if (!sourceNamesOf(row).includes(source)) throw new HttpError(404, modelMessages.noSuchSource());
  const before = currentDocument(backend, row);
  const olds = [variantOf(before, 0).source, last];
  const { slices } = backend.plugins;
  const file = { source, factsOf: await factsOfModel(backend, row, [source]) };
  const leaders = olds.flatMap((old) => before.variants.find((each) => each.source === old) ?? []);
  const variants = [...new Set(leaders.flatMap(({ index }) => alikeOf(before, slices, index, file)))];
  const replaced = replaceSource(before, slices, { ...file, variants });
  await saveDocument(backend, caller, row, { document: replaced.document, revision: row.revision });
  await notePushSave(backend.database, row, caller.sub, 'file');
  return replaced;
}

export function pushRoutes(api: Api, backend: Backend): void {
  const { database } = backend;

  api(listPushed, async ({ caller, query }) => {
    const rows = await database
      .selectFrom('pushed_models as pushed')
      .innerJoin(publishingStates(database, caller.companyId).as('model'), 'model.id', 'pushed.model_id')
      .select(['path', 'fingerprint', 'pushed_at', 'new_variants', 'pushed_revision', 'push_waits'])
      .select(['model.id', 'revision', 'saved_by', 'live_revision', 'released_at', 'published_turn', 'withdrawn_turn'])
      .where('pushed.company_id', '=', caller.companyId)
      .where('collection', '=', query.collection)
      .execute();
    const active = await activeJobs(database, caller.companyId);
    const failures = await standingFailures(database, caller.companyId);
    const ofFolder = { company_id: caller.companyId, collection: query.collection };
    const folder = await database
      .selectFrom('pushed_folders')
      .select('origin')
      .where((eb) => eb.and(ofFolder))
      .executeTakeFirst();
    return {
      origin: folder?.origin,
      deleted: await database
        .selectFrom('pushed_deleted')
        .select(['path', 'fingerprint'])
        .where((eb) => eb.and(ofFolder))
        .execute(),
      items: rows.map(({ id, path, fingerprint, pushed_at, released_at, ...model }) => ({
        modelId: id,
        path,
        fingerprint,
        published: (released_at ?? 0) >= pushed_at,
        draft: hasPushedChanges(model),
        unpublished: isWithdrawn(model),
        othersChanges: hasOthersChanges(model, caller.sub),
        added: fromJson(model, 'new_variants'),
        jobId: active[id]?.kind === importJob.name ? active[id].id : undefined,
        failed: failures[id]?.kind === importJob.name || undefined,
      })),
    };
  });

  api(recordFolder, async ({ caller, body }) => {
    await database
      .insertInto('pushed_folders')
      .values({ ...body, company_id: caller.companyId })
      .onConflict((conflict) => conflict.columns(['company_id', 'collection']).doUpdateSet(body))
      .execute();
    return {};
  });

  api(recordPush, async ({ caller, params, body: { source, ...pushed } }) => {
    const row = await requireModel(database, caller.companyId, params.uuid);
    const known = await database
      .selectFrom('pushed_models')
      .selectAll()
      .where('model_id', '=', row.id)
      .executeTakeFirst();
    const { losses = [], added = [] } = source
      ? await replaceWith(backend, caller, row, source, known?.source ?? null)
      : {};
    const brought = [...(fromJson(known, 'new_variants') ?? []), ...added].slice(-MAX_VARIANTS);
    const arrival = source ? { source, new_variants: toJson(brought), pushed_at: Date.now() } : undefined;
    await database.transaction().execute(async (transaction) => {
      await transaction
        .deleteFrom('pushed_deleted')
        .where((eb) => eb.and({ company_id: caller.companyId, collection: pushed.collection, path: pushed.path }))
        .execute();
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
        .values({ ...pushed, model_id: row.id, company_id: caller.companyId, pushed_at: Date.now(), ...arrival })
        // A file that only moved needs no new release.
        .onConflict((conflict) => conflict.column('model_id').doUpdateSet({ ...pushed, ...arrival }))
        .execute();
    });
    return { losses };
  });
}
