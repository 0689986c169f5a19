import { describe, expect, it } from 'vitest';
import { countModels } from '../../../src/contracts/api/library';
import { writeGlb } from '../../../src/pipeline/io';
import { listMacros } from '../../../src/plugins/macros/contract/endpoints';
import { macroOf, runBatch } from '../../support/batches';
import { eventually, execute, settingsOf } from '../../support/browser';
import { copyModel } from '../../support/catalogue';
import { shopOwner } from '../../support/client';
import { chooseFiles } from '../../support/editing';
import { boxGlb, picture, quarters } from '../../support/models';
import { download, press } from '../../support/page';
import { setUpSharedEditor } from '../../support/shared-editor';
import { setUpShops } from '../../support/shop';
import { stool } from '../../support/stool';
import { inCodePage } from '../../support/tables';

const shops = setUpShops();

const stoolGlb = async (oakFirst) => writeGlb(await stool({ backdrop: false, variants: false, oakFirst }));
const upload = async (owner, name, bytes) => (await owner.upload({ [`${name}.glb`]: bytes })).id;
const stored = async (owner, id) => (await owner.api('GET', `/modelSetting/${id}`)).body;

describe('a macro', () => {
  const openEditor = setUpSharedEditor(shops, { viewport: { width: 1000, height: 600 } });
  const stoolFiles = async () => ({ 'Stool one.glb': await stoolGlb(false) });

  /** Records an exposure and a texture, and returns the dialog that saves them. */
  async function record({ page, owner, id: first }) {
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
    return { dialog, json, file };
  }

  it('records the edits that remain, merged', async () => {
    const editor = await openEditor({ files: await stoolFiles() });
    const { json, file } = await record(editor);
    expect(JSON.parse(json)).toEqual(
      macroOf(
        [
          ['lighting.set', { exposure: 1.5 }],
          ['materials.setTexture', { material: 'Oak', slot: 'baseColor', file }],
        ],
        { name: 'Studio', filesFrom: [editor.id] },
      ),
    );
    await execute(editor.page, 'macros.close');
  });

  it('records the value that a toggle led to, and goes on in another model', async () => {
    const { page, owner } = await openEditor();
    await execute(page, 'macros.record');
    await execute(page, 'shadows.toggle');
    await execute(page, 'variants.copy');
    await execute(page, 'variants.show', { index: 1 });
    await execute(page, 'model.save', { quiet: true });
    await execute(page, 'model.open', { model: await upload(owner, 'Other', await boxGlb()) });
    await execute(page, 'camera.toggleAutoRotate');
    await execute(page, 'macros.stop', { name: 'Toggles' });
    const { items } = (await owner.api('GET', `/macros/${owner.companyId}`)).body;
    expect(items.find(({ macro }) => macro.name === 'Toggles').macro.steps).toEqual([
      { command: 'shadows.set', args: { shadowOpacity: 0 } },
      { command: 'variants.copy' },
      { command: 'variants.show', args: { index: 0 } },
      { command: 'camera.set', args: { autoRotate: true } },
    ]);
  });

  it('is refused when its JSON has a wrong value or a forbidden command', async () => {
    const editor = await openEditor({ files: await stoolFiles() });
    const { dialog, json } = await record(editor);
    for (const [text, cause] of [
      [json.replace('1.5', '9'), /Step 1 \(lighting\.set\).*exposure/],
      [json.replace('lighting.set', 'account.invite'), /can only edit, save and publish/],
    ]) {
      await dialog.getByLabel('JSON').fill(text);
      await press(dialog, 'Save macro');
      await eventually(dialog.getByRole('alert')).toHaveText(cause);
    }
    await execute(editor.page, 'macros.close');
  });

  it('replays by a key on another model, with its texture, as one undo step', async () => {
    const editor = await shops.openEditor({ viewport: { width: 1000, height: 600 } }, await stoolFiles());
    const { page, owner } = editor;
    const second = await upload(owner, 'Stool two', await stoolGlb(true));
    const { dialog, json, file } = await record(editor);
    await dialog.getByLabel('JSON').fill(json.replace('1.5', '2'));
    await press(dialog, 'Save macro');
    await eventually(dialog).toBeHidden();
    await execute(page, 'macros.bind', { macro: 'studio', key: 'alt+9' });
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
  });

  it('changes nothing when one of its steps fails', async () => {
    const { page } = await openEditor({ files: await stoolFiles() });
    const untouched = await settingsOf(page);
    const failing = macroOf(['shadows.toggle', ['materials.reset', { material: 'Glass' }]]);
    await execute(page, 'macros.save', { json: JSON.stringify(failing) });
    await expect(execute(page, 'macros.run', { macro: 'Test' })).rejects.toThrow(/Step 2 .*no material "Glass"/);
    expect(await settingsOf(page)).toEqual(untouched);
  });

  it('carries a copied look to another model', async () => {
    const { page, owner } = await openEditor({ files: await stoolFiles() });
    const second = await upload(owner, 'Stool two', await stoolGlb(true));
    await execute(page, 'lighting.set', { exposure: 1.5 });
    await execute(page, 'camera.set', { fov: 30 });
    await execute(page, 'macros.copyLook');
    await execute(page, 'model.save');
    await execute(page, 'model.open', { model: second });
    const untouched = await settingsOf(page);
    await execute(page, 'macros.pasteLook');
    expect(await settingsOf(page)).toEqual({ ...untouched, exposure: 1.5, fov: 30 });
  });
});

