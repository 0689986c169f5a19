import { listReleases, publishModel, rollBackModel, unpublishModel } from '../../../contracts/api/publishing';
import type { Backend } from '../../platform/backend';
import { fromJson } from '../../platform/database/json';
import { HttpError } from '../../platform/errors/http-error';
import type { Api, Caller } from '../access/api';
import { describeModel } from '../models/describe';
import { requireModel } from '../models/records';
import { changeLive, type LiveChange } from './live';
import { publishMessages } from './messages';
import { publish, requireIntact } from './publish';

export function publishingRoutes(api: Api, backend: Backend): void {
  const { database } = backend;

  api(publishModel, async ({ caller, params, body }) =>
    publish(backend, await requireModel(database, caller.companyId, params.uuid), { ...body, by: caller }),
  );

  const switchTo = async ({ companyId, actor }: Caller, modelId: string, release: string | null) => {
    await requireModel(database, companyId, modelId);
    if (release) await requireIntact(backend, { companyId, modelId }, release);
    const change: LiveChange = release
      ? { type: 'rolledBack', releaseId: release, actor }
      : { type: 'unpublished', actor };
    const refusal = await database
      .transaction()
      .execute((transaction) => changeLive(backend, transaction, { companyId, modelId }, change));
    if (refusal) throw new HttpError(refusal.code === publishMessages.releaseGone().code ? 404 : 409, refusal);
    return requireModel(database, companyId, modelId);
  };

  api(unpublishModel, async ({ caller, params, absolute }) =>
    describeModel(backend, await switchTo(caller, params.uuid, null), absolute),
  );

  api(rollBackModel, async ({ caller, params, body, absolute }) =>
    describeModel(backend, await switchTo(caller, params.uuid, body.release), absolute),
  );

  api(listReleases, async ({ caller, params }) => {
    const model = await requireModel(database, caller.companyId, params.uuid);
    const rows = await database
      .selectFrom('releases')
      .leftJoin('members', (join) =>
        join.onRef('members.sub', '=', 'published_by').on('members.company_id', '=', caller.companyId),
      )
      .select(['releases.id', 'releases.created_at', 'revision', 'manifest', 'members.name'])
      .where('model_id', '=', model.id)
      .orderBy('releases.created_at', 'desc')
      .execute();
    return {
      items: rows.map((row) => ({
        id: row.id,
        createdTime: row.created_at,
        publishedBy: row.name ?? '',
        revision: row.revision,
        live: row.id === model.release_id,
        variants: fromJson(row, 'manifest').variants.map((variant) => ({
          index: variant.index,
          name: variant.name,
          sku: variant.sku,
          files: variant.parts,
        })),
      })),
    };
  });
}
