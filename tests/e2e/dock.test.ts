import { expect, it } from 'vitest';
import { eventually, execute, pixelsOf, runFromPalette } from '../support/browser';
import { setUpShops } from '../support/shop';

const shops = setUpShops();
const tab = (page, name) => page.getByRole('tab', { name });
const panel = (page, name) => page.getByRole('tabpanel', { name });
const boxOf = (page, name) => panel(page, name).boundingBox();

async function drag(page, from, to) {
  await page.mouse.move(from.x + 20, from.y + from.height / 2);
  await page.mouse.down();
  await page.mouse.move(to.x, to.y, { steps: 8 });
  await page.mouse.move(to.x + 1, to.y);
  await page.mouse.up();
}

it('re-docks the 3D view with its canvas, keeps the layout for the user, and resets it', async () => {
  const { page, owner, path } = await shops.openEditor();
  await page.locator('canvas').evaluate((canvas) => (canvas.dataset.mark = 'same'));
  const details = await boxOf(page, 'Details');
  const viewport = await boxOf(page, '3D view');

  await drag(page, await tab(page, '3D view').boundingBox(), {
    x: details.x + details.width / 2,
    y: details.y + details.height * 0.8,
  });
  await eventually.poll(async () => (await boxOf(page, '3D view')).x).toBe(details.x);
  await eventually(page.locator('canvas')).toHaveAttribute('data-mark', 'same');
  const { width, height, at } = await pixelsOf(page.locator('canvas'));
  expect(at(width >> 1, height >> 1)).not.toEqual([255, 255, 255]);

  const materials = await tab(page, 'Object Properties').boundingBox();
  await drag(page, await tab(page, 'Source').boundingBox(), {
    x: materials.x + 10,
    y: materials.y + 15,
  });
  await eventually.poll(async () => (await tab(page, 'Source').boundingBox()).y).toBe(materials.y);
  const moved = await boxOf(page, '3D view');
  await eventually
    .poll(async () => JSON.stringify((await owner.api('GET', '/preferences')).body))
    .toContain('"conversion","materials"');

  const elsewhere = await shops.page(owner, path);
  await eventually.poll(async () => Math.abs((await boxOf(elsewhere, '3D view')).y - moved.y)).toBeLessThan(3);
  await runFromPalette(elsewhere, 'reset layout');
  await eventually.poll(() => boxOf(elsewhere, '3D view')).toEqual(viewport);
  expect(page.faults).toEqual([]);
});

it('resizes, maximises, closes and reopens panels, by pointer and by keys', async () => {
  const { page } = await shops.openEditor();
  const before = await boxOf(page, 'Details');
  const splitter = await page.locator('.lm_splitter.lm_horizontal').first().boundingBox();
  await drag(page, { ...splitter, x: splitter.x - 17 }, { x: splitter.x + 100, y: 400 });
  await eventually.poll(async () => (await boxOf(page, 'Details')).width - before.width).toBeGreaterThan(80);

  await page.locator('[data-panel=viewport]').getByRole('button', { name: 'Maximise or restore' }).click();
  await eventually.poll(async () => (await boxOf(page, '3D view')).width).toBeGreaterThan(1150);
  await page.keyboard.press('Alt+m');
  await eventually.poll(async () => (await boxOf(page, '3D view')).width).toBeLessThan(800);

  await tab(page, 'Lighting & Environment').click();
  await tab(page, 'Lighting & Environment').focus();
  await page.keyboard.press('ArrowRight');
  await eventually(page.getByRole('slider', { name: 'Shadow softness' })).toBeVisible();
  await page.keyboard.press('Delete');
  await eventually(tab(page, 'Shadows')).toHaveCount(0);

  await tab(page, '3D view').locator('.lm_close_tab').click();
  await eventually(page.locator('canvas')).toHaveCount(0);
  await page.getByRole('button', { name: 'Panels' }).click();
  await page.getByRole('menuitemcheckbox', { name: '3D view' }).click();
  await eventually(page.locator('canvas')).toBeVisible();
  await runFromPalette(page, 'open panel', 'library');
  await eventually(panel(page, 'Library').getByRole('listitem', { name: 'Crate' })).toBeVisible();
  await eventually(tab(page, 'Details')).toBeVisible();
  expect(page.faults).toEqual([]);
});

it('mirrors for Arabic, follows the theme, and keeps both over a reload', async () => {
  const { page } = await shops.openEditor();
  const side = async () => (await page.locator('#panel-details').boundingBox()).x > 640;
  await execute(page, 'appearance.language', { language: 'ar' });
  await execute(page, 'appearance.theme', { theme: 'dark' });
  await eventually.poll(side).toBe(true);
  await page.reload();
  await eventually(tab(page, 'التفاصيل')).toBeVisible();
  await eventually(page.locator('html')).toHaveAttribute('dir', 'rtl');
  expect(Math.max(...(await pixelsOf(page.locator('#panel-details'))).at(4, 4))).toBeLessThan(60);
  await execute(page, 'appearance.language', { language: 'en' });
  await eventually.poll(side).toBe(false);
});

it('has a drawer on a phone', async () => {
  const { page } = await shops.openEditor({ viewport: { width: 390, height: 800 } });
  await page.getByRole('button', { name: 'Show or hide the side menu' }).click();
  await page.getByRole('link', { name: 'Manage' }).click();
  await eventually(page.getByRole('listitem', { name: 'Crate' })).toBeVisible();
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
});
