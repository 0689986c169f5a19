import { deleteModel, purgeModel, restoreModel } from '../../../contracts/api/library';
import type { Backend } from '../../platform/backend';
import type { Api } from '../access/api';
import { describeModel } from '../models/describe';
import { requireModel } from '../models/records';
import { markDeleted, purgeNow, restore } from './deleted-models';

export function deleteRoutes(api: Api, backend: Backend): void {
  const { database } = backend;

  api(deleteModel, async ({ caller, params: { uuid: modelId } }) => {
    await database
      .transaction()
      .execute((transaction) => markDeleted(backend, transaction, { companyId: caller.companyId, modelId }, caller));
    return {};
  });

  api(restoreModel, async ({ caller, params: { uuid: modelId }, absolute }) => {
    const notLive = await database
      .transaction()
      .execute((transaction) => restore(backend, transaction, { companyId: caller.companyId, modelId }, caller));
    return {
      ...(await describeModel(backend, await requireModel(database, caller.companyId, modelId), absolute)),
      notLive,
    };
  });

  api(purgeModel, async ({ caller, params: { uuid: modelId } }) => {
    await purgeNow(backend, { companyId: caller.companyId, modelId }, caller.actor);
    return {};
  });
}
