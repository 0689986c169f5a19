import { readFile } from 'node:fs/promises';
import { beforeAll, expect, it } from 'vitest';
import { writeGlb } from '../../src/pipeline/io';
import { macroOf } from '../support/batches';
import { eventually, execute, settingsOf } from '../support/browser';
import { copyModel } from '../support/catalogue';
import { apiOf, shopOwner } from '../support/client';
import { chooseFiles } from '../support/editing';
import { boxGlb, picture, quarters } from '../support/models';
import { setUpShops } from '../support/shop';
import { stool } from '../support/stool';

const shops = setUpShops();
let owner;
let first;
let second;
let crate;
beforeAll(async () => {
  owner = await shopOwner(shops.server);
  const stoolGlb = async (oakFirst) => writeGlb(await stool({ backdrop: false, variants: false, oakFirst }));
  const files = {
    'Stool one.glb': await stoolGlb(false),
    'Stool two.glb': await stoolGlb(true),
    'Crate.glb': await boxGlb(),
  };
  [first, second, crate] = await Promise.all(
    Object.entries(files).map(async ([name, bytes]) => (await owner.upload({ [name]: bytes })).id),
  );
});

const press = (scope, name) => scope.getByRole('button', { name, exact: true }).click();
const stored = async (id) => (await owner.api('GET', `/modelSetting/${id}`)).body;

it('records a macro, edits it as JSON, and replays it by a key as one undo step', async () => {
  const page = await shops.page(owner, `/editor/glb/${first}/0/false`, { viewport: { width: 1000, height: 600 } });
  await execute(page, 'model.inspect');
  await page.keyboard.press('Shift+Q');
  await execute(page, 'lighting.set', { exposure: 1.2 });
  await execute(page, 'lighting.set', { exposure: 1.5 });
  await execute(page, 'shadows.toggle');
  await execute(page, 'history.undo');
  await execute(page, 'materials.select', { material: 'Oak' });
  await owner.stage({ 'grain.png': await picture(quarters).png().toBuffer() }, first);
  const { file } = (await owner.api('POST', `/model/${first}/asset`, { kind: 'texture' })).body;
  await execute(page, 'materials.setTexture', { slot: 'baseColor', file });
  await eventually(page.getByText('Recording: 2 steps')).toBeVisible();
  await page.keyboard.press('Shift+Q');

  const dialog = page.getByRole('dialog', { name: 'Save macro' });
  await dialog.getByLabel('Name').fill('Studio');
  const json = await dialog.getByLabel('JSON').inputValue();
  expect(JSON.parse(json)).toEqual(
    macroOf(
      [
        ['lighting.set', { exposure: 1.5 }],
        ['materials.setTexture', { material: 'Oak', slot: 'baseColor', file }],
      ],
      { name: 'Studio', filesFrom: [first] },
    ),
  );
  for (const [text, cause] of [
    [json.replace('1.5', '9'), /Step 1 \(lighting\.set\).*exposure/],
    [json.replace('lighting.set', 'account.invite'), /can only edit, save and publish/],
  ]) {
    await dialog.getByLabel('JSON').fill(text);
    await press(dialog, 'Save macro');
    await eventually(dialog.getByRole('alert')).toHaveText(cause);
  }
  await dialog.getByLabel('JSON').fill(json.replace('1.5', '2'));
  await press(dialog, 'Save macro');
  await eventually(dialog).toBeHidden();
  await execute(page, 'macros.bind', { macro: 'studio', key: 'alt+9' });
  await execute(page, 'camera.set', { fov: 30 });
  await execute(page, 'macros.copyLook');
  await execute(page, 'model.save');

  // Oak has another index here.
  await execute(page, 'model.open', { model: second });
  const untouched = await settingsOf(page);
  await page.keyboard.press('Alt+9');
  await eventually
    .poll(() => settingsOf(page))
    .toMatchObject({ exposure: 2, materialEdits: { 0: { textures: { baseColor: file } } } });
  expect((await fetch((await owner.api('GET', `/model/${second}/asset/${file}`)).body.url)).status).toBe(200);
  await execute(page, 'history.undo');
  expect(await settingsOf(page)).toEqual(untouched);

  const failing = macroOf(['shadows.toggle', ['materials.reset', { material: 'Glass' }]]);
  await execute(page, 'macros.save', { json: JSON.stringify(failing) });
  await expect(execute(page, 'macros.run', { macro: 'Test' })).rejects.toThrow(/Step 2 .*no material "Glass"/);
  expect(await settingsOf(page)).toEqual(untouched);
  await execute(page, 'macros.pasteLook');
  expect(await settingsOf(page)).toEqual({ ...untouched, exposure: 1.5, fov: 30 });
  await execute(page, 'history.undo');
  expect(page.faults).toEqual([]);
});

