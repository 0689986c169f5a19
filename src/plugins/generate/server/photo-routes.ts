import type { Api } from '../../../server/domain/access/api';
import type { Backend } from '../../../server/platform/backend';
import { offload } from '../../../server/platform/offload/offload';
import { getPhotoView } from '../contract/photo-view';
import { readOnePhoto } from './order-photos';
import { drawPhotoView } from './photo-view-offload';

export function photoRoutes(api: Api, backend: Backend): void {
  api(getPhotoView, async ({ caller: { companyId }, query: { size, ...named }, authorise }) => {
    if (named.upload) await authorise('modelW');
    return offload(backend, drawPhotoView, { photo: await readOnePhoto(backend, { companyId, ...named }), size });
  });
}
