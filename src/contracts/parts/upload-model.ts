import type { EndpointInput } from '../api/endpoint';
import { getModel, postModel } from '../api/models';
import type { Delivery } from '../api/uploads';
import { MAX_FILES_PER_MODEL } from '../files';
import type { Model } from '../model';
import type { ModelFiles } from '../upload-plan';
import type { RequestFailure, Transport } from './transport';
import { uploadFiles, type UploadFilesOptions } from './upload-files';

export const deliveryOf = ({ files, skipped }: ModelFiles): Delivery => ({
  entry: files[0]!.path,
  skipped: skipped.length ? skipped.slice(0, MAX_FILES_PER_MODEL) : undefined,
});

/** Uploads files and makes a model of them. There is no `jobId` if the conversion ended while the connection was down. */
export function uploadNewModel(
  transport: Transport,
  model: ModelFiles,
  fields: EndpointInput<typeof postModel>['body'],
  { onArrived, ...options }: Omit<UploadFilesOptions<never>, 'modelUuid' | 'take' | 'recover'> & { onArrived?(): void },
): Promise<Model & { jobId?: string }> {
  const body = { ...fields, ...deliveryOf(model) };
  const withJob = (made: Model): Model & { jobId?: string } => ({ jobId: made.job?.id, ...made });
  return uploadFiles(transport, model.files, {
    ...options,
    modelUuid: body.id,
    take() {
      onArrived?.();
      // Not cancellable: an aborted request might still create a model, which nothing would then remove.
      return transport.call(postModel, { body }).then(withJob);
    },
    recover: () =>
      transport
        .call(getModel, { params: { uuid: body.id } }, { signal: options.signal })
        .then(withJob, (error: RequestFailure) => (error.status === 404 ? undefined : Promise.reject(error))),
  });
}
