// Stored files that are no longer as they were written.
import { createHash } from 'node:crypto';
import { readFileSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, it, onTestFinished } from 'vitest';
import { writeGlb } from '../../src/pipeline/io';
import { shopOwner } from '../support/client';
import { folderWith } from '../support/files';
import { boxGlb, modelOf, noise, picture, sheet } from '../support/models';
import { hdrFile } from '../support/panoramas';
import { plinth } from '../support/plinth-process';
import { startServer } from '../support/server';
import { visitRelease } from '../support/whole-release';

let server;
let owner;
let id;
let parts;
beforeAll(async () => {
  server = await startServer({}, { embedded: true });
  owner = await shopOwner(server);
  ({ id } = await owner.upload({ 'Çağ chair.glb': await boxGlb() }));
  await owner.publish(id);
  ({ parts } = (await visitRelease(server, id)).release.variants[0]);
});
afterAll(() => server.remove());

const pathOf = (file, model = id) => join(server.data, 'files/models', owner.companyId, model, 'parts', file);
const get = (file, model = id, headers = {}) =>
  fetch(`${server.url}/cdn/${owner.companyId}/${model}/parts/${file}`, { headers });
const cut = (path) => truncateSync(path, 40);
function flip(path) {
  const content = readFileSync(path);
  content[content.length >> 1] ^= 0xff;
  writeFileSync(path, content);
}
function damage(path, how) {
  const content = readFileSync(path);
  how(path);
  onTestFinished(() => writeFileSync(path, content));
}
async function backUp() {
  const folder = join(folderWith(), 'backup');
  return { folder, ...(await plinth(['backup', folder], server.storage)) };
}
const namedIn = (text) => text.match(/(?<=\/)[^/ ]+ is (missing|damaged)/g).toSorted();

it('are named by a backup, which saves the rest and fails, as do its check and its restore', async () => {
  await owner.stage(
    {
      'wool.png': await picture(() => [200, 0, 0])
        .png()
        .toBuffer(),
    },
    id,
  );
  const { file: posterFile } = (await owner.api('POST', `/model/${id}/asset`, { kind: 'poster' })).body;
  await owner.api('POST', '/modelSetting', { uuid: id, posterFile });
  onTestFinished(() => owner.api('POST', '/modelSetting', { uuid: id, posterFile: null }));
  const finish = { id: crypto.randomUUID(), companyId: owner.companyId, name: 'Felt', preset: 'fabric' };
  const { swatchFile } = (await owner.api('POST', '/finish', { ...finish, color: '884422', tileMetres: 0.2 })).body;
  expect(await backUp()).toMatchObject({ code: 0, stderr: '' });

  const stored = (pattern) => server.storedFiles().find((path) => pattern.test(path));
  const victims = [
    [pathOf(parts.ios.file), rmSync, 'missing'],
    [pathOf(parts.poster.file), cut, 'damaged'],
    [pathOf(parts.android.file), flip, 'damaged'],
    [pathOf(`${parts.scene.file}.br`), cut, 'damaged'],
    [pathOf(`${parts.web.file}.joined`), cut, 'damaged'],
    [stored(/uploads/), cut, 'damaged'],
    [stored(/draft.*glb$/), flip, 'damaged'],
    [stored(new RegExp(posterFile)), rmSync, 'missing'],
    [stored(new RegExp(swatchFile)), rmSync, 'missing'],
  ];
  for (const [path, how] of victims) damage(path, how);
  const expected = victims.map(([path, , fault]) => `${path.split('/').at(-1)} is ${fault}`).toSorted();

  const { folder, ...made } = await backUp();
  const data = join(folderWith(), 'data');
  const checked = await plinth(['restore', folder, '--check']);
  const restored = await plinth(['restore', folder, '--data', data]);
  for (const { code, stderr } of [made, checked, restored]) expect([code, namedIn(stderr)]).toEqual([1, expected]);
  expect([made.stderr, checked.stdout]).toEqual([expect.stringContaining('("Çağ chair", live release)'), '']);
  const swatch = pathOf(parts.swatch.file);
  expect(readFileSync(swatch.replace(server.data, data))).toEqual(readFileSync(swatch));
});

