import { expect, it } from 'vitest';
import { eventually, execute, settingsOf } from '../support/browser';
import { button, expectText, press } from '../support/page';
import { setUpSharedEditor } from '../support/shared-editor';
import { setUpShops } from '../support/shop';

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
