import type { Actor } from '../../../contracts/actor';
import { convertFbx, convertToUsdz, snap } from '../../../contracts/api/conversion-services';
import { variantOf } from '../../../core';
import type { Backend } from '../../platform/backend';
import { enqueue } from '../../platform/queue/queue';
import { contentHash, keys, type ModelRef } from '../../platform/storage-keys';
import type { Api } from '../access/api';
import { convertAgain } from '../models/conversion-routes';
import { createModel } from '../models/create';
import { findModel, requireModel } from '../models/records';
import { checkBuildable, draftOf } from '../publishing/draft';
import { draftFileJob, type DraftFilePayload } from './draft-file-job';

export function serviceRoutes(api: Api, backend: Backend): void {
  const { database, grants, jobs } = backend;

  async function make(
    { companyId, modelId }: ModelRef,
    wanted: Pick<DraftFilePayload, 'variant' | 'picture'>,
    actor: Actor,
    absolute: (path: string) => string,
  ): Promise<{ jobId: string; url: string }> {
    const draft = await draftOf(backend, await requireModel(database, companyId, modelId));
    checkBuildable(backend, draft);
    const { index } = variantOf(draft.document, wanted.variant);
    const file = `${contentHash(JSON.stringify([draft.stamp, index, wanted.picture]))}.${wanted.picture ? 'jpeg' : 'usdz'}`;
    const { id } = await enqueue(database, draftFileJob, { ...draft, ...wanted, file, actor });
    jobs.wake();
    return { jobId: id, url: absolute(grants.download(keys.draft(draft, file))) };
  }

  api(convertFbx, async ({ caller, body: { modelUuid } }) => {
    const row = await findModel(database, { companyId: caller.companyId, modelId: modelUuid });
    return {
      jobId: row
        ? (await convertAgain(backend, row, caller, {})).id
        : await createModel(backend, caller, { id: modelUuid }),
    };
  });

  api(snap, ({ caller, body: { userUuid, uuid, variant, resizeWidth: width, resizeHeight: height }, absolute }) =>
    make({ companyId: userUuid, modelId: uuid }, { variant, picture: { width, height } }, caller.actor, absolute),
  );

  api(convertToUsdz, ({ caller, body: { customerUuid, modelUuid, version }, absolute }) =>
    make({ companyId: customerUuid, modelId: modelUuid }, { variant: version }, caller.actor, absolute),
  );
}
