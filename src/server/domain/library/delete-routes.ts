import { deleteModel, purgeModel, restoreModel } from '../../../contracts/api/library';
import type { Backend } from '../../platform/backend';
import type { Api } from '../access/api';
import { describeModel } from '../models/describe';
import { requireModel } from '../models/records';
import { markDeleted, purgeNow, restore } from './deleted-models';

export function deleteRoutes(api: Api, backend: Backend): void {
  const { database } = backend;

  api(deleteModel, async ({ caller: { companyId, sub }, params: { uuid: modelId } }) => {
    await database
      .transaction()
      .execute((transaction) => markDeleted(backend, transaction, { companyId, modelId }, sub));
    return {};
  });

  api(restoreModel, async ({ caller: { companyId, sub }, params: { uuid: modelId }, absolute }) => {
    const notLive = await database
      .transaction()
      .execute((transaction) => restore(backend, transaction, { companyId, modelId }, sub));
    return { ...(await describeModel(backend, await requireModel(database, companyId, modelId), absolute)), notLive };
  });

  api(purgeModel, async ({ caller: { companyId }, params: { uuid: modelId } }) => {
    await purgeNow(backend, { companyId, modelId });
    return {};
  });
}
