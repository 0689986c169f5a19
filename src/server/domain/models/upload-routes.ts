import { cancelUpload, checkStorage, presign } from '../../../contracts/api/uploads';
import { baseName, extensionOf, fileTooBig, isAccepted } from '../../../contracts/files';
import type { Backend } from '../../platform/backend';
import { HttpError } from '../../platform/errors/http-error';
import type { Api } from '../access/api';
import { shortfall } from '../companies/quota';
import { uploadMessages } from '../uploads/messages';
import { dropStaged, stageFile } from '../uploads/staging';
import { modelMessages } from './messages';
import { ownerOf } from './queries';

export function uploadRoutes(api: Api, backend: Backend): void {
  const { database, grants, settings } = backend;

  api(checkStorage, async ({ caller, params }) => {
    const { storage, models } = await shortfall(database, caller.companyId, {
      bytes: params.kilobytes * 1000,
      models: 1,
    });
    return { noRemainingStorage: Boolean(storage), noRemainingModelQuota: Boolean(models) };
  });

  api(presign, async ({ caller: { companyId }, body: { name, modelUuid, bytes }, absolute }) => {
    const limit = settings.PLINTH_MAX_FILE_BYTES;
    if (!isAccepted(name, backend.plugins.formats) && !['hdr', 'exr'].includes(extensionOf(name)))
      throw new HttpError(400, uploadMessages.unsupportedFile({ file: baseName(name) }));
    if (bytes !== undefined && bytes > limit) throw new HttpError(413, fileTooBig(name, bytes, limit));
    const { storage } = await shortfall(database, companyId, { bytes: bytes ?? 1, models: 0 });
    if (storage) throw new HttpError(402, storage);
    const owner = await ownerOf(database, modelUuid);
    if (owner && owner !== companyId) throw new HttpError(404, modelMessages.notFound());
    const key = await stageFile(backend, { companyId, modelId: modelUuid }, name, bytes ?? limit);
    const { url, fields } = await grants.upload({ key, name, maxBytes: bytes ?? limit });
    return { url: absolute(url), fields };
  });

  api(cancelUpload, async ({ caller, params }) => {
    await dropStaged(backend, { companyId: caller.companyId, modelId: params.uuid });
    return {};
  });
}
