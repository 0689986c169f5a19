import { randomUUID } from 'node:crypto';
import { emptyDocument } from '../../../src/core';

const begunBy = async ({ api }) =>
  (await api('POST', '/upload', { files: [{ name: 'a.glb', bytes: 1, checksum: '0' }] })).body.id;

export default {
  checkStorage: () => ({}),
  presign: ({ companyId, uuid }) => ({ body: { name: 'a.glb', customerUuid: companyId, modelUuid: uuid } }),
  beginUpload: null,
  presignPart: async ({ owner }) => ({ params: { uuid: await begunBy(owner) }, body: { name: 'a.glb', part: 0 } }),
  finishUpload: async ({ owner }) => ({ params: { uuid: await begunBy(owner) }, body: { modelUuid: randomUUID() } }),
  // It drops only the caller's own staged files, whatever id it is given.
  cancelUpload: null,
  postModel: ({ companyId, uuid }) => ({ body: { id: uuid, companyId, name: 'Taken over' } }),
  getModel: () => ({}),
  getScene: () => ({}),
  saveScene: () => ({ body: { revision: 0, document: emptyDocument() } }),
  getModelSetting: () => ({}),
  postModelSetting: ({ uuid }) => ({ body: { uuid, fov: 10 } }),
  convertModel: () => ({ body: {} }),
  addSource: () => ({ body: {} }),
  deleteVariant: () => ({ params: { variantIndex: 1 } }),
  convertFbx: ({ companyId, uuid }) => ({ body: { customerUuid: companyId, modelUuid: uuid } }),
  convertToUsdz: ({ companyId, uuid }) => ({ body: { customerUuid: companyId, modelUuid: uuid } }),
  snap: ({ companyId, uuid }) => ({ body: { userUuid: companyId, uuid } }),
  addAsset: () => ({ body: { kind: 'poster' } }),
  getAsset: () => ({ params: { file: `${'0'.repeat(24)}.png` } }),
  getJob: ({ jobId }) => ({ params: { uuid: jobId } }),
};
