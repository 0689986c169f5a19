// A day without a mouse: the palette, the keymap, panels, layouts and the history. The tests share one page.
import { readFileSync } from 'node:fs';
import { afterAll, afterEach, assert, beforeAll, describe, expect, it } from 'vitest';
import { eventually, execute, runFromPalette, settingsOf, signedInPage } from '../support/browser';
import { shopOwner } from '../support/client';
import { chooseFiles } from '../support/editing';
import { colleague } from '../support/identity';
import { boxGlb } from '../support/models';
import { setUpShops } from '../support/shop';

const shops = setUpShops();
let owner;
let page;
let crate;
beforeAll(async () => {
  owner = await shopOwner(shops.server);
  crate = await owner.upload({ 'Crate.glb': await boxGlb() });
  await owner.upload({ 'Çalışma masası.glb': await boxGlb() });
  page = await signedInPage(shops.browser, shops.server, owner, `/editor/glb/${crate.id}/0/false`, {
    reducedMotion: 'reduce',
  });
  await execute(page, 'model.inspect');
});
afterEach(() => assert.deepEqual(page.faults, []));
afterAll(() => page.context().close());

async function press(...keys) {
  for (const key of keys) await page.keyboard.press(key);
}
async function ask(query) {
  await press('Control+k');
  await page.getByRole('dialog').getByRole('combobox').fill(query);
}
const options = () => page.getByRole('dialog').getByRole('option');
const valueOf = (name) => page.getByRole('slider', { name, exact: true });
const focused = () => page.evaluate(() => document.activeElement.closest('.dock-panel')?.dataset.panel);
const stacks = (of = page) =>
  of
    .locator('.lm_tabs')
    .evaluateAll((all) => all.map(({ children }) => [...children].map(({ dataset }) => dataset.panel).join(' ')));
const boxOf = (panel) => page.locator(`#panel-${panel}`).boundingBox();
const storedKeymap = async () => (await owner.api('GET', '/preferences')).body.keymap;

describe('the palette', () => {
  it('takes a value after a name, shows it, and takes it back on Escape', async () => {
    const before = await valueOf('Roughness').inputValue();
    await ask('roughness 0.4');
    await eventually(options().first()).toContainText('Material: Roughness0.4');
    await eventually(page.getByLabel('Roughness', { exact: true }).and(page.locator('[type=range]'))).toHaveValue(
      '0.4',
    );
    await eventually(options().first()).toContainText(`Now ${before}`);
    await press('Escape');
    await eventually(valueOf('Roughness')).toHaveValue(before);
    await expect(execute(page, 'history.undo')).rejects.toThrow('Nothing to undo');

    await ask('roughness 4');
    await eventually(options().first()).toContainText('A number from 0 to 1');
    await eventually(options().first()).toBeDisabled();
    await press('Escape');

    await runFromPalette(page, 'roughness 40%');
    await runFromPalette(page, 'width 180cm');
    await runFromPalette(page, 'environment indoor');
    await runFromPalette(page, 'details name Oak crate, large');
    await runFromPalette(page, 'categories bedroom');
    await eventually(valueOf('Roughness')).toHaveValue('0.4');
    await eventually(page.locator('#panel-transform').getByRole('textbox', { name: 'Width' })).toHaveValue('180');
    expect(await settingsOf(page)).toMatchObject({
      hdrEnv: 'indoor',
      name: 'Oak crate, large',
      categories: ['Bedroom'],
    });
  });

  it('shows more as its list is scrolled', async () => {
    await ask('');
    const first = await options().count();
    await options().last().scrollIntoViewIfNeeded();
    await eventually.poll(() => options().count()).toBeGreaterThan(first);
    await press('Escape');
  });

  it('lists the history, which jumps to any step', async () => {
    await press('Control+j', 'h');
    const steps = page.locator('#panel-history').getByRole('option');
    await eventually(steps).toHaveText([
      /Start/,
      /Material.*Roughness 0.4/,
      /Resize Width 180 cm/,
      /Indoor/,
      /Oak crate, large/,
      /Bedroom/,
    ]);
    await eventually(page.locator('#panel-history').getByRole('listbox')).toBeFocused();
    await press('Home');
    expect((await settingsOf(page)).name).toBe('Crate');
    await steps.nth(3).click();
    expect(await settingsOf(page)).toMatchObject({ hdrEnv: 'indoor', name: 'Crate' });
    await expect(execute(page, 'history.jump', { step: 9 })).rejects.toThrow('There is no step 9');
  });

  it('repeats the last command, and the last edit', async () => {
    await runFromPalette(page, 'field of view 30');
    await execute(page, 'history.undo');
    await press('Shift+R');
    expect((await settingsOf(page)).fov).toBe(30);
    await press('Shift+V', 'Control+.');
    await eventually(page.getByRole('option', { name: /Variant 2/ }).first()).toBeVisible();
  });

  it('finds variants, materials, annotations and models', async () => {
    await execute(page, 'variants.set', { variantName: 'Walnut', sku: 'CR-77', variant: 1 });
    await runFromPalette(page, 'cr-77');
    expect((await settingsOf(page)).variantName).toBe('Walnut');

    await execute(page, 'annotations.add', { desc: 'Dovetail joints' });
    await ask('dovetail');
    await eventually(page.getByRole('group', { name: 'Annotations' }).getByRole('option')).toHaveText(
      '1. Dovetail joints',
    );
    await press('Escape');

    await execute(page, 'panel.open', { panel: 'lighting' });
    await runFromPalette(page, 'paint');
    await eventually(valueOf('Roughness')).toBeVisible();

    await execute(page, 'model.save');
    await runFromPalette(page, 'calisma');
    await eventually.poll(async () => (await execute(page, 'model.inspect')).name).toBe('Çalışma masası');
  });
});

