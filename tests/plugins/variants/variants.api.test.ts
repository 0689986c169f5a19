import { randomUUID } from 'node:crypto';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { writeGlb } from '../../../src/pipeline/io';
import { shopOwner } from '../../support/client';
import { boxGlb, picture, quarters } from '../../support/models';
import { startServer } from '../../support/server';
import { inColourways, stool } from '../../support/stool';

let server;
let owner;
let id;
beforeAll(async () => {
  server = await startServer();
  owner = await shopOwner(server);
  ({ id } = await owner.upload({ 'Stool.glb': await writeGlb(await stool()) }));
});
afterAll(() => server.remove());

const get = async (path) => (await owner.api('GET', path)).body;
const usedBytes = async () => (await get(`/company/${owner.companyId}`)).storageBytes;

it('lists an upload’s own variants by the specification’s names, and finds the model by a SKU', async () => {
  await owner.api('POST', '/modelSetting', {
    uuid: id,
    variantSettings: [{ index: 1, name: 'Şarap', sku: 'ST-0042' }],
  });
  expect((await get(`/modelSetting/${id}`)).variantSettings).toMatchObject([
    { index: 0, name: 'Harlequin', status: 'DRAFT' },
    { index: 1, name: 'Şarap', sku: 'ST-0042' },
  ]);
  for (const text of ['sarap', 'st-0042'])
    expect((await get(`/search-models/${owner.companyId}?searchString=${text}`)).items).toMatchObject([{ id }]);
});

it('takes a further model for a variant, and keeps nothing of one that is broken', async () => {
  const add = async (files) => {
    await owner.stage(files, id);
    const { source, jobId } = (await owner.api('POST', `/model/${id}/source`, {})).body;
    return { source, ...(await owner.finish(jobId)) };
  };
  const save = async (source) => {
    const { document, model } = await get(`/model/${id}/scene`);
    const variants = [...document.variants, { index: 2, source, slices: {} }];
    return (
      await owner.api('PUT', `/model/${id}/scene`, { revision: model.revision, document: { ...document, variants } })
    ).status;
  };
  const before = await usedBytes();
  const broken = await add({ 'Crate.glb': 'not a model' });
  expect([broken.error, await usedBytes(), await save(broken.source)]).toEqual([
    expect.stringMatching(/^Crate\.glb: /),
    before,
    400,
  ]);

  const { source } = await add({ 'Crate.glb': await boxGlb() });
  expect([(await get(`/model/${id}/scene`)).sources[source].facts.size, await save(source)]).toEqual([
    [1, 0.5, 0.25],
    200,
  ]);
});

it('deletes a variant, but never the original', async () => {
  const remove = async (index) => owner.api('DELETE', `/model/${id}/${index}`);
  expect([(await remove(0)).status, (await remove(9)).status]).toEqual([400, 404]);
  expect((await remove(1)).body.variantInfo.map(({ index }) => index)).not.toContain(1);
});

it('keeps a finish’s maps in the models that borrowed it, and counts them only while it is in the library', async () => {
  const create = async (content) => {
    const upload = await owner.stage({ 'weave.png': content }, randomUUID());
    const settings = { name: 'Weave', preset: 'fabric', color: '#ffffff', tileMetres: 0.2 };
    return owner.api('POST', '/finish', {
      id: upload,
      companyId: owner.companyId,
      ...settings,
      maps: { baseColor: 'weave.png' },
    });
  };
  const before = await usedBytes();
  const image = await picture(quarters).png().toBuffer();
  expect(await create('<svg xmlns="http://www.w3.org/2000/svg"/>')).toMatchObject({
    status: 400,
    body: { message: expect.stringContaining('SVG is not a texture') },
  });
  const { body: finish } = await create(image);
  expect([await usedBytes(), (await fetch(finish.swatchUrl)).headers.get('content-type')]).toEqual([
    before + image.length,
    'image/webp',
  ]);

  await owner.api('POST', `/model/${id}/finishes`, { finishes: [finish.id] });
  await owner.api('DELETE', `/finish/${finish.id}`);
  const { url } = await get(`/model/${id}/asset/${finish.textures.baseColor}`);
  expect([Buffer.from(await (await fetch(url)).arrayBuffer()), await usedBytes()]).toEqual([image, before]);
  expect((await get(`/company/${owner.companyId}/finishes`)).items).toEqual([]);
});

it('takes all of an upload’s 200 variants, and refuses more by their number', async () => {
  const other = await shopOwner(server);
  const upload = async (count) => {
    const paints = Array.from({ length: count }, (_, at) => [`Paint ${at}`, [at / count, 0, 0]]);
    return other.upload({ 'Box.glb': await writeGlb(inColourways(Object.fromEntries(paints))) });
  };
  const { body } = await other.api('GET', `/model/${(await upload(200)).id}/scene`);
  expect(body.document.variants).toHaveLength(200);
  expect((await upload(201)).job.error).toContain('it has 201 variants, and the limit is 200');
});
