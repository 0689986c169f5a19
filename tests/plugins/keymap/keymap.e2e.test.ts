import { expect, it } from 'vitest';
import { eventually, execute, runFromPalette, settingsOf } from '../../support/browser';
import { chooseFiles } from '../../support/editing';
import { download, expectText, press, pressKeys } from '../../support/page';
import { setUpShops } from '../../support/shop';

const shops = setUpShops();

const openEditor = () => shops.openEditor({ reducedMotion: 'reduce' });
const storedKeymap = async (owner) => (await owner.api('GET', '/preferences')).body.keymap;
const importKeymap = (page, added) =>
  chooseFiles(page, () => runFromPalette(page, 'import keymap'), { 'keys.json': JSON.stringify({ format: 1, added }) });

async function openKeymap(page) {
  await pressKeys(page, 'Control+j', 'k');
  const panel = page.locator('#panel-keymap');
  await eventually(panel.getByRole('searchbox')).toBeFocused();
  return panel;
}

it('finds a command by its keys, typed as soon as the panel shows on a busy page', async () => {
  const { page } = await shops.open('/welcomePage');
  // React puts work off through a message port. Drop all that is due once the search field is there.
  await page.addInitScript(() => {
    const { set } = Object.getOwnPropertyDescriptor(MessagePort.prototype, 'onmessage');
    Object.defineProperty(MessagePort.prototype, 'onmessage', {
      set(work) {
        set.call(this, (event) => document.querySelector('#panel-keymap [type=search]') || work(event));
      },
    });
  });
  await page.reload();
  await page.getByRole('main').waitFor();
  const panel = await openKeymap(page);
  await page.keyboard.type('ctrl+shift+z');
  await eventually(panel.getByRole('searchbox')).toHaveValue('ctrl+shift+z');
  await eventually(panel.getByRole('rowheader')).toHaveText([/^Redo/]);
});

it('warns that keys are in use before they are bound', async () => {
  const { page } = await shops.open('/welcomePage');
  await execute(page, 'keymap.rebind', { command: 'shadows.toggle' });
  await eventually(page.getByRole('textbox', { name: 'Press the keys' })).toBeFocused();
  await page.keyboard.press('Control+k');
  await eventually(page.getByRole('dialog')).toContainText('These keys are in use:Command palette');
});

it('rebinds a command to a chord, which works in spite of a marked conflict', async () => {
  const { page, owner } = await openEditor();
  const panel = await openKeymap(page);
  await panel.getByRole('searchbox').fill('shadows.toggle');
  await panel.getByRole('button', { name: /^Change Shift S/ }).click();
  await eventually(page.getByRole('textbox', { name: 'Press the keys' })).toBeFocused();
  await pressKeys(page, 'Control+k', 'Backspace', 'g', 'x');
  await page.getByRole('button', { name: 'Keep both' }).click();
  await eventually(panel.getByRole('rowheader')).toContainText('In conflict with Grid');
  await eventually(panel.locator('tbody :focus')).toHaveCount(1);
  await eventually
    .poll(() => storedKeymap(owner))
    .toEqual({
      format: 1,
      added: [{ key: 'g x', command: 'shadows.toggle' }],
      removed: [{ key: 'shift+s', command: 'shadows.toggle' }],
    });

  await execute(page, 'panel.focus', { panel: 'viewport' });
  const before = await settingsOf(page);
  await page.keyboard.press('Shift+S');
  expect(await settingsOf(page)).toEqual(before);
  await pressKeys(page, 'g', 'x');
  expect(await settingsOf(page)).not.toEqual(before);
});

it('fires no shortcut while the user types, not even the palette on a plain key', async () => {
  const { page } = await openEditor();
  await execute(page, 'keymap.bind', { key: 'g x', command: 'shadows.toggle' });
  await execute(page, 'keymap.bind', { key: 'q', command: 'palette.open' });
  const name = page.locator('#panel-details').getByRole('textbox', { name: 'Name' });
  await name.fill('');
  await page.keyboard.type('gx q? fV[1');
  await eventually(name).toHaveValue('gx q? fV[1');
  await eventually(page.getByRole('dialog')).toHaveCount(0);
});

it("fires no shortcut behind a dialog but the dialog's own, and gives the focus back", async () => {
  const { page } = await openEditor();
  await execute(page, 'shadows.toggle');
  const before = await settingsOf(page);
  await execute(page, 'panel.focus', { panel: 'viewport' });
  await eventually(page.locator('canvas')).toBeFocused();
  await page.keyboard.press('Control+/');
  await eventually(page.getByRole('dialog', { name: 'Keyboard shortcuts' })).toBeVisible();
  await pressKeys(page, 'Control+z', 'Alt+w', 'Control+j', '3', 'Control+k', 'Control+/');
  await eventually(page.locator('[role=dialog]')).toHaveCount(0);
  expect(await settingsOf(page)).toEqual(before);
  await eventually(page.locator('canvas')).toBeFocused();
});

it('exports the stored keymap', async () => {
  const { page, owner } = await shops.open('/welcomePage');
  await execute(page, 'keymap.bind', { key: 'q', command: 'palette.open' });
  const { bytes } = await download(page, () => execute(page, 'keymap.export'));
  await eventually.poll(() => storedKeymap(owner)).toEqual(JSON.parse(bytes.toString()));
});

it('refuses to import a shortcut with wrong arguments', async () => {
  const { page } = await shops.open('/welcomePage');
  await importKeymap(page, [{ key: 'Alt+1', command: 'camera.set', args: { fov: 'wide' } }]);
  await eventually(page.getByRole('alert')).toContainText('camera.set: fov:');
});

it('imports shortcuts, names their unknown commands, and keeps them after a reload', async () => {
  const { page, owner } = await openEditor();
  await execute(page, 'keymap.bind', { key: 'q', command: 'palette.open' });
  await importKeymap(page, [
    { key: 'Alt+1', command: 'camera.set', args: { fov: 20 } },
    { key: 'alt+3', command: 'tape.measure' },
  ]);
  await press(page.getByRole('alertdialog'), 'Import keymap');
  await expectText(page, 'No running plugin has these commands: tape.measure');
  await eventually.poll(async () => JSON.stringify(await storedKeymap(owner))).toContain('tape.measure');

  await page.reload();
  await execute(page, 'model.inspect');
  await page.keyboard.press('Alt+1');
  expect((await settingsOf(page)).fov).toBe(20);
});

it('asks for the arguments that a shortcut does not carry', async () => {
  const { page } = await openEditor();
  await execute(page, 'keymap.bind', { key: 'alt+2', command: 'shadows.set' });
  await page.keyboard.press('Alt+2');
  await eventually(page.getByRole('dialog').getByRole('option').first()).toContainText('Shadow softness');
});

it("lists a user's shortcut with its arguments in the cheat sheet", async () => {
  const { page } = await openEditor();
  await execute(page, 'keymap.bind', { key: 'alt+1', command: 'camera.set', args: { fov: 20 } });
  await page.keyboard.press('?');
  await eventually(page.getByRole('dialog', { name: 'Keyboard shortcuts' })).toContainText(
    'Camera: Field of view 20Alt 1',
  );
});
