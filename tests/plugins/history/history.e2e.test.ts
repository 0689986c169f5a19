import { expect, it } from 'vitest';
import { eventually, execute, runFromPalette, settingsOf } from '../../support/browser';
import { pressKeys } from '../../support/page';
import { setUpSharedEditor } from '../../support/shared-editor';
import { setUpShops } from '../../support/shop';

const shops = setUpShops();
const openEditor = setUpSharedEditor(shops, { reducedMotion: 'reduce' });

async function openHistoryOfFiveEdits() {
  const { page } = await openEditor();
  for (const edit of [
    'roughness 40%',
    'width 180cm',
    'environment indoor',
    'details name Oak crate, large',
    'categories bedroom',
  ])
    await runFromPalette(page, edit);
  await pressKeys(page, 'Control+j', 'h');
  const list = page.locator('#panel-history').getByRole('listbox');
  await eventually(list).toBeFocused();
  return { page, steps: list.getByRole('option') };
}

it('lists each edit', async () => {
  const { steps } = await openHistoryOfFiveEdits();
  await eventually(steps).toHaveText([
    /Start/,
    /Material.*Roughness 0.4/,
    /Resize Width 180 cm/,
    /Indoor/,
    /Oak crate, large/,
    /Bedroom/,
  ]);
});

it('jumps to any step, by key or by pointer', async () => {
  const { page, steps } = await openHistoryOfFiveEdits();
  await page.keyboard.press('Home');
  expect((await settingsOf(page)).name).toBe('Crate');
  await steps.nth(3).click();
  expect(await settingsOf(page)).toMatchObject({ hdrEnv: 'indoor', name: 'Crate' });
  await expect(execute(page, 'history.jump', { step: 9 })).rejects.toThrow('There is no step 9');
});

it('repeats the last edit', async () => {
  const { page } = await openEditor();
  await runFromPalette(page, 'field of view 30');
  await execute(page, 'history.undo');
  await page.keyboard.press('Shift+R');
  expect((await settingsOf(page)).fov).toBe(30);
});

it('repeats the last command', async () => {
  const { page } = await openEditor();
  await pressKeys(page, 'Shift+V', 'Control+.');
  await eventually(page.getByRole('option', { name: /Variant 2/ }).first()).toBeVisible();
});
