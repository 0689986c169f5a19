// A shop's staff during the soak test. They repeat what fails, and note every write that was acknowledged.
import { createHash, randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { writeGlb } from '../../../src/pipeline/io';
import { apiOf, postForm, shopOwner } from '../client';
import { box, modelOf } from '../models';

export const sha256 = (content) => createHash('sha256').update(content).digest('hex');
const CUT_OFF = /^The server stopped 3 times/;

/** `reader` is another process's connection, which sees only what was committed. */
export async function soakShop(server, reader, random) {
  const owner = await shopOwner(server);
  const { companyId } = owner;
  const shop = {
    ...owner,
    /** What must never happen. */
    wrong: [],
    counts: {},
    models: [],
    keys: [],
    acknowledge: (kind) => void (shop.counts[kind] = (shop.counts[kind] ?? 0) + 1),
  };

  /** Repeats a request until it is answered with other than 503. `repeated` says that an earlier try may have worked. */
  async function answered(send) {
    for (let repeated = false; ; repeated = true) {
      const answer = await send().catch((error) => (error.cause ? undefined : Promise.reject(error)));
      if (answer && answer.status !== 503) return { ...answer, status: answer.status, repeated };
      shop.acknowledge(answer ? '(refused with 503)' : '(cut off)');
      await sleep(50);
    }
  }

  /** Undefined when the write turns out to have been made by a try whose answer was lost. */
  async function call(method, path, body) {
    const answer = await answered(() => owner.api(method, path, body));
    if (answer.status === 200) return answer.body;
    if (method === 'DELETE' && answer.status === 404 && answer.repeated) return undefined;
    throw new Error(`${method} ${path}: ${answer.status} ${answer.body.message}`);
  }

  async function committed(kind, query) {
    shop.acknowledge(kind);
    const [{ holds }] = await reader.sql(`select ${query} as holds`);
    if (!holds) shop.wrong.push(`An acknowledged ${kind} is not committed: ${query}`);
  }

  async function finish(model, jobId) {
    for (; ; await sleep(60)) {
      const { state, error } = await call('GET', `/job/${jobId}`);
      if (state === 'done') return;
      if (state !== 'failed') continue;
      if (!CUT_OFF.test(error)) throw new Error(`A job failed: ${error}`);
      shop.acknowledge('(job tried again by hand)');
      await answered(() => owner.api('POST', `/model/${model.id}/retry`));
    }
  }

  async function upload() {
    const content = await writeGlb(modelOf(box([0.5 + random(), 1, 1])).document);
    const model = { id: randomUUID(), hash: sha256(content), saves: 0, publishes: [] };
    const grant = await call('POST', '/presigned', { name: 'box.glb', customerUuid: companyId, modelUuid: model.id });
    const { status } = await answered(() => postForm(grant, content));
    if (status !== 204) throw new Error(`An upload was answered with ${status}`);
    await call('POST', '/model', { id: model.id, companyId });
    shop.models.push(model);
    await committed('upload', `exists (select 1 from models where id = '${model.id}')`);
    const [job] = await reader.sql(`select id from jobs where model_id = '${model.id}'`);
    await finish(model, job.id);
    return model;
  }

  async function save(model) {
    const name = `Save ${model.saves + 1}`;
    await call('POST', '/modelSetting', { uuid: model.id, name });
    Object.assign(model, { name, saves: model.saves + 1 });
    await committed('save', `(select name from models where id = '${model.id}') = '${name}'`);
  }

  async function publish(model) {
    const { id } = await call('POST', `/model/${model.id}/publish`);
    await committed('publish', `exists (select 1 from jobs where id = '${id}')`);
    await finish(model, id);
    model.publishes.push(model.name);
  }

  async function deleteForGood(model) {
    await call('DELETE', `/model/${model.id}/ALL`);
    await call('DELETE', `/deleted-model/${model.id}`);
    model.deleted = true;
    await committed('deletion', `not exists (select 1 from models where id = '${model.id}')`);
  }

  /** Each is one round of a member's work. */
  shop.rounds = {
    async product() {
      const model = await upload();
      for (let left = 1 + Math.floor(random() * 2); left; left--) {
        await save(model);
        await publish(model);
      }
      // Not while a job that was asked for twice still runs, which would leave its files to the sweep.
      const waiting = await reader.sql(`select 1 from jobs where model_id = '${model.id}' and state <> 'done'`);
      if (random() < 0.3 && !waiting.length) await deleteForGood(model);
    },

    async edit() {
      shop.edited ??= await upload();
      await save(shop.edited);
      await sleep(60);
    },

    async key() {
      const { id, key } = await call('POST', '/api-key', { name: 'Script', scopes: ['read'] });
      await committed('key', `exists (select 1 from api_keys where id = '${id}')`);
      await sleep(100);
      await call('DELETE', `/api-key/${id}`);
      shop.keys.push(key);
      await committed('revocation', `not exists (select 1 from api_keys where id = '${id}')`);
      // Keys whose answer was lost would reach the company's limit.
      for (const stray of await reader.sql('select id from api_keys')) await call('DELETE', `/api-key/${stray.id}`);
    },
  };

  shop.statusWith = async (key) => (await apiOf(server, key)('GET', `/search-models/${companyId}`)).status;
  return shop;
}
