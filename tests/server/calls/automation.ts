import { randomUUID } from 'node:crypto';

const macro = () => ({ format: 1, name: randomUUID(), steps: [{ command: 'shadows.toggle' }] });
const made = async (owner, path, body) => ({ params: { uuid: (await owner.api('POST', path, body)).body.id } });
const KEY = { name: 'Script', scopes: ['read'] };

/** A row of its own, since the route would look the address up. It is only ever deleted or given a delivery it lacks. */
async function webhook({ server, companyId }) {
  const uuid = randomUUID();
  await server.sql(`delete from webhooks; insert into webhooks (id, company_id, url, events, sealed_secret, created_at)
    values ('${uuid}', '${companyId}', 'no address', '["model.failed"]', '', 0)`);
  return { params: { uuid } };
}

async function batch({ server, companyId }) {
  const uuid = randomUUID();
  await server.sql(`insert into batches (id, company_id, name, plan, dry_run, state, continued, ignored, created_by, created_at)
    values ('${uuid}', '${companyId}', 'Old', '{"steps":[]}', 1, 'done', 0, '[]', '', ${Date.now()})`);
  return { params: { uuid } };
}

export default {
  listMacros: () => ({}),
  createMacro: ({ companyId }) => ({ body: { companyId, macro: macro() } }),
  updateMacro: async ({ owner }) => ({
    ...(await made(owner, '/macro', { macro: macro() })),
    body: { revision: 1, macro: macro() },
  }),
  deleteMacro: ({ owner }) => made(owner, '/macro', { macro: macro() }),
  borrowFiles: () => ({ body: { from: [], files: [] } }),

  startBatch: ({ uuid }) => ({ body: { macro: macro(), models: [uuid], dryRun: true } }),
  listBatches: () => ({}),
  getBatch: batch,
  cancelBatch: batch,
  continueBatch: batch,
  exportCatalogue: () => ({}),
  importCatalogue: () => ({ body: { name: 'a.csv', content: btoa('Name\nbox'), dryRun: true } }),

  listApiKeys: () => ({}),
  createApiKey: ({ companyId }) => ({ body: { companyId, ...KEY } }),
  revokeApiKey: ({ owner }) => made(owner, '/api-key', KEY),
  getCaller: null,

  listWebhooks: () => ({}),
  createWebhook: ({ companyId }) => ({ body: { companyId, url: 'no address', events: ['model.failed'] } }),
  deleteWebhook: webhook,
  sendWebhook: async (things) => ({ ...(await webhook(things)), body: { delivery: randomUUID() } }),

  listPushed: () => ({ query: { collection: 'chairs' } }),
  recordFolder: () => ({ body: { collection: 'chairs', origin: '0'.repeat(64) } }),
  recordPush: () => ({ body: { collection: 'chairs', path: 'box.glb', fingerprint: '0'.repeat(64) } }),
};
