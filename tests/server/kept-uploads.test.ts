// A fault of the server fails a job, and keeps what was uploaded for it.
import { readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { holdJobs } from '../support/catalogue';
import { shopOwner } from '../support/client';
import { folderWith } from '../support/files';
import { boxGlb, boxGltf } from '../support/models';
import { PATIENT } from '../support/patience';
import { photo } from '../support/photos';
import { plinth } from '../support/plinth-process';
import { startServer } from '../support/server';

const UNREADABLE = "The server could not use one of this model's stored files. Its log has the cause.";

let server;
let owner;
let glb;
beforeAll(async () => {
  server = await startServer({}, { embedded: true });
  owner = await shopOwner(server);
  glb = await boxGlb();
});
afterAll(() => server.remove());

const modelOf = async (id) => (await owner.api('GET', `/model/${id}`)).body;
const uploadsOf = (id) => server.storedFiles().filter((path) => path.includes(join(id, 'uploads')));
const cutOff = (id) => server.sql(`update jobs set attempts = 3 where model_id = '${id}' and state = 'queued'`);
const retry = async (id) => owner.finish((await owner.api('POST', `/model/${id}/retry`)).body.job.id);

/** Starts a job, and lets `fault` strike before it runs. */
async function struck(id, start, fault) {
  const release = await holdJobs(server, owner, id);
  const { body } = await start();
  await fault(id);
  await release();
  return owner.finish(body.jobId ?? body.id);
}

async function uploadStruck(files, fault) {
  const id = await owner.stage(files);
  return { id, job: await struck(id, () => owner.api('POST', '/model', { id, companyId: owner.companyId }), fault) };
}

it.each([
  ['cannot be found', (path) => rmSync(path)],
  ['was cut short on the disk', (path) => writeFileSync(path, 'cut')],
])('keeps a model whose texture %s, names no folder, and converts it at the next try', async (_, damage) => {
  let path;
  let content;
  const { id, job } = await uploadStruck(await boxGltf(), (model) => {
    path = uploadsOf(model).find((each) => readFileSync(each, 'latin1').includes('PNG'));
    content = readFileSync(path);
    damage(path);
  });
  expect(job).toMatchObject({ state: 'failed', error: UNREADABLE });
  await owner.api('POST', '/modelSetting', { uuid: id, name: 'Renamed' });
  expect(await modelOf(id)).toMatchObject({ status: 'DRAFT', job: { state: 'failed', error: UNREADABLE } });
  expect((await owner.api('POST', `/model/${id}/publish`)).body.message).toBe(UNREADABLE);

  writeFileSync(path, content);
  expect(await retry(id)).toMatchObject({ state: 'done', warnings: [] });
});

it('keeps a model whose job was cut off three times, for longer than other jobs are kept', async () => {
  const { id, job } = await uploadStruck({ 'box.glb': glb }, cutOff);
  expect(job.error).toBe('The server stopped 3 times during this job.');
  await server.sql(`update jobs set created_at = 1 where model_id = '${id}' or state = 'done'`);
  await server.restart();
  await expect
    .poll(() => server.sql("select id from jobs where state = 'done' and model_id <> '" + id + "'"), PATIENT)
    .toEqual([]);

  const { body } = await owner.api('GET', `/search-models/${owner.companyId}?needsWork=failed&status=DRAFT`);
  expect(JSON.stringify(body)).toContain(id);
  expect((await retry(id)).state).toBe('done');
});

it('keeps the files that were added to a model, and still drops an upload that is refused', async () => {
  const { 'model.gltf': gltf, 'model.bin': bin, ...texture } = await boxGltf();
  const { id } = await owner.upload({ 'model.gltf': gltf, 'model.bin': bin });
  await owner.stage(texture, id);
  expect((await struck(id, () => owner.api('POST', `/model/${id}/convert`, {}), cutOff)).state).toBe('failed');
  expect(await retry(id)).toMatchObject({ state: 'done', warnings: [] });

  const refused = await owner.upload({ 'broken.glb': glb.subarray(0, 100) });
  expect((await owner.api('GET', `/model/${refused.id}`)).status).toBe(404);
});

it('keeps the photo of a rug, and makes the rug at the next try', async () => {
  const upload = await owner.stage({ 'rug.jpg': await photo().jpeg().toBuffer() });
  const recipe = { kind: 'rug', sizes: [{ size: { width: 1.6, length: 2.3 } }] };
  await server.restart({ PLINTH_JOB_SLOTS: '0' });
  const { body } = await owner.api('POST', '/generation', { companyId: owner.companyId, upload, name: 'Rug', recipe });
  await cutOff(body.modelId);
  await server.restart();
  expect((await owner.finish(body.jobId)).state).toBe('failed');
  expect((await retry(body.modelId)).state).toBe('done');
});

it('lets `push` take up a model whose conversion the server failed', async () => {
  const folder = folderWith({ 'stool.glb': glb });
  const { key } = (await owner.api('POST', '/api-key', { name: 'Push', scopes: ['write', 'publish'] })).body;
  const push = () => plinth(['push', folder], { PLINTH_URL: server.url, PLINTH_API_KEY: key });
  await server.sql(
    `create trigger cut_off after insert on jobs begin update jobs set attempts = 3 where id = new.id; end`,
  );
  expect((await push()).code).toBe(1);
  await server.sql('drop trigger cut_off');
  expect((await push()).code).toBe(0);
  expect(await server.sql("select source is not null as converted from models where name = 'stool'")).toEqual([
    { converted: 1 },
  ]);
});

it('waits, and takes no upload, while the disk of the files is not mounted', async () => {
  const files = join(server.data, 'files');
  const waiting = await owner.stage({ 'box.glb': glb });
  const ended = uploadStruck({ 'box.glb': glb }, () => renameSync(files, `${files}-away`));
  await expect.poll(() => server.output, PATIENT).toContain('A job waits for the file store');
  const create = () => owner.api('POST', '/model', { id: waiting, companyId: owner.companyId });
  expect([(await create()).status, (await fetch(`${server.url}/readyz`)).status]).toEqual([503, 503]);

  renameSync(`${files}-away`, files);
  expect([(await ended).job.state, (await create()).status]).toEqual(['done', 200]);
});