it('gives a filter’s results a look, a macro and the floor, and republishes them after the tab has gone', async () => {
  await owner.api('POST', '/modelSetting', { uuid: second, modelTranslation: [0, 1, 0] });
  await owner.api('POST', '/modelSetting', { uuid: first, fov: 30 });
  await owner.api('POST', '/macro', { macro: macroOf([['lighting.set', { exposure: 2 }]], { name: 'Bright' }) });
  await owner.publish(second);
  const page = await shops.page(owner, '/manage');
  await execute(page, 'library.search', { text: 'stool' });
  await press(page, 'Batch edit…');
  const dialog = page.getByRole('dialog');
  await eventually(dialog.getByRole('radio', { name: 'All that the filter finds (2)' })).toBeChecked();
  await dialog.getByLabel('Lighting, camera and shadows of').selectOption('Stool one');
  await dialog.getByLabel('Macro', { exact: true }).selectOption('Bright');
  await dialog.getByLabel('Put on the floor').check();
  await dialog.getByLabel('Afterwards').selectOption('Republish');
  await press(dialog, 'Dry run');
  await eventually(dialog.getByText('Nothing has changed yet')).toBeVisible();
  await eventually(dialog.getByRole('listitem').filter({ hasText: 'Stool two' })).toContainText(
    /Would be published.*Field of view6030/i,
  );
  expect((await stored(second)).fov).toBe(60);
  await Promise.all([page.waitForResponse(/continue$/), press(dialog, 'Run for real')]);
  await page.goto('about:blank');

  const publication = async () => (await owner.api('GET', `/model/${second}`)).body.publication.revision;
  await eventually.poll(publication).toBe(2);
  expect([await stored(second), await stored(crate)]).toMatchObject([
    { fov: 30, exposure: 2, modelTranslation: [0, 0, 0] },
    { revision: 0 },
  ]);
  await page.goto(`${shops.server.url}/batches`);
  await page.getByRole('button', { name: /^Look of Stool one, Bright, Put on the floor, Republish$/ }).click();
  await eventually(dialog.getByRole('listitem').filter({ hasText: 'Stool one' })).toContainText('Still a draft');
  await press(dialog, 'Close');

  await execute(page, 'navigation.go', { path: '/manage' });
  await press(page, 'More library actions');
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('menuitem', { name: /^Export/ }).click(),
  ]);
  const csv = (await readFile(await download.path(), 'utf8')).replace('"Crate"', '"Kasa İ"');
  await execute(page, 'catalogue.import');
  await chooseFiles(page, () => press(dialog, 'Choose a CSV file'), { 'catalogue.csv': csv });
  await eventually(dialog.getByRole('button', { name: 'Unchanged 2' })).toBeVisible();
  await press(dialog, 'Run for real');
  await eventually(dialog.getByText('The batch has finished.')).toBeVisible();
  await press(dialog, 'Close');
  await eventually(page.getByRole('listitem', { name: 'Kasa İ' })).toBeVisible();

  // A large selection goes to the server too.
  const many = Array.from({ length: 21 }, (_, at) => ({ name: `Box ${at}` }));
  const [box] = await copyModel(shops.server, crate, many);
  await execute(page, 'library.search', { text: 'box' });
  await execute(page, 'library.more');
  await eventually(page.getByRole('listitem', { name: /^Box/ })).toHaveCount(21);
  await execute(page, 'library.selectAll');
  await execute(page, 'library.categorise', { categories: 'Kids' });
  await eventually(dialog.getByRole('button', { name: 'Done 21' })).toBeVisible();
  expect((await stored(box)).categories).toEqual(['Kids']);
  await press(dialog, 'Close');

  await execute(page, 'navigation.go', { path: '/automation' });
  await page.getByLabel('Name of the new key').fill('Nightly');
  await press(page, 'Create key');
  const key = await page.getByLabel('Your new key').inputValue();
  const statusOf = async () => (await apiOf(shops.server, key)('GET', '/caller')).status;
  expect(await statusOf()).toBe(200);
  await press(page, 'Revoke key');
  await press(page.getByRole('alertdialog'), 'Revoke key');
  await eventually.poll(statusOf).toBe(401);
  await page.getByLabel('Address of the new webhook').fill('no address');
  await press(page, 'Add webhook');
  await eventually(page.getByLabel('Address of the new webhook')).toHaveAttribute('aria-invalid', 'true');
  expect(page.faults).toEqual([]);
});
