import { describe, expect, it } from 'vitest';
import { eventually, execute, runFromPalette, settingsOf } from '../support/browser';
import { boxGlb } from '../support/models';
import { expectText, pressKeys } from '../support/page';
import { setUpSharedEditor } from '../support/shared-editor';
import { setUpShops } from '../support/shop';

const shops = setUpShops();
const openEditor = setUpSharedEditor(shops, { reducedMotion: 'reduce' });

async function search(page, query) {
  await page.keyboard.press('Control+k');
  await page.getByRole('dialog').getByRole('combobox').fill(query);
}
const optionsOf = (page) => page.getByRole('dialog').getByRole('option');
const slider = (page, name) => page.getByRole('slider', { name, exact: true });
/** The open palette hides the page from screen readers, so its sliders cannot be found by role. */
const sliderBehindPalette = (page, name) => page.getByLabel(name, { exact: true }).and(page.locator('[type=range]'));

describe('the list', () => {
  it('puts the most recent command first', async () => {
    const { page } = await openEditor();
    await runFromPalette(page, 'lock vert', 'on');
    await runFromPalette(page, 'lighting', 'environment', 'indoor');
    await page.keyboard.press('Control+k');
    await eventually(optionsOf(page).first()).toContainText('Lighting: Environment');
    await page.keyboard.press('Escape');
  });

  it("shows a command's keys", async () => {
    const { page } = await openEditor();
    await search(page, 'save');
    await eventually(optionsOf(page).first()).toHaveText('SaveCtrl S');
    await page.keyboard.press('Escape');
  });

  it('says why a command is unavailable', async () => {
    const { page } = await openEditor();
    await search(page, 'redo');
    await eventually(optionsOf(page).filter({ hasText: /^Redo/ })).toContainText('Nothing to redo');
    await page.keyboard.press('Escape');
  });

  it('says when nothing matches', async () => {
    const { page } = await openEditor();
    await search(page, 'redozzz');
    await expectText(page, 'No results..');
    await page.keyboard.press('Escape');
  });

  it('shows more as it is scrolled', async () => {
    const { page } = await openEditor();
    await search(page, '');
    const first = await optionsOf(page).count();
    await optionsOf(page).last().scrollIntoViewIfNeeded();
    await eventually.poll(() => optionsOf(page).count()).toBeGreaterThan(first);
    await page.keyboard.press('Escape');
  });

  it('gives the focus back when it closes', async () => {
    const { page } = await openEditor();
    const name = page.getByRole('textbox', { name: 'Name' });
    await name.focus();
    await search(page, 'save');
    await page.keyboard.press('Escape');
    await eventually(name).toBeFocused();
  });
});

describe('a prompt', () => {
  it("asks for a command's arguments by its schema", async () => {
    const { page } = await openEditor();
    await runFromPalette(page, 'lock vert', 'on');
    await runFromPalette(page, 'categories', 'bedroom');
    await runFromPalette(page, 'lighting', 'environment', 'indoor');
    expect(await settingsOf(page)).toMatchObject({
      disableVerticalRotation: true,
      categories: ['Bedroom'],
      hdrEnv: 'indoor',
    });
  });

  async function typeFieldOfView(value) {
    const { page } = await openEditor({ panel: 'camera' });
    await page.keyboard.press('Control+k');
    await page.keyboard.type('field of view');
    await page.keyboard.press('Enter');
    await page.keyboard.type(value);
    return page;
  }

  it('previews a typed value, and takes it back on Escape', async () => {
    const page = await typeFieldOfView('25');
    await eventually(sliderBehindPalette(page, 'Field of view')).toHaveValue('25');
    await page.keyboard.press('Escape');
    await eventually(sliderBehindPalette(page, 'Field of view')).toHaveValue('60');
    await expect(execute(page, 'history.undo')).rejects.toThrow('Nothing to undo');
  });

  it('refuses a value out of range', async () => {
    const page = await typeFieldOfView('250');
    await page.keyboard.press('Enter');
    await eventually(page.getByRole('option', { name: /A number from 1 to 90/ })).toBeDisabled();
    await pressKeys(page, 'Backspace', 'Escape');
    await eventually(sliderBehindPalette(page, 'Field of view')).toHaveValue('60');
    await expect(execute(page, 'history.undo')).rejects.toThrow('Nothing to undo');
  });
});

