import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, it, onTestFinished } from 'vitest';
import { writeGlb } from '../../../src/pipeline/io';
import { collectFiles } from '../../../src/server/domain/collection/collect-files';
import { sweepUnusedUploads } from '../../../src/server/domain/models/sweep';
import { featuresOf } from '../../../src/server/features';
import { openFiles } from '../../../src/server/platform/files/open';
import { shopOwner } from '../../support/client';
import { databaseOf } from '../../support/database';
import { fetchModel } from '../../support/editing';
import { folderWith } from '../../support/files';
import { rounded, surfaceOf } from '../../support/pipeline';
import { plinth } from '../../support/plinth-process';
import { startServer } from '../../support/server';
import { ON_CUSHION, sofa, SPLIT_FEET } from '../../support/sofa';

const DAY_MS = 86_400_000;
const FLIP = { action: 'flip', part: 0, picks: ON_CUSHION };

let server;
let owner;
beforeAll(async () => {
  server = await startServer({}, { alone: true });
  owner = await shopOwner(server);
});
afterAll(() => server.remove());

const sceneOf = async (id) => (await owner.api('GET', `/model/${id}/scene`)).body;
const namesIn = ({ facts }) => facts.parts.map(({ name }) => name);
const ask = (id, steps, from = 'first') => owner.api('POST', `/model/${id}/source/prepare`, { from, steps });
const uploadSofa = async () => (await owner.upload({ 'Sofa.glb': await writeGlb(sofa().document) })).id;

async function prepare(id, steps, from?) {
  const { source, jobId } = (await ask(id, steps, from)).body;
  return { source, ...(await owner.finish(jobId)) };
}

async function show(id, source) {
  const { document, model } = await sceneOf(id);
  const variants = document.variants.map((variant) => ({ ...variant, source }));
  return (
    await owner.api('PUT', `/model/${id}/scene`, { revision: model.revision, document: { ...document, variants } })
  ).status;
}

async function splitSofa() {
  const id = await uploadSofa();
  const { source } = await prepare(id, [SPLIT_FEET]);
  expect(await show(id, source)).toBe(200);
  return { id, source };
}

it('makes a source without touching the draft or the storage, and makes the same one only once', async () => {
  const id = await uploadSofa();
  const usedBytes = async () => (await owner.api('GET', `/company/${owner.companyId}`)).body.storageBytes;
  const before = await sceneOf(id);
  const used = await usedBytes();
  const { source, state } = await prepare(id, [SPLIT_FEET]);
  const after = await sceneOf(id);
  expect([state, after.document, namesIn(after.sources[source])]).toEqual(['done', before.document, ['Sofa', 'Feet']]);
  expect((await ask(id, [SPLIT_FEET])).body).toEqual({ source });
  expect([await show(id, source), await usedBytes()]).toEqual([200, used]);
});

it('refuses what does not fit the model, and keeps nothing of it', async () => {
  const id = await uploadSofa();
  const statusOf = async (...request) => (await ask(id, ...request)).status;
  expect([
    await statusOf([{ ...SPLIT_FEET, part: 5 }]),
    await statusOf([{ ...SPLIT_FEET, name: '' }]),
    await statusOf([]),
    await statusOf([SPLIT_FEET], `${'0'.repeat(24)}.json`),
  ]).toEqual([400, 400, 400, 404]);
  const { source, error } = await prepare(id, [{ ...SPLIT_FEET, picks: [{ point: [9, 9, 9] }] }]);
  expect([error, await show(id, source)]).toEqual([expect.stringContaining('No piece of the part'), 400]);
  expect((await owner.api('GET', `/model/${id}`)).body.job?.state).not.toBe('failed');
});

it('clears away a source that no draft names, and keeps and backs up one that is shown', async () => {
  const { id, source } = await splitSofa();
  const unsaved = await uploadSofa();
  const { source: unused } = await prepare(unsaved, [FLIP]);
  const { file } = (await sceneOf(unsaved)).sources[unused];

  const { database, settings } = await databaseOf(server);
  const backend = { database, files: await openFiles(settings), features: featuresOf([]), jobs: { wake() {} } };
  await server.sql('update companies set created_at = 0');
  for (const days of [2, 40]) {
    const later = [backend, new AbortController().signal, Date.now() + days * DAY_MS] as const;
    await sweepUnusedUploads(...later);
    await collectFiles(...later);
    for (const job of await server.sql("select id from jobs where type = 'job'")) await owner.finish(job.id);
  }
  expect([
    (await sceneOf(unsaved)).sources,
    server.storedFiles().some((path) => path.includes(join(unsaved, 'draft', file))),
  ]).toEqual([{}, false]);

  const backup = join(folderWith({}), 'backup');
  expect((await plinth(['backup', backup, '--data', server.data], server.storage)).code).toBe(0);
  expect((await plinth(['restore', '--check', backup])).code).toBe(0);
  expect((await prepare(id, [FLIP], source)).state).toBe('done');
  expect((await owner.finish((await owner.api('POST', `/model/${id}/convert`, { unit: 'cm' })).body.id)).state).toBe(
    'done',
  );
});

it('publishes the steps and makes them again for another unit, also while the plugin is off', async () => {
  const { id, source } = await splitSofa();
  await show(id, (await prepare(id, [FLIP], source)).source);
  const list = join(server.data, 'plugins.json');
  writeFileSync(list, JSON.stringify({ plugins: ['*'], without: ['prepare'] }));
  await server.restart({ PLINTH_PLUGINS: list });
  onTestFinished(() => server.restart({ PLINTH_PLUGINS: undefined }));
  expect((await ask(id, [FLIP])).status).toBe(404);

  await owner.finish((await owner.api('POST', `/model/${id}/convert`, { unit: 'ft' })).body.id);
  const converted = await sceneOf(id);
  expect([namesIn(converted), rounded(converted.facts.size)[0]]).toEqual([['Sofa', 'Feet'], 0.6096]);
  const { volume } = surfaceOf(await fetchModel((await owner.publish(id)).files.web));
  expect(volume / 0.3048 ** 3).toBeCloseTo(surfaceOf(sofa().document).volume - 2 * 0.6 * 0.1 * 0.5, 2);
});
