// Uploads in parts, and the limit for one file on each plan.
import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { zipSync } from 'fflate';
import { afterAll, beforeAll, describe, expect, it, vi } from 'vitest';
import { PART_BYTES } from '../../src/contracts/parts/part-sizes';
import { admin } from '../support/admin';
import { postForm, shopOwner } from '../support/client';
import { boxGlb, boxGltf, paddedGltf } from '../support/models';
import { PATIENT } from '../support/patience';
import { startServer } from '../support/server';

let server;
let owner;
let files;
beforeAll(async () => {
  server = await startServer();
  owner = await shopOwner(server);
  files = await paddedGltf(2 * PART_BYTES + 1000);
});
afterAll(() => server.remove());

const declare = (name, bytes, more = {}) => ({ files: [{ name, bytes, checksum: '0' }], ...more });
const staged = () => server.storedFiles().filter((path) => path.includes('staging'));

/** An upload of `files` that no other test shares. */
function newUpload() {
  const declared = Object.entries(files).map(([name, { length }]) => ({ name, bytes: length, checksum: '1' }));
  const body = { files: declared, scope: randomUUID() };
  const begin = async (changes = {}) => (await owner.api('POST', '/upload', { ...body, ...changes })).body;
  const grant = async (name, part) => owner.api('POST', `/upload/${(await begin()).id}/part`, { name, part });
  return {
    declared,
    begin,
    grant,
    send: async (name, part, content = files[name].subarray(part * PART_BYTES, (part + 1) * PART_BYTES)) =>
      postForm((await grant(name, part)).body, content),
    lacking: async () => (await begin()).missing[Object.keys(files).indexOf('model.bin')],
    finish: async (modelUuid) => owner.api('POST', `/upload/${(await begin()).id}/finish`, { modelUuid }),
  };
}

describe('an upload in parts', () => {
  it('goes on after a restart, takes its parts in any order, and is kept unchanged', async () => {
    const upload = newUpload();
    const id = randomUUID();
    for (const name of Object.keys(files)) await upload.send(name, name === 'model.bin' ? 2 : 0);
    await server.restart();
    expect(await upload.lacking()).toEqual([0, 1]);
    expect(await upload.finish(id)).toMatchObject({ status: 409, body: { code: 'upload.notArrived' } });

    for (const part of [1, 0]) await upload.send('model.bin', part);
    expect((await upload.finish(id)).status).toBe(200);
    const { jobId } = (await owner.api('POST', '/model', { id, companyId: owner.companyId })).body;
    expect(await owner.finish(jobId)).toMatchObject({ state: 'done', warnings: [] });
    const kept = server.storedFiles().filter((path) => path.includes(`${id}/uploads`));
    expect(kept.filter((path) => readFileSync(path).equals(files['model.bin']))).toHaveLength(1);
    expect(staged()).toEqual([]);
  });

  it('counts no part of the wrong size, and none of a file that has changed', async () => {
    const upload = newUpload();
    await upload.send('model.bin', 0, Buffer.alloc(10));
    expect((await upload.send('model.bin', 2, Buffer.alloc(1001))).ok).toBe(false);
    expect((await upload.grant('model.bin', 3)).body.message).toMatch(/numbered from 0 to 2/);
    await upload.send('model.bin', 1);
    expect(await upload.lacking()).toEqual([0, 2]);
    const changed = await upload.begin({ files: upload.declared.map((file) => ({ ...file, checksum: '2' })) });
    expect(changed.missing).toContainEqual([0, 1, 2]);

    await owner.api('DELETE', `/upload/${(await upload.begin()).id}`);
    expect(staged()).toEqual([]);
  });

  it('is cleared away a day after it was abandoned', async () => {
    await newUpload().send('model.bin', 1);
    expect(staged()).toHaveLength(1);
    await server.sql('update staged_files set created_at = created_at - 86500000');
    await server.restart();
    await vi.waitFor(
      async () => expect([staged(), await server.sql('select id from staged_files')]).toEqual([[], []]),
      PATIENT,
    );
  });
});

it('limits a file by the plan, unless the operator has set a limit', async () => {
  const { api, companyId } = await shopOwner(server);
  async function expectLimit(limit, ofAssets) {
    const statusOf = async (...file) => (await api('POST', '/upload', declare(...file))).status;
    const inOne = async (bytes) =>
      (await api('POST', '/presigned', { name: 'a.fbx', customerUuid: companyId, modelUuid: randomUUID(), bytes }))
        .status;
    expect((await api('GET', '/caller')).body.maxFileBytes).toBe(limit);
    expect([
      await statusOf('a.fbx', limit),
      await inOne(limit),
      await statusOf('a.png', ofAssets, { asset: true }),
    ]).toEqual([200, 200, 200]);
    expect([
      await statusOf('a.fbx', limit + 1),
      await inOne(limit + 1),
      await statusOf('a.png', ofAssets + 1, { asset: true }),
    ]).toEqual([413, 413, 413]);
  }
  await expectLimit(50e6, 50e6);
  await admin(server, 'plan', companyId, 'BUSINESS_MONTHLY');
  await expectLimit(500e6, 50e6);
  await server.restart({ PLINTH_MAX_FILE_BYTES: '60000000' });
  await expectLimit(60e6, 60e6);
  await admin(server, 'plan', companyId, 'BASIC');
  await expectLimit(60e6, 60e6);
  await server.restart();
});

it('holds a file in a zip to the plan’s limit', async () => {
  const shop = await shopOwner(server);
  const gltf = await boxGltf();
  const zip = zipSync({ ...gltf, 'model.bin': Buffer.concat([gltf['model.bin']], 50_000_001) }, { level: 1 });
  expect((await shop.upload({ 'a.zip': zip })).job.error).toMatch(/^model\.bin: File is too big.* 50,000,000/);
  await admin(server, 'plan', shop.companyId, 'ENTERPRISE');
  expect((await shop.upload({ 'a.zip': zip })).job).toMatchObject({ state: 'done' });
});

it('says how to export a closed format, unless a model is beside it', async () => {
  const note = Buffer.from('x');
  const inOne = await owner.api('POST', '/presigned', {
    name: 'a.skp',
    customerUuid: owner.companyId,
    modelUuid: randomUUID(),
  });
  expect(inOne).toMatchObject({ status: 400, body: { code: 'exportFrom.sketchUp' } });
  expect((await owner.api('POST', '/upload', declare('a.7z', 1))).body.code).toBe('exportFrom.sevenZip');
  expect((await owner.upload({ 'a.zip': zipSync({ 'sofa.max': note }) })).job.error).toMatch(
    /^a\.zip: there is no model in it\. sofa\.max: .*In 3ds Max/,
  );
  const { job } = await owner.upload({ 'a.zip': zipSync({ 'a.max': note, 'b.glb': await boxGlb(), 'c.zip': note }) });
  expect(job).toMatchObject({
    state: 'done',
    warnings: [expect.stringMatching(/skipped\. c\.zip: the zip is damaged/)],
  });
});
