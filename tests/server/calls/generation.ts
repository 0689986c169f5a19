import { randomUUID } from 'node:crypto';

const recipe = { kind: 'rug', sizes: [{ size: { width: 1.6, length: 2.3 } }] };
const withoutPhoto = ({ companyId }) => ({
  body: { companyId, upload: randomUUID(), name: 'Rug', recipe },
  status: 400,
});

export default {
  getGenerationOffer: () => ({}),
  previewGeneration: withoutPhoto,
  postGeneration: withoutPhoto,
  findKnownNames: ({ companyId }) => ({ body: { companyId, names: ['Rug'] } }),
  makePhotoSources: () => ({ body: { recipe }, status: 409 }),
  listGenerations: () => ({ query: { references: randomUUID() } }),
};
