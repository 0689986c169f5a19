import { getModel, postModel } from '../../../contracts/api/models';
import type { Model } from '../../../contracts/model';
import type { Backend } from '../../platform/backend';
import type { Api } from '../access/api';
import { createModel } from './create';
import { describeModel } from './describe';
import { findModel, requireModel } from './records';
import { saveSettings } from './scene';

export function modelRoutes(api: Api, backend: Backend): void {
  const { database } = backend;

  api(postModel, async ({ caller, body, absolute }) => {
    const { companyId } = caller;
    const known = await findModel(database, { companyId, modelId: body.id });
    if (known)
      return describeModel(
        backend,
        await saveSettings(backend, caller, known, [{ variant: 0, fields: body }]),
        absolute,
      );
    // Described first, since a worker may refuse the upload, and remove the model, before the reply is made.
    let model: Model | undefined;
    const jobId = await createModel(backend, caller, body, async (transaction) => {
      const row = await requireModel(transaction, companyId, body.id);
      model = await describeModel({ ...backend, database: transaction }, row, absolute);
    });
    return { ...model!, jobId };
  });

  api(getModel, async ({ caller, params, absolute }) =>
    describeModel(backend, await requireModel(database, caller.companyId, params.uuid), absolute),
  );
}
