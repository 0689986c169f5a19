import { randomBytes, randomUUID } from 'node:crypto';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { collectFiles } from '../../src/server/domain/collection/collect-files';
import { filesOfRelease } from '../../src/server/domain/parts/release-files';
import { sweepUploads } from '../../src/server/domain/uploads/staging';
import { featuresOf } from '../../src/server/features';
import { openFiles } from '../../src/server/platform/files/open';
import { log } from '../../src/server/platform/monitoring/log';
import { shopOwner } from '../support/client';
import { databaseOf } from '../support/database';
import { boxGlb, picture, quarters } from '../support/models';
import { exrFile, redFront } from '../support/panoramas';
import { startServer } from '../support/server';
import { visitRelease } from '../support/whole-release';

const DAY_MS = 86_400_000;
let server;
beforeAll(async () => {
  log.level = 'warn';
  server = await startServer({}, { alone: true });
});
afterAll(() => server.remove());

it('removes what nothing refers to, in its time, and nothing that a release, a draft or a finish needs', async () => {
  const owner = await shopOwner(server);
  const { companyId, api } = owner;
  const { id } = await owner.upload({ 'box.glb': await boxGlb() });
  const send = async (files, to, body?) => {
    const reply = (await api('POST', `/model/${await owner.stage(files, id)}/${to}`, body)).body;
    expect((await owner.finish(reply.jobId)).state).toBe('done');
    return reply;
  };
  const { file: sky } = await send({ 'sky.exr': exrFile(redFront) }, 'environment');
  await send({ 'second.glb': await boxGlb() }, 'source', {});
  // Only the first release, which is kept but not live, uses the sky.
  const withSky = { enabledEnv: true, hdrEnv: 'custom', hdrFile: sky };
  await api('POST', '/modelSetting', { uuid: id, ...withSky, backgroundColor: 'ffffff' });
  await owner.publish(id);
  await api('POST', '/modelSetting', { uuid: id, hdrEnv: 'none', hdrFile: null, backgroundColor: '102030' });
  await owner.publish(id);
  const maps = await owner.stage({ 'weave.png': await picture(quarters).png().toBuffer() });
  const finish = { id: maps, companyId, name: 'Weave', preset: 'fabric', color: '#ffffff', tileMetres: 0.2 };
  expect((await api('POST', '/finish', { ...finish, maps: { baseColor: 'weave.png' } })).status).toBe(200);
  const deleted = (await owner.upload({ 'deleted.glb': await boxGlb() })).id;
  await api('DELETE', `/model/${deleted}/ALL`);

  const { database, settings } = await databaseOf(server);
  const files = await openFiles(settings);
  const stored = () =>
    server
      .storedFiles()
      .map((path) => path.split('/files/')[1])
      .toSorted();
  const needed = stored();
  await owner.stage({ 'abandoned.glb': 'never made into a model' });
  const model = `models/${companyId}/${id}`;
  const hash = () => randomBytes(12).toString('hex');
  const strays = {
    ofADay: [
      `staging/${companyId}/${randomUUID()}`,
      `${model}/uploads/${randomUUID()}`,
      `models/${companyId}/${randomUUID()}/draft/${hash()}.glb`,
      `finishes/${companyId}/${randomUUID()}/${hash()}.webp`,
    ],
    ofAMonth: [`${model}/draft/${hash()}.png`, `${model}/parts/${hash()}.bin.br`],
    // Of a company that this database does not know.
    never: [`models/${randomUUID()}/${randomUUID()}/draft/${hash()}.glb`],
  };
  for (const key of Object.values(strays).flat()) await files.write(key, Buffer.from('stray'));

  async function collectAfter(days) {
    const backend = { database, files, features: featuresOf([]), jobs: { wake() {} } };
    await server.sql(`update staged_files set created_at = created_at - ${days * DAY_MS}`);
    await sweepUploads(backend);
    await collectFiles(backend, new AbortController().signal, Date.now() + days * DAY_MS);
    for (const job of await server.sql("select id from jobs where type = 'job'"))
      expect((await owner.finish(job.id)).state).toBe('done');
    return stored();
  }
  const all = stored();
  await server.sql('update companies set created_at = 0');
  expect(await collectAfter(0)).toEqual(all);
  expect(await collectAfter(2)).toEqual([...needed, ...strays.ofAMonth, ...strays.never].toSorted());
  // Pictures that only a build's records name go too: an earlier thumbnail, and a texture that lies inside a GLB.
  const left = await collectAfter(32);
  expect(left.filter((key) => !needed.includes(key))).toEqual(strays.never);
  expect(
    needed.filter((key) => !left.includes(key)).map((key) => key.replace(model, '').replace(/\w+\./, '*.')),
  ).toEqual(['/draft/*.jpeg', '/parts/*.jpeg']);
  for (const { manifest } of await server.sql('select manifest from releases'))
    for (const file of filesOfRelease(JSON.parse(manifest)))
      expect((await fetch(`${server.url}/cdn/${companyId}/${id}/parts/${file}`, { method: 'HEAD' })).status).toBe(200);

  // A build that wants them makes them again.
  await api('POST', '/modelSetting', { uuid: id, ...withSky, backgroundColor: 'ffffff' });
  await owner.publish(id);
  expect(await visitRelease(server, id)).toMatchObject({ status: 200, faults: [] });
  expect((await fetch((await api('GET', `/model/${id}`)).body.thumbnailUrl)).status).toBe(200);
});
