import { copyModel } from '../../support/catalogue';

async function freshModel({ server, uuid }) {
  const [id] = await copyModel(server, uuid, [{ name: 'Spare' }]);
  return { params: { uuid: id } };
}

async function deletedModel(things) {
  const call = await freshModel(things);
  await things.owner.api('DELETE', `/model/${call.params.uuid}/ALL`);
  return call;
}

export default {
  searchModels: () => ({}),
  countModels: () => ({}),
  findSku: () => ({ query: { sku: 'A-1' } }),
  getModelJobs: () => ({}),
  retryModel: async (things) => ({ ...(await freshModel(things)), status: 409 }),
  deleteModel: freshModel,
  restoreModel: deletedModel,
  purgeModel: deletedModel,
};
