import { expect, it } from 'vitest';
import { eventually, execute, settingsOf } from '../support/browser';
import { editorOf } from '../support/editor-of';
import { boxGlb } from '../support/models';
import { publishedVariant, visit } from '../support/published';
import { setUpShops } from '../support/shop';

const shops = setUpShops();

const centreOf = async (locator) => {
  const { x, y, width, height } = await locator.boundingBox();
  return [x + width / 2, y + height / 2];
};
const apart = ([x, y], [otherX, otherY]) => Math.hypot(x - otherX, y - otherY);

it('adds, moves, reorders and deletes annotations, and shows them to a visitor', async () => {
  const { page, id } = await editorOf(shops, { 'Crate.glb': await boxGlb() }, 'annotations', {
    reducedMotion: 'reduce',
  });
  const list = async () => (await settingsOf(page)).annotations;
  const texts = async () => (await list()).map(({ title, desc }) => `${title} ${desc}`);
  const canvas = page.locator('canvas');
  const pins = page.locator('[part=annotation]');
  await execute(page, 'camera.lookFrom', { side: 'front' });
  const [x, y] = await centreOf(canvas);

  await page.mouse.dblclick(x - 60, y);
  await page.getByRole('textbox', { name: 'Description' }).fill('<b>Oak</b>');
  await page.getByRole('button', { name: 'OK', exact: true }).click();
  await eventually.poll(async () => apart(await centreOf(pins), [x - 60, y])).toBeLessThan(2);
  await canvas.press('a');
  await eventually(page.getByRole('textbox', { name: 'Description' })).toBeFocused();
  await page.keyboard.type('Lid');
  await page.keyboard.press('Enter');
  await execute(page, 'annotations.add', { x: 0.3, y: 0.4, z: -0.125, facing: [0, 0, -1], desc: 'Back' });
  expect(await texts()).toEqual(['1 <b>Oak</b>', '2 Lid', '3 Back']);
  await eventually(pins.nth(2)).toHaveCSS('opacity', '0.2');
  await eventually(pins.nth(0)).toHaveCSS('opacity', '0.8');

  const before = await list();
  await page.mouse.move(x - 60, y);
  await page.mouse.down();
  await page.mouse.move(x - 40, y + 30, { steps: 3 });
  await page.mouse.up();
  await eventually.poll(async () => apart(await centreOf(pins.first()), [x - 40, y + 30])).toBeLessThan(2);
  expect((await list()).map(({ z }) => z.toFixed(3))).toEqual(['0.125', '0.125', '-0.125']);
  await execute(page, 'history.undo');
  expect(await list()).toEqual(before);
  await pins.first().press('ArrowUp');
  expect((await list())[0].y).toBeGreaterThan(before[0].y);

  await pins.nth(1).dblclick();
  await eventually(page.getByRole('textbox', { name: 'Description' })).toHaveValue('Lid');
  await page.getByRole('textbox', { name: 'Description' }).fill('Dropped');
  await page.keyboard.press('Escape');
  await eventually(page.getByRole('dialog')).toBeHidden();

  const grip = (number) => page.getByRole('button', { name: `Reorder annotation ${number}` });
  await grip(3).dragTo(grip(1), { targetPosition: { x: 4, y: 1 } });
  expect(await texts()).toEqual(['1 Back', '2 <b>Oak</b>', '3 Lid']);
  await grip(1).press('ArrowDown');
  await eventually(grip(2)).toBeFocused();
  await execute(page, 'annotations.reorder', { annotation: 3, position: 1 });
  await execute(page, 'annotations.edit', { annotation: 1 });
  await page.getByRole('dialog').getByRole('button', { name: 'Delete annotation 1' }).click();
  expect(await texts()).toEqual(['1 <b>Oak</b>', '2 Back']);

  await execute(page, 'transform.resize', { width: 3 });
  const { viewerUrl } = await execute(page, 'publishing.publish');
  expect((await publishedVariant(shops.server, id)).variant.slices.annotations.value.annotations).toEqual(await list());
  const visitor = await visit(shops.browser, viewerUrl, { hide: '' });
  const [oak, back] = ['1: <b>Oak</b>', '2: Back'].map((name) => visitor.getByRole('button', { name }));
  await eventually(back).toHaveCSS('opacity', '0.2');
  // Left where it was on the smaller crate, it would now be inside it.
  await eventually(oak).toHaveCSS('opacity', '0.8');
  await back.press('Enter');
  await eventually(back).toHaveCSS('opacity', '0.8');
  await eventually(oak).toHaveCSS('opacity', '0.2');
  await eventually
    .poll(async () => apart(await centreOf(back), await centreOf(visitor.locator('plinth-viewer'))))
    .toBeLessThan(2);
  await eventually(visitor.locator('[part=annotation-text]')).toHaveText('Back');

  await page.getByRole('dialog').getByRole('button', { name: 'Close' }).first().click();
  await execute(page, 'panel.open', { panel: 'animations' });
  await eventually(page.getByRole('heading', { name: 'No animations found' })).toBeVisible();
  expect([...page.faults, ...visitor.faults]).toEqual([]);
});