describe('panels', () => {
  it('are focused, moved, split, resized and closed by keys', async () => {
    await runFromPalette(page, 'go to panel details');
    await eventually.poll(focused).toBe('details');
    await press('Alt+Shift+ArrowRight');
    await eventually(page.locator('canvas')).toBeFocused();
    await press('F6');
    await eventually.poll(focused).toBe('materials');
    await press('Alt+PageDown');
    await eventually.poll(focused).toBe('finishes');

    await press('Control+j');
    await eventually(page.getByRole('status').filter({ hasText: 'Press the next key' })).toContainText(
      'Move panel: Left',
    );
    await press('ArrowLeft');
    await eventually.poll(stacks).toContain('viewport finishes');
    await press('Control+j', 'Shift+ArrowDown');
    await eventually.poll(stacks).toEqual(expect.arrayContaining(['viewport', 'finishes']));
    const before = await boxOf('finishes');
    expect(before.y).toBeGreaterThan((await boxOf('viewport')).y);
    await press('Control+Shift+ArrowDown', 'Control+Shift+ArrowDown');
    await eventually.poll(async () => (await boxOf('finishes')).height - before.height).toBeGreaterThan(45);
    expect(await focused()).toBe('finishes');
    await press('Alt+w');
    await eventually.poll(stacks).not.toContain('finishes');
    await eventually.poll(focused).toBeTruthy();
  });

  it('go the way of the arrow in Arabic, on an Arabic keyboard', async () => {
    await execute(page, 'appearance.language', { language: 'ar' });
    await execute(page, 'panel.focus', { panel: 'viewport' });
    const devtools = await page.context().newCDPSession(page);
    await devtools.send('Input.dispatchKeyEvent', { type: 'rawKeyDown', key: 'ت', code: 'KeyJ', modifiers: 2 });
    await press('ArrowRight');
    await eventually.poll(stacks).toContain('details parts variants viewport');
    await execute(page, 'appearance.language', { language: 'en' });
  });
});

describe('layouts', () => {
  it('that ship open by key, each on its own page', async () => {
    await press('Control+j', '3');
    await eventually.poll(stacks).toEqual(['viewport', 'audit annotations details', 'releases history']);
    await press('Control+j', '4');
    await eventually(page).toHaveURL(/manage$/);
    await eventually.poll(stacks).toEqual(['library analytics', 'upload']);
    await runFromPalette(page, 'layout materials');
    await eventually(page).toHaveURL(/editor/);
    await eventually(page.getByRole('button', { name: 'Layout: Materials' })).toBeVisible();
  });

  it('are saved and shared, and open for a colleague who lacks a plugin', async () => {
    await execute(page, 'panel.open', { panel: 'shadows' });
    await press('Control+j', 'l');
    await page.getByRole('textbox', { name: 'Name of the new layout' }).fill('Finishing <b>');
    await page.getByRole('checkbox', { name: 'Share with the company' }).check();
    await press('Enter');
    await eventually(page.getByRole('listitem', { name: 'Finishing <b>' })).toContainText('Shared');
    await press('Escape');

    const other = await shops.page(await colleague(shops.server, owner, 'MEMBER'), '/manage');
    await expect(execute(other, 'layouts.open', { layout: 'review' })).rejects.toThrow('Open a model first');
    await other.route('**/api/config', async (route) => {
      const config = await (await route.fetch()).json();
      await route.fulfill({ json: { ...config, plugins: config.plugins.filter((id) => id !== 'shadows') } });
    });
    await other.goto(page.url());
    await execute(other, 'layouts.open', { layout: 'finishing <b>' });
    await eventually.poll(() => stacks(other)).toEqual((await stacks()).map((stack) => stack.replace(' shadows', '')));
    await eventually(other.getByText('not available: shadows')).toBeVisible();
    await expect(execute(other, 'layouts.delete', { layout: 'finishing <b>' })).rejects.toThrow(
      'You have saved no layout',
    );
    expect(other.faults).toEqual([]);
  });
});