describe('a value typed after a name', () => {
  it('is previewed, and taken back on Escape', async () => {
    const { page } = await openEditor();
    const before = await slider(page, 'Roughness').inputValue();
    await search(page, 'roughness 0.4');
    await eventually(optionsOf(page).first()).toContainText('Material: Roughness0.4');
    await eventually(sliderBehindPalette(page, 'Roughness')).toHaveValue('0.4');
    await eventually(optionsOf(page).first()).toContainText(`Now ${before}`);
    await page.keyboard.press('Escape');
    await eventually(slider(page, 'Roughness')).toHaveValue(before);
    await expect(execute(page, 'history.undo')).rejects.toThrow('Nothing to undo');
  });

  it('is refused when it is out of range', async () => {
    const { page } = await openEditor();
    await search(page, 'roughness 4');
    await eventually(optionsOf(page).first()).toContainText('A number from 0 to 1');
    await eventually(optionsOf(page).first()).toBeDisabled();
    await page.keyboard.press('Escape');
  });

  it('may be a percentage, a length, a choice or a text', async () => {
    const { page } = await openEditor();
    await runFromPalette(page, 'roughness 40%');
    await runFromPalette(page, 'width 180cm');
    await runFromPalette(page, 'environment indoor');
    await runFromPalette(page, 'details name Oak crate, large');
    await runFromPalette(page, 'categories bedroom');
    await eventually(slider(page, 'Roughness')).toHaveValue('0.4');
    await eventually(page.locator('#panel-transform').getByRole('textbox', { name: 'Width' })).toHaveValue('180');
    expect(await settingsOf(page)).toMatchObject({
      hdrEnv: 'indoor',
      name: 'Oak crate, large',
      categories: ['Bedroom'],
    });
  });
});

describe('searching', () => {
  it('finds a variant by its SKU', async () => {
    const { page } = await openEditor();
    await execute(page, 'variants.copy');
    await execute(page, 'variants.set', { variantName: 'Walnut', sku: 'CR-77', variant: 1 });
    await execute(page, 'variants.show', { index: 0 });
    await runFromPalette(page, 'cr-77');
    expect((await settingsOf(page)).variantName).toBe('Walnut');
  });

  it('finds an annotation', async () => {
    const { page } = await openEditor();
    await execute(page, 'annotations.add', { desc: 'Dovetail joints' });
    await search(page, 'dovetail');
    await eventually(page.getByRole('group', { name: 'Annotations' }).getByRole('option')).toHaveText(
      '1. Dovetail joints',
    );
    await page.keyboard.press('Escape');
  });

  it('finds a material, and shows its panel', async () => {
    const { page } = await openEditor({ panel: 'lighting' });
    await runFromPalette(page, 'paint');
    await eventually(slider(page, 'Roughness')).toBeVisible();
  });

  it('finds another model, ignoring accents', async () => {
    const { page, owner } = await openEditor();
    await owner.upload({ 'Çalışma masası.glb': await boxGlb() });
    await runFromPalette(page, 'calisma');
    await eventually.poll(async () => (await execute(page, 'model.inspect')).name).toBe('Çalışma masası');
  });

  it.each([
    ['no command', 'Zigzag 7'],
    ['a command by scattered letters', 'Sofa'],
  ])('keeps an Enter until the models are found, for a name that matches %s', async (_, name) => {
    const { page, owner } = await shops.open('/welcomePage');
    const uploaded = [];
    for (const each of [name, `${name}1`])
      uploaded.push(await owner.upload({ 'box.glb': await boxGlb() }, { name: each }));
    let resolve;
    const entered = new Promise((done) => (resolve = done));
    await page.route('**/search-models/**', (route) => entered.then(() => route.continue()));
    await search(page, name);
    await page.keyboard.press('Enter');
    resolve();
    await eventually(page).toHaveURL(new RegExp(uploaded[0].id));
  });

  it('leaves the editor for a page, ignoring case and accents', async () => {
    const { page } = await shops.openEditor();
    await runFromPalette(page, ' MÁNAGE');
    await eventually(page).toHaveURL(/\/manage$/);
  });

  it('lists account pages under "Go to"', async () => {
    const { page } = await shops.open('/billing');
    await page.keyboard.press('Control+k');
    await page.keyboard.type(' CRÉDIT BAL');
    await eventually(page.getByRole('group', { name: 'Go to' }).getByRole('option')).toHaveText(['Credit Balance']);
    await page.keyboard.type('zzz');
    await eventually(page.getByText('No results..')).toBeVisible();
  });
});
