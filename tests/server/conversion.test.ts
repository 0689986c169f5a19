import { zipSync } from 'fflate';
import sharp from 'sharp';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { packUsdz } from '../../src/pipeline/export/usdz/package';
import { holdJobs } from '../support/catalogue';
import { shopOwner } from '../support/client';
import { boxGlb, boxGltf, picture } from '../support/models';
import { readUsdz } from '../support/pipeline';
import { startServer } from '../support/server';

const SHELF = {
  'shelf.obj': 'mtllib shelf.mtl\nv 0 0 0\nv 180 0 0\nv 0 90 0\nvt 0 0\nusemtl Oak\nf 1/1 2/1 3/1\n',
  'shelf.mtl': 'newmtl Oak\nKd 0.1 0.6 0.1\nmap_Kd C:\\maps\\Oak.tga',
};

let server;
let owner;
beforeAll(async () => {
  server = await startServer();
  owner = await shopOwner(server);
});
afterAll(() => server.remove());

const sceneOf = async (id) => (await owner.api('GET', `/model/${id}/scene`)).body;
const convert = async (id, options = {}) =>
  owner.finish((await owner.api('POST', `/model/${id}/convert`, options)).body.id);
const bytesAt = async (url) => Buffer.from(await (await fetch(url)).arrayBuffer());
const namesByColour = async (color) =>
  (await owner.api('GET', `/search-models/${owner.companyId}?color=${color}`)).body.items.map(({ name }) => name);

describe('converting again', () => {
  it('takes another unit and a texture that was missing, and keeps the edits', async () => {
    const { id } = await owner.upload(SHELF);
    await owner.api('POST', '/modelSetting', { uuid: id, fov: 20 });
    expect(await sceneOf(id)).toMatchObject({
      conversion: { unitFrom: 'guess', missing: ['Oak.tga'] },
      model: { fileTypes: ['obj'], colours: ['green'] },
    });
    expect([await namesByColour('green,black'), await namesByColour('purple')]).toEqual([['shelf'], []]);

    await convert(id, { unit: 'mm' });
    await owner.stage(
      {
        'oak.png': await picture(() => [110, 50, 150])
          .png()
          .toBuffer(),
      },
      id,
    );
    await convert(id);
    const { conversion, facts, document } = await sceneOf(id);
    expect([
      conversion.missing,
      conversion.unitFrom,
      facts.textures,
      facts.size[0],
      document.slices.camera.value.fov,
    ]).toEqual([[], 'user', 1, expect.closeTo(0.18), 20]);
    expect(await namesByColour('purple')).toEqual(['shelf']);
  });

  it('leaves the model as it was when it fails, without the file that made it fail', async () => {
    const files = await boxGltf();
    const { id } = await owner.upload(files);
    await owner.stage({ 'model.bin': 'short' }, id);
    expect((await convert(id)).error).toMatch(/model\.bin is cut short/);
    expect((await sceneOf(id)).facts.triangles).toBe(12);
    expect((await convert(id)).state).toBe('done');
  });
});

it('is not blocked by an upload that was cut off, and does not publish while it converts', async () => {
  const id = await owner.stage({ 'box.glb': await boxGlb() }, crypto.randomUUID().toUpperCase());
  await owner.finish((await owner.api('POST', '/model', { id, companyId: owner.companyId })).body.jobId);
  await owner.api('POST', '/presigned', { name: 'never.png', customerUuid: owner.companyId, modelUuid: id });
  expect((await owner.api('POST', `/model/${id}/convert`, {})).status).toBe(400);
  const release = await holdJobs(server, owner, id);
  const job = (await owner.api('POST', `/model/${id}/convert`, { unit: 'cm' })).body;
  expect((await owner.api('POST', `/model/${id}/publish`)).status).toBe(409);
  await release();
  await owner.finish(job.id);
  expect((await fetch((await owner.publish(id)).viewerUrl)).status).toBe(200);
});

it('takes a zip, and refuses one with no model', async () => {
  const { id } = await owner.upload({ 'Lamp.zip': zipSync({ files: await boxGltf() }) });
  expect(await sceneOf(id)).toMatchObject({ model: { name: 'Lamp', fileTypes: ['gltf'] }, facts: { textures: 1 } });
  expect((await owner.upload({ 'Notes.zip': zipSync({ 'a.txt': Uint8Array.of(1) }) })).job.error).toMatch(
    /^Notes\.zip: there is no model in it/,
  );
});

describe("a user's own files", () => {
  let id;
  beforeAll(async () => ({ id } = await owner.upload({ 'box.glb': await boxGlb() })));
  const addAsset = async (kind, files) => owner.api('POST', `/model/${await owner.stage(files, id)}/asset`, { kind });

  it('replace the USDZ and the poster until they are taken back, while a wall changes the USDZ that Plinth makes', async () => {
    const usdz = Buffer.from(packUsdz([['own.usda', Buffer.from('#usda 1.0\n')]]));
    const usdzFile = (await addAsset('usdz', { 'own.usdz': usdz })).body.file;
    const posterFile = (
      await addAsset('poster', {
        'view.png': await picture(() => [200, 0, 0])
          .png()
          .toBuffer(),
      })
    ).body.file;
    await owner.api('POST', '/modelSetting', { uuid: id, usdzFile, posterFile });
    expect((await bytesAt((await owner.publish(id)).files.ios)).equals(usdz)).toBe(true);
    for (const url of [
      (await sceneOf(id)).model.thumbnailUrl,
      `${server.url}/cdn/${owner.companyId}/${id}/0/poster.jpeg`,
    ]) {
      expect((await sharp(await bytesAt(url)).stats()).dominant).toEqual({ r: 200, g: 8, b: 8 });
    }

    await owner.api('POST', '/modelSetting', { uuid: id, usdzFile: null, verticalPlacement: true });
    const { value, meshes } = readUsdz(await bytesAt((await owner.publish(id)).files.ios));
    expect([meshes.length, value('/Product.preliminary:anchoring:type')]).toEqual([1, undefined]);
  });

  it.each([
    ['usdz', { 'own.usdz': 'notes' }, /^own\.usdz: it is not a USDZ/],
    ['usdz', { 'own.usdz': zipSync({ 'own.usda': new Uint8Array(500) }) }, /^own\.usdz: it is a compressed zip/],
    ['poster', { 'view.png': '<svg xmlns="http://www.w3.org/2000/svg"/>' }, /^view\.png: it is not a PNG or JPEG/],
  ])('are refused by name when a %s is wrong', async (kind, files, message) => {
    expect(await addAsset(kind, files)).toMatchObject({
      status: 400,
      body: { message: expect.stringMatching(message) },
    });
  });
});
