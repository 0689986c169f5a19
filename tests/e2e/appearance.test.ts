// The workbench in Arabic, in the dark theme and at each width.
import { describe, expect, it } from 'vitest';
import { eventually, execute, pixelsOf } from '../support/browser';
import { boxOfPanel, tabStacks } from '../support/dock';
import { setUpShops } from '../support/shop';

const shops = setUpShops();

const tab = (page, id) => page.locator(`[role=tab][data-panel=${id}]`);
const outOfView = (tabs) =>
  tabs.evaluateAll((all) =>
    all.flatMap((each) => {
      const { x, y, width, height } = each.getBoundingClientRect();
      return width >= 24 && each.contains(document.elementFromPoint(x + width / 2, y + height / 2))
        ? []
        : [each.ariaLabel];
    }),
  );

async function openEditor(language = 'en', options = {}) {
  const { page } = await shops.openEditor({ reducedMotion: 'reduce', ...options });
  await execute(page, 'appearance.language', { language });
  return page;
}

it('keeps the language and the theme over a reload', async () => {
  const page = await openEditor('ar');
  await execute(page, 'appearance.theme', { theme: 'dark' });
  await eventually(page.locator('html')).toHaveAttribute('dir', 'rtl');
  await page.reload();
  await eventually(page.getByRole('tab', { name: 'التفاصيل' })).toBeVisible();
  await eventually(page.locator('html')).toHaveAttribute('dir', 'rtl');
  expect(Math.max(...(await pixelsOf(page.locator('#panel-details'))).at(4, 4))).toBeLessThan(60);
});

it("shows all of the editor's tabs at 1280 px", async () => {
  const page = await openEditor();
  const tabs = page.locator('.lm_tab');
  await eventually.poll(() => tabs.count()).toBeGreaterThan(14);
  await tab(page, 'lighting').click();
  await eventually.poll(() => outOfView(tabs)).toEqual([]);
});

describe('in Arabic', () => {
  it('mirrors the dock, and mirrors it back for English', async () => {
    const page = await openEditor('ar');
    const detailsOnRight = async () => (await boxOfPanel(page, 'details')).x > 640;
    await eventually.poll(detailsOnRight).toBe(true);
    await execute(page, 'appearance.language', { language: 'en' });
    await eventually.poll(detailsOnRight).toBe(false);
  });

  it('orders tabs from the right, all in view, and arrow keys follow them', async () => {
    const page = await openEditor('ar');
    await tab(page, 'lighting').click();
    await eventually
      .poll(async () => (await tab(page, 'shadows').boundingBox()).x < (await tab(page, 'lighting').boundingBox()).x)
      .toBe(true);
    await tab(page, 'lighting').press('ArrowLeft');
    await eventually(tab(page, 'shadows')).toBeFocused();
    await eventually.poll(() => outOfView(page.locator('.lm_tab'))).toEqual([]);
  });

  it('moves a panel in the direction of the arrow, on an Arabic keyboard', async () => {
    const page = await openEditor('ar');
    await execute(page, 'panel.focus', { panel: 'viewport' });
    const devtools = await page.context().newCDPSession(page);
    await devtools.send('Input.dispatchKeyEvent', { type: 'rawKeyDown', key: 'ت', code: 'KeyJ', modifiers: 2 });
    await page.keyboard.press('ArrowRight');
    await eventually.poll(() => tabStacks(page)).toContain('details parts variants viewport');
  });
});

describe('on a phone', () => {
  const PHONE = { width: 390, height: 800 };

  it('shows one panel at a time, with its tab in view', async () => {
    const page = await openEditor('ar');
    await tab(page, 'shadows').click();
    await page.setViewportSize(PHONE);
    const shown = page.locator('.dock-panel:visible');
    await eventually(shown).toHaveCount(1);
    await eventually(shown).toHaveId('panel-shadows');
    await execute(page, 'panel.open', { panel: 'details' });
    await eventually.poll(() => outOfView(tab(page, 'details').or(tab(page, 'viewport')))).toEqual([]);
    await tab(page, 'viewport').click();
    await eventually(shown).toHaveId('panel-viewport');
  });

  it("has the editor's toolbar controls side by side", async () => {
    const { page } = await shops.openEditor({ viewport: PHONE });
    const controls = page.getByRole('banner').locator('a:visible, button:visible');
    const boxes = await Promise.all((await controls.all()).map((control) => control.boundingBox()));
    const edges = [0, ...boxes.flatMap(({ x, width }) => [x, x + width]), PHONE.width];
    expect(boxes.length).toBeGreaterThan(5);
    expect(edges).toEqual(edges.toSorted((a, b) => a - b));
  });

  it('has the side menu in a drawer', async () => {
    const { page } = await shops.openEditor({ viewport: PHONE });
    await page.getByRole('button', { name: 'Show or hide the side menu' }).click();
    await page.getByRole('link', { name: 'Manage' }).click();
    await eventually(page.getByRole('listitem', { name: 'Crate' })).toBeVisible();
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  });
});
