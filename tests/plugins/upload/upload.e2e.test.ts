import { truncateSync } from 'node:fs';
import { join } from 'node:path';
import { zipSync } from 'fflate';
import { expect, it, onTestFinished } from 'vitest';
import { PART_BYTES } from '../../../src/contracts/parts/part-sizes';
import { admin } from '../../support/admin';
import { eventually, execute, signedInPage } from '../../support/browser';
import { shopOwner } from '../../support/client';
import { folderWith } from '../../support/files';
import { boxGlb, boxGltf, paddedGltf } from '../../support/models';
import { closeAfterTest } from '../../support/page';
import { startRelay } from '../../support/relay';
import { setUpShops } from '../../support/shop';

const shops = setUpShops();

function choose(page, files) {
  const folder = folderWith(files);
  return page.locator('input[type=file]').setInputFiles(Object.keys(files).map((name) => join(folder, name)));
}

const modelsOf = async ({ api, companyId }) =>
  (await api('GET', `/search-models/${companyId}`)).body.items.map(({ name }) => name);

it('names the file and the cause of each bad upload, keeps nothing, and then takes a good one', async () => {
  const { page, owner } = await shops.open('/uploadPage');
  const glb = await boxGlb();
  const gltf = await boxGltf();
  const alert = page.getByRole('tabpanel').getByRole('alert');
  const cases = [
    [{ 'notes.txt': 'Hello' }, /notes\.txt: File is not supported\. Sorry, we only accept GLB, .*COLLADA, STEP/],
    [{ 'bed.zip': zipSync({ 'bed.skp': glb }) }, /bed\.skp: .*In SketchUp/],
    [{ 'bed.rar': 'Rar!' }, /bed\.rar: .*as a zip/],
    [{ 'chair.glb': '<!DOCTYPE html><title>Sign in</title>' }, /chair\.glb: it is a web page/],
    [{ 'half.glb': glb.subarray(0, 900) }, /half\.glb: the file is cut short/],
    [{ 'model.gltf': gltf['model.gltf'] }, /model\.gltf: it needs model\.bin/],
  ];
  for (const [files, message] of cases) {
    await choose(page, files);
    await eventually(alert).toContainText(message);
  }
  const huge = join(folderWith({ 'huge.glb': glb }), 'huge.glb');
  truncateSync(huge, 500_000_001);
  await page.locator('input[type=file]').setInputFiles(huge);
  await eventually(alert).toContainText('huge.glb: File is too big');
  expect(await modelsOf(owner)).toEqual([]);

  await choose(page, { 'Crate.glb': glb });
  await page.waitForURL(/\/editor\/glb\//);
});

it('takes a dropped glTF with its files, and skips one that is not supported', async () => {
  const { page } = await shops.open('/uploadPage');
  const gltf = await boxGltf();
  const dataTransfer = await page.evaluateHandle(
    (files) => {
      const transfer = new DataTransfer();
      for (const [name, bytes] of files) transfer.items.add(new File([Uint8Array.from(bytes)], name));
      return transfer;
    },
    Object.entries({ ...gltf, 'read me.txt': [] }).map(([name, bytes]) => [name, [...bytes]]),
  );
  await page.getByRole('heading', { name: /^Drop files/ }).dispatchEvent('drop', { dataTransfer });
  await eventually(page.getByText('Skipped read me.txt: File is not supported')).toBeVisible();
  await page.waitForURL(/\/editor\/gltf\//);
  expect((await execute(page, 'model.inspect')).name).toBe('model');
});

it('lists a product that needs exporting beside the models, but not the source of one of them', async () => {
  const { page } = await shops.open('/uploadPage');
  const glb = await boxGlb();
  await choose(page, { 'Crate.glb': glb, 'Crate.blend': 'BLENDER', 'Stool.glb': glb, 'Bed.skp': 'SketchUp' });
  const leftOut = page.getByRole('listitem', { name: 'Left out' });
  await eventually(leftOut).toContainText(/Bed\.skp: .*In SketchUp/);
  await eventually(leftOut).not.toContainText('Crate');
});

it('gives the converter’s cause in the user’s language, and follows a change of language', async () => {
  const { page } = await shops.open('/uploadPage');
  const alert = page.getByRole('tabpanel').getByRole('alert');
  await choose(page, { 'chair.glb': '<!DOCTYPE html><title>Sign in</title>' });
  await eventually(alert).toContainText('chair.glb: it is a web page');
  for (const [language, cause, invalid] of [
    ['ar', 'هذه صفحة ويب', /يجب أن تكون القيمة واحدة مما يلي: .?en, tr, ar/],
    ['tr', 'web sayfası', /Şunlardan biri olmalı: en, tr, ar/],
    ['en', 'it is a web page', /Must be one of en, tr, ar/],
  ]) {
    await execute(page, 'appearance.language', { language });
    await eventually(alert).toContainText(cause);
    await expect(execute(page, 'appearance.language', { language: 'xx' })).rejects.toThrow(invalid);
  }
});

it.each([
  ['sending', '**/files'],
  ['converting', '**/api/job/*'],
])('shows progress while %s, and a cancel then leaves nothing', async (_, held) => {
  const { page, owner } = await shops.open('/uploadPage');
  const reached = new Promise((resolve) => page.route(held, resolve));
  await choose(page, { 'Crate.glb': await boxGlb() });
  await reached;
  await eventually(page.getByRole('listitem', { name: 'Crate' }).getByRole('progressbar')).toBeVisible();
  await page.getByRole('button', { name: 'Cancel' }).click();
  await eventually(page.getByRole('heading', { name: /^Drop files/ })).toBeVisible();
  expect(await modelsOf(owner)).toEqual([]);
  await eventually.poll(() => shops.server.storedFiles().filter((path) => path.includes(owner.companyId))).toEqual([]);
});

it('takes the file that a glTF asked for when it is added', async () => {
  const { page, owner } = await shops.open('/uploadPage');
  const { 'model.bin': buffer, ...others } = await boxGltf();
  await choose(page, others);
  await eventually(page.getByRole('tabpanel').getByRole('alert')).toContainText('it needs model.bin');
  await choose(page, { 'model.bin': buffer });
  await page.waitForURL(/\/editor\/gltf\//);
  expect(await modelsOf(owner)).toEqual(['model']);
});

it('names the limit that refuses an upload, and leads to the plans, which show it', async () => {
  const { page, owner } = await shops.open('/uploadPage');
  await admin(shops.server, 'plan', owner.companyId, 'BASIC', '--models', '8', '--storage', 'unlimited');
  await shops.server.sql(`update companies set model_count = 8 where id = '${owner.companyId}'`);
  await choose(page, { 'Crate.glb': await boxGlb() });
  const alert = page.getByRole('tabpanel').getByRole('alert');
  await eventually(alert).toContainText('Your limit is 8.');
  await alert.getByRole('link', { name: 'See plans' }).click();
  await eventually(page.getByRole('region', { name: 'Basic' })).toContainText('Up to 8 models, with unlimited storage');

  await execute(page, 'navigation.go', { path: '/creditBalance' });
  await eventually(page.getByRole('tabpanel').getByRole('status').last()).toHaveText('250 Nothing costs credits here');
});

it('marks a model that lacks a texture as incomplete, and lists what a zip had that could not be used', async () => {
  const { page } = await shops.open('/uploadPage');
  const { 'paint.png': _, ...bare } = await boxGltf();
  await choose(page, {
    'range.zip': zipSync({ 'lamp.glb': await boxGlb(), sofa: bare, 'source.zip': Uint8Array.of(1) }),
  });
  const row = (name) => eventually(page.getByRole('listitem', { name }));
  await row('Left out').toContainText('source.zip: the zip is damaged');
  await page.getByRole('button', { name: 'Upload 2 models' }).click();
  await eventually(page.getByText('1 model is in your library without some of its textures')).toBeVisible();
  await row('sofa').toContainText('The texture paint.png is missing.Incomplete');
  await row('lamp').toHaveAttribute('data-state', 'done');
});

it('waits for a lost connection, and sends only the rest after it and after a reload', async () => {
  const relay = await startRelay(shops.server.url);
  onTestFinished(relay.cut);
  const owner = await shopOwner(shops.server);
  const page = closeAfterTest(await signedInPage(shops.browser, { url: relay.url.slice(0, -1) }, owner, '/uploadPage'));
  page.expectedFaults = /net::ERR_/;
  const files = await paddedGltf(7 * PART_BYTES);
  const arrived = () =>
    shops.server.storedFiles().filter((path) => path.includes(`staging/${owner.companyId}`) && /\/\d$/.test(path));

  // Holds back the later parts, so that the upload is under way whenever the connection goes.
  let allowed = 3;
  const held = [];
  await page.route('**/api/upload/*/part', (route) =>
    route.request().postDataJSON().part < allowed ? route.continue() : held.push(route),
  );
  await choose(page, files);
  await eventually.poll(() => [arrived().length, held.length]).toEqual([3, 3]);
  await page.reload();

  allowed = 4;
  held.length = 0;
  const before = relay.sent;
  await choose(page, files);
  await eventually.poll(() => [arrived().length, held.length]).toEqual([4, 3]);
  relay.cut();
  allowed = Infinity;
  for (const route of held) await route.continue();
  await eventually(page.getByRole('listitem', { name: 'model' })).toContainText('The connection is lost');
  await relay.restore();
  await page.waitForURL(/\/editor\/gltf\//);
  expect(Math.round((relay.sent - before) / PART_BYTES)).toBe(4);
});
