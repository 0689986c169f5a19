import { expect, it } from 'vitest';
import { macroOf, runBatch } from '../../support/batches';
import { eventually, execute, settingsOf } from '../../support/browser';
import { publishFromEditor } from '../../support/editing';
import { button, expectText, press } from '../../support/page';
import { setUpSharedEditor } from '../../support/shared-editor';
import { setUpShops } from '../../support/shop';
import { modelAt } from '../../support/staff';

const shops = setUpShops();
const openEditor = setUpSharedEditor(shops, { viewport: { width: 900, height: 600 } });

/** An editor with unsaved edits, of a model that someone else has saved since it was opened. */
async function openConflict() {
  const { page, owner, id } = await openEditor();
  await execute(page, 'camera.set', { fov: 20 });
  await execute(page, 'lighting.set', { directIntensity: 1 });
  await owner.api('POST', '/modelSetting', { uuid: id, fov: 80, shadowOpacity: 1, ambientIntensity: 2 });
  return {
    page,
    dialog: page.getByRole('dialog', { name: 'This model was saved elsewhere' }),
    stored: async () => (await owner.api('GET', `/modelSetting/${id}`)).body,
  };
}

it('overwrites the other save on "Keep mine"', async () => {
  const { page, dialog, stored } = await openConflict();
  await page.getByRole('button', { name: 'Save' }).click();
  await press(dialog, 'Keep mine');
  await expectText(page, 'All changes saved');
  expect((await stored()).fov).toBe(20);
});

it('leaves the edits unsaved on "Cancel", and asks again at the next save', async () => {
  const { page, dialog } = await openConflict();
  await page.keyboard.press('Control+s');
  await press(dialog, 'Cancel');
  await eventually(page.getByText('Unsaved changes', { exact: true })).toBeVisible();
  await page.keyboard.press('Control+s');
  await press(dialog, 'Keep mine');
  await expectText(page, 'All changes saved');
});

it('merges both saves, with a choice where they clash', async () => {
  const { page, dialog, stored } = await openConflict();
  await page.keyboard.press('Control+s');
  await eventually(dialog.getByRole('listitem')).toHaveCount(3);
  await eventually(dialog.getByRole('row', { name: /Field of view/i }).getByRole('cell')).toHaveText(['20', '80']);
  await dialog
    .getByRole('radiogroup', { name: /Camera/ })
    .getByLabel('Theirs')
    .check();
  await button(dialog, 'Merge').click();
  await eventually(page.getByText('All changes saved')).toBeVisible();
  expect(await stored()).toMatchObject({ fov: 80, directIntensity: 1, shadowOpacity: 1, ambientIntensity: 2 });
});

it('stops a publish on "Take theirs", which can be undone', async () => {
  const { page, dialog, stored } = await openConflict();
  const publishing = execute(page, 'publishing.publish').catch(({ message }) => message);
  await button(dialog, 'Take theirs').click();
  expect(await publishing).toContain('saved elsewhere');
  expect([(await settingsOf(page)).fov, (await stored()).fov]).toEqual([80, 80]);
  await execute(page, 'history.undo');
  await execute(page, 'model.save');
  expect((await stored()).fov).toBe(20);
});

it('asks before it publishes a save that it has not shown', async () => {
  const { page, owner, id } = await openEditor();
  const model = modelAt(shops.server, owner, id);
  const dialog = page.getByRole('dialog', { name: 'This model was saved elsewhere' });
  await model.edit({ altText: 'Half done' });
  const stopped = execute(page, 'publishing.publish').catch(({ message }) => message);
  await eventually(dialog).toContainText('Half done');
  await press(dialog, 'Look at them first');
  expect([await stopped, await model.release(), (await settingsOf(page)).altText]).toEqual([
    expect.stringContaining('saved elsewhere'),
    undefined,
    'Half done',
  ]);

  await model.edit({ altText: 'Done' });
  const publishing = publishFromEditor(page);
  await press(dialog, 'Publish with their changes');
  await publishing;
  expect((await model.release()).slices.details.value.altText).toBe('Done');
});

it('shows their changes, and says that they go live, when a publish has edits of its own', async () => {
  const { page, dialog, stored } = await openConflict();
  const publishing = publishFromEditor(page);
  await eventually(dialog).toContainText('Merging puts their changes live with yours');
  await eventually(dialog.getByRole('row', { name: /Shadow intensity/ }).getByRole('cell')).toHaveText(['0.2', '1']);
  await press(dialog, 'Merge and publish');
  await publishing;
  expect(await stored()).toMatchObject({ fov: 20, shadowOpacity: 1 });
});

it('learns of another save by itself, and moves its own new variant out of the way', async () => {
  const { page, owner, id } = await openEditor();
  await execute(page, 'variants.copy');
  await execute(page, 'variants.set', { sku: 'MINE' });
  await runBatch(owner, { macro: macroOf(['variants.copy', ['variants.set', { sku: 'THEIRS' }]]), models: [id] });
  await expectText(page, 'Test User saved a newer version');
  await press(page, 'Show it');
  await press(page, 'Merge');
  await execute(page, 'model.save');
  expect((await modelAt(shops.server, owner, id).settings()).variantSettings).toMatchObject([
    { index: 0 },
    { index: 1, sku: 'THEIRS' },
    { index: 2, sku: 'MINE' },
  ]);
  await eventually(page).toHaveURL(/\/2\/false$/);
});

it('keeps an original that is no longer offered out of the release', async () => {
  const { page, owner, id } = await openEditor();
  await execute(page, 'variants.copy');
  await execute(page, 'variants.offerOriginal', { offered: false });
  await expect(execute(page, 'variants.remove', { variant: 1 })).rejects.toThrow('only variant that is offered');
  await publishFromEditor(page);
  expect(await modelAt(shops.server, owner, id).live('index')).toEqual([1]);
});
