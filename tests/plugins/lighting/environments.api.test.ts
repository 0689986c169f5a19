import { afterAll, beforeAll, expect, it } from 'vitest';
import { shopOwner } from '../../support/client';
import { boxGlb } from '../../support/models';
import { exrFile, redFront } from '../../support/panoramas';
import { startServer } from '../../support/server';

let server;
beforeAll(async () => {
  server = await startServer();
});
afterAll(() => server.remove());

it('filters one uploaded panorama into a small file, and names the fault of a wrong one', async () => {
  const owner = await shopOwner(server);
  const { id } = await owner.upload({ 'Crate.glb': await boxGlb() });
  const send = async (files) => owner.api('POST', `/model/${await owner.stage(files, id)}/environment`);
  const fetchAsset = async (file) => fetch((await owner.api('GET', `/model/${id}/asset/${file}`)).body.url);
  const sky = exrFile(redFront);

  expect(await send({ 'a.exr': sky, 'b.exr': sky })).toMatchObject({
    status: 400,
    body: { message: 'An environment is one file, and 2 were uploaded' },
  });
  const cut = (await send({ 'Sky.exr': sky.subarray(0, 2000) })).body;
  expect((await owner.finish(cut.jobId)).error).toMatch(/^Sky\.exr: the file is damaged/);
  expect((await fetchAsset(cut.file)).status).toBe(404);

  const { file, jobId } = (await send({ 'Sky.exr': sky })).body;
  expect((await owner.finish(jobId)).state).toBe('done');
  const { byteLength } = await (await fetchAsset(file)).arrayBuffer();
  expect(byteLength > 1000 && byteLength < 200_000).toBe(true);
  expect((await fetchAsset(`${file}.webp`)).headers.get('content-type')).toBe('image/webp');
  expect((await owner.api('GET', `/model/${id}`)).body.status).toBe('DRAFT');
});