describe('a batch', () => {
  async function openCatalogue() {
    const owner = await shopOwner(shops.server);
    const first = await upload(owner, 'Stool one', await stoolGlb(false));
    const second = await upload(owner, 'Stool two', await stoolGlb(true));
    const crate = await upload(owner, 'Crate', await boxGlb());
    return { owner, first, second, crate };
  }

  /** A dry run that gives the stools a look, a macro and the floor, and republishes them. */
  async function startDryRun() {
    const { owner, first, second, crate } = await openCatalogue();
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
    return { owner, second, crate, page, dialog };
  }

  it('shows what a dry run would change, and changes nothing', async () => {
    const { owner, second, page, dialog } = await startDryRun();
    await eventually(dialog.getByRole('listitem').filter({ hasText: 'Stool two' })).toContainText(
      /Would be published.*Field of view6030/i,
    );
    expect((await stored(owner, second)).fov).toBe(60);
    // The control that has the focus goes, as the count of waiting models does when a dry run ends.
    await dialog.getByRole('list').first().focus();
    const [{ id }] = (await owner.api('GET', `/batches/${owner.companyId}`)).body.items;
    await execute(page, 'batch.showResults', { batch: id, only: 'failed' });
    await eventually(dialog.getByRole('listitem')).toHaveCount(0);
    await page.keyboard.press('Escape');
    await eventually(page.locator('[role=dialog]')).toHaveCount(0);
    await eventually(page.getByRole('button', { name: 'Batch edit…' })).toBeFocused();
  });

  it('finishes after its tab has gone, and is listed with its results', async () => {
    const { owner, second, crate, page, dialog } = await startDryRun();
    await Promise.all([page.waitForResponse(/continue$/), press(dialog, 'Run for real')]);
    await page.goto('about:blank');

    const publication = async () => (await owner.api('GET', `/model/${second}`)).body.publication.revision;
    await eventually.poll(publication).toBe(2);
    expect([await stored(owner, second), await stored(owner, crate)]).toMatchObject([
      { fov: 30, exposure: 2, modelTranslation: [0, 0, 0] },
      { revision: 0 },
    ]);
    await page.goto(`${shops.server.url}/batches`);
    await page.getByRole('button', { name: /^Look of Stool one, Bright, Put on the floor, Republish$/ }).click();
    await eventually(dialog.getByRole('listitem').filter({ hasText: 'Stool one' })).toContainText('Still a draft');
  });

  it('imports an edited export of the catalogue', async () => {
    const { owner } = await openCatalogue();
    const page = await shops.page(owner, '/manage');
    const dialog = page.getByRole('dialog');
    await press(page, 'More library actions');
    const { bytes } = await download(page, () => page.getByRole('menuitem', { name: /^Export.*CSV/ }).click());
    const csv = bytes.toString().replace('"Crate"', '"Kasa İ"');
    await execute(page, 'catalogue.import');
    await chooseFiles(page, () => press(dialog, 'Choose a file'), { 'catalogue.csv': csv });
    await eventually(dialog.getByRole('button', { name: 'Unchanged 2' })).toBeVisible();
    await press(dialog, 'Run for real');
    await eventually(dialog.getByText('The batch has finished.')).toBeVisible();
    await press(dialog, 'Close');
    await eventually(page.getByRole('listitem', { name: 'Kasa İ' })).toBeVisible();
  });

  it('asks what a file’s columns hold, checks it again on each answer, and remembers them', async () => {
    const owner = await shopOwner(shops.server);
    const crate = await upload(owner, 'Crate', await boxGlb());
    const page = await shops.page(owner, '/manage');
    const dialog = page.getByRole('dialog');
    async function importFile() {
      await execute(page, 'catalogue.import');
      await chooseFiles(page, () => press(dialog, 'Choose a file'), { 'list.csv': 'Wat,Nr,Prijs\nCrate,C-1,9' });
    }
    await importFile();
    await dialog.getByLabel('Read the column “Wat” as').selectOption('Name');
    await eventually(dialog.getByRole('button', { name: 'Unchanged 1' })).toBeVisible();
    await dialog.getByText('How your columns are read').click();
    await dialog.getByLabel('Read the column “Nr” as').selectOption('SKU');
    await press(dialog, 'Run for real');
    await eventually.poll(async () => (await stored(owner, crate)).sku).toBe('C-1');
    await press(dialog, 'Close');

    await importFile();
    await eventually(dialog.locator('summary').first()).toContainText(/Nr→SKU.*Not used: Prijs/);
  });

  it('takes back its own workbook, and asks for the alphabet of a CSV file that is not Unicode', async () => {
    const { owner, crate } = await openCatalogue();
    const page = await shops.page(owner, '/manage');
    const dialog = page.getByRole('dialog');
    async function importFile(files) {
      await execute(page, 'catalogue.import');
      await chooseFiles(page, () => press(dialog, 'Choose a file'), files);
    }
    await press(page, 'More library actions');
    const { name, bytes } = await download(page, () =>
      page
        .getByRole('menuitem', { name: /^Export/ })
        .first()
        .click(),
    );
    expect(name).toBe('catalogue.xlsx');
    await importFile({ [name]: bytes });
    await eventually(dialog.getByRole('button', { name: 'Unchanged 3' })).toBeVisible();
    await press(dialog, 'Close');

    await importFile({ 'list.csv': inCodePage(`Model ID;Name\r\n${crate};Köşe`, 'windows-1254') });
    await eventually(dialog.getByRole('list', { name: 'Lines of the file' })).toContainText('Köþe');
    await dialog.getByLabel('Alphabet').selectOption('Turkish');
    await eventually(dialog.getByRole('list', { name: 'Lines of the file' })).toContainText('Köşe');
    await press(dialog, 'These read right');
    await press(dialog, 'Run for real');
    await eventually.poll(async () => (await stored(owner, crate)).name).toBe('Köşe');
  });

  it('asks which variants it is for, and names them, the material and both values', async () => {
    const owner = await shopOwner(shops.server);
    await upload(owner, 'Stool', await writeGlb(await stool({ backdrop: false })));
    const steps = [
      ['materials.set', { material: 'Oak', roughness: 0.4 }],
      ['transform.resize', { width: 0.6, variant: 0 }],
    ];
    await owner.api('POST', '/macro', { macro: macroOf(steps) });
    const page = await shops.page(owner, '/manage');
    const dialog = page.getByRole('dialog');
    await press(page, 'Batch edit…');
    await dialog.getByLabel('Macro', { exact: true }).selectOption('Test');
    await press(dialog, 'Dry run');
    await eventually(dialog.getByRole('alert')).toHaveText('Choose which variants the macro is for');
    await dialog.getByLabel('Run it on the original only').check();
    await press(dialog, 'Dry run');
    await eventually(dialog).toContainText(
      /Left as they were: Plum.*Harlequin · Oak · Roughness10.4.*Harlequin · Width50 cm60 cm/,
    );
  });

  it('asks before a dry run deletes for real, and says when one was cancelled', async () => {
    const { owner } = await openCatalogue();
    const { id } = await runBatch(owner, { macro: macroOf(['library.delete']), filter: {}, dryRun: true });
    const page = await shops.page(owner, '/manage');
    await execute(page, 'batch.showResults', { batch: id });
    await press(page, 'Run for real');
    await eventually(page.getByRole('alertdialog')).toContainText('delete these 3 models?');
    await press(page.getByRole('alertdialog'), 'Cancel');
    expect((await owner.api('GET', `/batch/${id}`)).body.continued).toBe(false);
    await page.keyboard.press('Escape');
    await eventually(page.locator('[role=dialog]')).toHaveCount(0);

    await shops.server.sql(`update batches set state = 'cancelled' where id = '${id}'`);
    await page.reload();
    await execute(page, 'batch.showResults', { batch: id });
    await eventually(page.getByText('The dry run was cancelled, so this list is not complete')).toBeVisible();
    await eventually(page.getByRole('button', { name: 'Run for real' })).toBeHidden();
  });

  it('takes over an action on a large selection', async () => {
    const owner = await shopOwner(shops.server);
    const crate = await upload(owner, 'Crate', await boxGlb());
    const many = Array.from({ length: 21 }, (_, at) => ({ name: `Box ${at}` }));
    const [box] = await copyModel(shops.server, crate, many);
    const page = await shops.page(owner, '/manage');
    const dialog = page.getByRole('dialog');
    await execute(page, 'library.search', { text: 'box' });
    await execute(page, 'library.more');
    await eventually(page.getByRole('listitem', { name: /^Box/ })).toHaveCount(21);
    await execute(page, 'library.selectAll');
    await execute(page, 'library.categorise', { categories: 'Kids' });
    await eventually(dialog.getByRole('button', { name: 'Done 21' })).toBeVisible();
    expect((await stored(owner, box)).categories).toEqual(['Kids']);
  });
});

it('asks once for the macros and once for the count when Batch edit first opens', async () => {
  const owner = await shopOwner(shops.server);
  await owner.upload({ 'Crate.glb': await boxGlb() });
  await owner.api('POST', '/macro', { macro: macroOf(['shadows.toggle'], { name: 'Shade' }) });
  const page = await shops.page(owner, '/manage');
  await eventually(page.getByRole('listitem', { name: 'Crate' })).toBeVisible();
  const requested = [];
  page.on('request', (request) => requested.push(new URL(request.url()).pathname));

  await page.getByRole('button', { name: 'Batch edit…', exact: true }).click();
  const dialog = page.getByRole('dialog', { name: 'Batch edit' });
  await eventually(dialog.getByRole('radio', { name: 'Every model (1)' })).toBeChecked();
  await eventually(dialog.getByRole('option', { name: 'Shade' })).toBeAttached();

  const callsOf = ({ path }) => requested.filter((each) => each === `/api${path.replace(/:\w+/, owner.companyId)}`);
  expect([listMacros, countModels].map((endpoint) => callsOf(endpoint).length)).toEqual([1, 1]);
  expect(page.faults).toEqual([]);
});