it('are not served, and are made again by the next publish', async () => {
  const before = (await visitRelease(server, id)).release;
  const scene = await (await get(parts.scene.file)).text();
  rmSync(pathOf(parts.ios.file));
  cut(pathOf(parts.poster.file));
  flip(pathOf(parts.textures[0].file));
  flip(pathOf(`${parts.scene.file}.br`));
  for (const path of server
    .storedFiles()
    .filter((each) => each.includes('/builds/'))
    .slice(0, 1))
    cut(path);
  await server.restart();

  for (const { file } of [parts.ios, parts.poster, parts.textures[0], parts.web]) {
    const reply = await get(file);
    expect([reply.status, reply.headers.get('cache-control')]).toEqual([500, 'no-store']);
  }
  expect(await (await get(parts.scene.file, id, { 'accept-encoding': 'br' })).text()).toBe(scene);

  await owner.publish(id);
  expect(await visitRelease(server, id)).toMatchObject({ release: { variants: before.variants }, faults: [] });
  expect(await backUp()).toMatchObject({ code: 0, stderr: '' });
});

it('are not served when they are too large to be kept in memory, and were sound at the last request', async () => {
  const rough = modelOf(sheet(180, (u, v) => noise(u, v) / 50));
  const { id: large } = await owner.upload({ 'rough.glb': await writeGlb(rough.document) });
  await owner.publish(large);
  const { android } = (await visitRelease(server, large)).release.variants[0].parts;
  expect(android.bytes).toBeGreaterThan(1_000_000);
  cut(pathOf(android.file, large));
  expect((await get(android.file, large)).status).toBe(500);

  await owner.publish(large);
  const content = Buffer.from(await (await get(android.file, large)).arrayBuffer());
  expect(createHash('sha256').update(content).digest('hex')).toContain(android.file.slice(0, 24));
});

it('are told apart when they are a panorama or its published copy', async () => {
  const { id: lit } = await owner.upload({ 'lit.glb': await boxGlb() });
  await owner.stage({ 'sky.hdr': hdrFile(() => [1, 0.5, 0.2]) }, lit);
  const { file, jobId } = (await owner.api('POST', `/model/${lit}/environment`)).body;
  await owner.finish(jobId);
  await owner.api('POST', '/modelSetting', { uuid: lit, enabledEnv: true, hdrEnv: 'custom', hdrFile: file });
  await owner.publish(lit);
  const sound = readFileSync(pathOf(file, lit));

  flip(pathOf(file, lit));
  expect([(await get(file, lit)).status, (await backUp()).stderr]).toEqual([
    500,
    expect.stringContaining(`parts/${file}`),
  ]);
  await owner.publish(lit);
  damage(pathOf(file, lit).replace('/parts/', '/draft/'), cut);
  await owner.publish(lit);
  expect(Buffer.from(await (await get(file, lit)).arrayBuffer())).toEqual(sound);
  expect((await backUp()).stderr.match(/\w+\/\w+\.env/g)).toEqual([`draft/${file}`]);
});

it('keep an earlier release from going live again', async () => {
  const { id: twice } = await owner.upload({ 'twice.glb': await boxGlb() });
  await owner.publish(twice);
  await owner.api('POST', '/modelSetting', { uuid: twice, backgroundColor: '405060' });
  await owner.publish(twice);
  const first = (await owner.api('GET', `/model/${twice}/releases`)).body.items.at(-1);
  damage(pathOf(first.variants[0].files.poster.file, twice), cut);
  expect((await owner.api('POST', `/model/${twice}/rollBack`, { release: first.id })).status).toBe(409);
  expect((await backUp()).stderr).toContain(`("twice", release of ${new Date(first.createdTime).toISOString()})`);
});

it('are not published when they are the source', async () => {
  damage(
    server.storedFiles().find((path) => path.includes(join(id, 'draft')) && path.endsWith('.glb')),
    flip,
  );
  await owner.api('POST', '/modelSetting', { uuid: id, backgroundColor: '102030' });
  await expect(owner.publish(id)).rejects.toThrow("could not use one of this model's stored files");
});