describe('the keymap', () => {
  const panel = () => page.locator('#panel-keymap');

  it('finds a key, rebinds it to a chord, and shows a conflict before and after', async () => {
    await press('Control+j', '1', 'Control+j', 'k');
    await eventually(panel().getByRole('searchbox')).toBeFocused();
    await page.keyboard.type('ctrl+shift+z');
    await eventually(panel().getByRole('rowheader')).toHaveText([/^Redo/]);
    await panel().getByRole('searchbox').fill('shadows.toggle');
    await panel()
      .getByRole('button', { name: /^Change Shift S/ })
      .click();
    await eventually(page.getByRole('textbox', { name: 'Press the keys' })).toBeFocused();
    await press('Control+k');
    await eventually(page.getByRole('dialog')).toContainText('These keys are in use:Command palette');
    await press('Backspace', 'g', 'x');
    await page.getByRole('button', { name: 'Keep both' }).click();
    await eventually(panel().getByRole('rowheader')).toContainText('In conflict with Grid');
    await eventually.poll(storedKeymap).toEqual({
      format: 1,
      added: [{ key: 'g x', command: 'shadows.toggle' }],
      removed: [{ key: 'shift+s', command: 'shadows.toggle' }],
    });

    await execute(page, 'panel.focus', { panel: 'viewport' });
    const before = await settingsOf(page);
    await press('Shift+S');
    expect(await settingsOf(page)).toEqual(before);
    await press('g', 'x');
    expect(await settingsOf(page)).not.toEqual(before);
  });

  it('never fires while typing, not even the palette on a plain key', async () => {
    await execute(page, 'keymap.bind', { key: 'q', command: 'palette.open' });
    const name = page.locator('#panel-details').getByRole('textbox', { name: 'Name' });
    await name.fill('');
    await page.keyboard.type('gx q? fV[1');
    await eventually(name).toHaveValue('gx q? fV[1');
    await eventually(page.getByRole('dialog')).toHaveCount(0);
    await press('Escape', 'F6');
  });

  it('exports and imports, carries arguments, asks for the rest, and holds after a reload', async () => {
    const [download] = await Promise.all([page.waitForEvent('download'), execute(page, 'keymap.export')]);
    const exported = JSON.parse(readFileSync(await download.path(), 'utf8'));
    await eventually.poll(storedKeymap).toEqual(exported);

    const added = [
      { key: 'Alt+1', command: 'camera.set', args: { fov: 20 } },
      { key: 'alt+2', command: 'shadows.set' },
      { key: 'alt+3', command: 'tape.measure' },
    ];
    const importing = (text) => chooseFiles(page, () => runFromPalette(page, 'import keymap'), { 'keys.json': text });
    await importing(JSON.stringify({ format: 1, added: [{ ...added[0], args: { fov: 'wide' } }] }));
    await eventually(page.getByRole('alert')).toContainText('camera.set: fov:');
    await importing(JSON.stringify({ format: 1, added }));
    await page.getByRole('alertdialog').getByRole('button', { name: 'Import keymap' }).click();
    await eventually(page.getByText('No running plugin has these commands: tape.measure')).toBeVisible();

    await execute(page, 'model.save');
    await page.reload();
    await execute(page, 'model.inspect');
    await press('Alt+1');
    expect((await settingsOf(page)).fov).toBe(20);
    await press('Alt+2');
    await eventually(options().first()).toContainText('Shadow softness');
    await press('Escape');
    await press('?');
    await eventually(page.getByRole('dialog', { name: 'Keyboard shortcuts' })).toContainText(
      'Camera: Field of view 20Alt1',
    );
    await press('Escape');
  });
});
