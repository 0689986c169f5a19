import { randomUUID } from 'node:crypto';

const recipe = { kind: 'rug', sizes: [{ size: { width: 1.6, length: 2.3 } }] };

export default {
  reviewGeneration: ({ companyId }) => ({ body: { companyId, upload: randomUUID(), recipe }, status: 400 }),
  matchProducts: ({ companyId }) => ({ body: { companyId, products: [{ name: 'Rug', skus: ['R-1'] }] } }),
  recordImport: ({ companyId }) => ({
    body: { companyId, reference: randomUUID(), facts: { name: 'Rug', recipe } },
    status: 404,
  }),
};
