import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import sharp from 'sharp';
import { afterAll, beforeAll, describe, expect, it, vi } from 'vitest';
import { stepTable } from '../support/cad';
import { postForm, shopOwner } from '../support/client';
import { boxGlb, boxGltf } from '../support/models';
import { PATIENT } from '../support/patience';
import { startServer } from '../support/server';

let server;
let owner;
beforeAll(async () => {
  server = await startServer({ PLINTH_MAX_FILE_BYTES: '50000000' });
  owner = await shopOwner(server);
});
afterAll(() => server.remove());

const grantFor = (fields) =>
  owner.api('POST', '/presigned', {
    name: 'chair.glb',
    customerUuid: owner.companyId,
    modelUuid: randomUUID(),
    ...fields,
  });
const filesOf = (id) => server.storedFiles().filter((path) => path.includes(id));
const staged = () => server.storedFiles().filter((path) => path.includes('staging'));

describe('an upload', () => {
  it('becomes a draft with facts and a thumbnail, and is kept unchanged', async () => {
    const glb = await boxGlb();
    const { id } = await owner.upload({ 'Side_table.GLB': glb });
    const { model, facts } = (await owner.api('GET', `/model/${id}/scene`)).body;
    expect(model).toMatchObject({
      name: 'Side table',
      status: 'DRAFT',
      fileTypes: ['glb'],
      variants: 1,
      uploadedBytes: glb.length,
    });
    expect(facts).toMatchObject({
      size: [1, 0.5, 0.25],
      triangles: 12,
      textures: 1,
      materials: [{ key: 0, name: 'Paint' }],
    });
    expect(await sharp(await (await fetch(model.thumbnailUrl)).arrayBuffer()).metadata()).toMatchObject({
      width: 300,
      height: 300,
    });
    expect(readFileSync(filesOf(id).find((path) => path.includes('uploads'))).equals(glb)).toBe(true);
  });

  it('takes a STEP file, whose library a job loads from outside the build', async () => {
    const { id } = await owner.upload({ 'table.stp': Buffer.from(stepTable().text) });
    const { model, facts } = (await owner.api('GET', `/model/${id}/scene`)).body;
    expect([model.fileTypes, facts.triangles, facts.materials.length]).toEqual([['step'], 108, 5]);
  });

  it('takes a glTF with its files', async () => {
    const { id, job } = await owner.upload(await boxGltf(), { name: 'Crate' });
    expect(job).toMatchObject({ state: 'done', warnings: [] });
    expect((await owner.api('GET', `/model/${id}`)).body).toMatchObject({ name: 'Crate', fileTypes: ['gltf'] });
  });

  it.each([
    ['no model', async () => ({ 'chair.glb': 'These are my notes.' }), /^chair\.glb: .*not a glTF model/],
    ['cut short', async () => ({ 'chair.glb': (await boxGlb()).subarray(0, 900) }), /^chair\.glb: .*cut short/],
    [
      'without its .bin',
      async () => ({ 'model.gltf': (await boxGltf())['model.gltf'] }),
      /^model\.gltf: .*model\.bin.*missing/,
    ],
  ])('that is %s is refused by name, and leaves nothing', async (_, files, message) => {
    const usage = async () => (await owner.api('GET', `/company/${owner.companyId}`)).body;
    const before = await usage();
    const { id, job } = await owner.upload(await files());
    expect(job).toMatchObject({ state: 'failed', error: expect.stringMatching(message) });
    expect((await owner.api('GET', `/model/${id}`)).status).toBe(404);
    expect(await usage()).toEqual(before);
    await vi.waitFor(() => expect([...filesOf(id), ...staged()]).toEqual([]), PATIENT);
  });

  it('never reads a file of the server that a model names', async () => {
    const files = await boxGltf((json) => (json.buffers[0].uri = `${server.data}/plinth.sqlite`));
    expect((await owner.upload(files)).job.error).toMatch(/plinth\.sqlite, which is missing/);
  });

  it('of over 50,000,000 bytes is refused, whether or not it says so beforehand', async () => {
    expect(await grantFor({ bytes: 50_000_001 })).toMatchObject({
      status: 413,
      body: { message: expect.stringMatching(/^chair\.glb: File is too big/) },
    });
    const response = await postForm((await grantFor()).body, new Uint8Array(50_000_001));
    expect([response.status, await response.text()]).toEqual([
      413,
      expect.stringContaining('"chair.glb: File is too big'),
    ]);
    expect(staged()).toEqual([]);
  });

  it('of exactly the limit is stored, and cancelling removes it', async () => {
    const id = await owner.stage({ 'chair.glb': new Uint8Array(50_000_000) });
    expect(staged()).toHaveLength(1);
    await owner.api('DELETE', `/upload/${id}`);
    expect(staged()).toEqual([]);
  });

  it('says which file did not arrive, and which kind it does not take', async () => {
    const id = randomUUID();
    await grantFor({ modelUuid: id });
    expect((await owner.api('POST', '/model', { id, companyId: owner.companyId })).body.message).toMatch(
      /chair\.glb did not arrive/,
    );
    expect((await grantFor({ name: 'notes.docx' })).body.message).toBe('notes.docx: File is not supported');
  });
});

it('holds a Basic company to five models, also when uploads race', async () => {
  const { api, stage, companyId } = await shopOwner(server);
  const ids = await Promise.all(Array.from({ length: 7 }, async () => stage({ 'box.glb': await boxGlb() })));
  const replies = await Promise.all(ids.map((id) => api('POST', '/model', { id, companyId })));
  expect(replies.map(({ status }) => status).toSorted()).toEqual([200, 200, 200, 200, 200, 402, 402]);
  expect((await api('POST', `/checkStorage/${companyId}/100001`)).body).toEqual({
    noRemainingStorage: true,
    noRemainingModelQuota: true,
  });
  await api('DELETE', `/model/${replies.find(({ status }) => status === 200).body.id}/ALL`);
  expect((await api('POST', `/checkStorage/${companyId}/10`)).body).toEqual({
    noRemainingStorage: false,
    noRemainingModelQuota: false,
  });
});
