import { describe, expect, it } from 'vitest';
import { eventually, execute, settingsOf } from '../../support/browser';
import { publishFromEditor } from '../../support/editing';
import { press } from '../../support/page';
import { publishedVariant, visit } from '../../support/published';
import { setUpSharedEditor } from '../../support/shared-editor';
import { setUpShops } from '../../support/shop';

const shops = setUpShops();
const openEditor = setUpSharedEditor(shops, { viewport: { width: 1100, height: 640 }, reducedMotion: 'reduce' });

const OAK = { x: -0.2, y: 0.25, z: 0.125, facing: [0, 0, 1], desc: '<b>Oak</b>' };
const LID = { x: 0.1, y: 0.4, z: 0.125, facing: [0, 0, 1], desc: 'Lid' };
const BACK = { x: 0.3, y: 0.4, z: -0.125, facing: [0, 0, -1], desc: 'Back' };

async function centreOf(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return [x + width / 2, y + height / 2];
}
const distance = ([x, y], [otherX, otherY]) => Math.hypot(x - otherX, y - otherY);

const annotationsOf = async (page) => (await settingsOf(page)).annotations;
const textsOf = async (page) => (await annotationsOf(page)).map(({ title, desc }) => `${title} ${desc}`);
const description = (page) => page.getByRole('textbox', { name: 'Description' });

/** The crate from the front. */
async function openWith(...annotations) {
  const { page, id } = await openEditor({ panel: 'annotations' });
  await execute(page, 'camera.lookFrom', { side: 'front' });
  for (const annotation of annotations) await execute(page, 'annotations.add', annotation);
  return { page, id, pins: page.locator('[part=annotation]') };
}

/** Adds an annotation by a double click left of the centre, and returns that point once its pin is there. */
async function addByDoubleClick(page) {
  const [centre, y] = await centreOf(page.locator('canvas'));
  const point = [centre - 60, y];
  await page.mouse.dblclick(...point);
  await description(page).fill('<b>Oak</b>');
  await press(page, 'OK');
  await eventually.poll(async () => distance(await centreOf(page.locator('[part=annotation]')), point)).toBeLessThan(2);
  return point;
}

describe('in the editor', () => {
  it('adds one where the user double-clicks', async () => {
    const { page } = await openWith();
    await addByDoubleClick(page);
    expect(await textsOf(page)).toEqual(['1 <b>Oak</b>']);
  });

  it('adds one on the surface by keyboard', async () => {
    const { page } = await openWith(OAK);
    await page.locator('canvas').press('a');
    await eventually(description(page)).toBeFocused();
    await page.keyboard.type('Lid');
    await page.keyboard.press('Enter');
    expect(await textsOf(page)).toEqual(['1 <b>Oak</b>', '2 Lid']);
    expect((await annotationsOf(page))[1].z.toFixed(3)).toBe('0.125');
  });

  it('dims a pin that faces away', async () => {
    const { page, pins } = await openWith();
    await addByDoubleClick(page);
    await execute(page, 'annotations.add', BACK);
    await eventually(pins.nth(1)).toHaveCSS('opacity', '0.2');
    await eventually(pins.nth(0)).toHaveCSS('opacity', '0.8');
  });

  it('drags a pin along the surface, as one undo step', async () => {
    const { page, pins } = await openWith();
    const [x, y] = await addByDoubleClick(page);
    await execute(page, 'annotations.add', BACK);
    const before = await annotationsOf(page);
    await page.mouse.move(x, y);
    await page.mouse.down();
    await page.mouse.move(x + 20, y + 30, { steps: 3 });
    await page.mouse.up();
    await eventually.poll(async () => distance(await centreOf(pins.first()), [x + 20, y + 30])).toBeLessThan(2);
    expect((await annotationsOf(page)).map(({ z }) => z.toFixed(3))).toEqual(['0.125', '-0.125']);
    await execute(page, 'history.undo');
    expect(await annotationsOf(page)).toEqual(before);
  });

  it('moves a pin by arrow key', async () => {
    const { page, pins } = await openWith(OAK);
    await pins.press('ArrowUp');
    expect((await annotationsOf(page))[0].y).toBeGreaterThan(OAK.y);
  });

  it('opens a text on a double click, and drops a change on Escape', async () => {
    const { page, pins } = await openWith(OAK, LID);
    await pins.nth(1).dblclick();
    await eventually(description(page)).toHaveValue('Lid');
    await description(page).fill('Dropped');
    await page.keyboard.press('Escape');
    await eventually(page.getByRole('dialog')).toBeHidden();
    expect(await textsOf(page)).toEqual(['1 <b>Oak</b>', '2 Lid']);
  });

  it('reorders them by drag, by key and by command', async () => {
    const { page } = await openWith(OAK, LID, BACK);
    const grip = (number) => page.getByRole('button', { name: `Reorder annotation ${number}` });
    await grip(3).dragTo(grip(1), { targetPosition: { x: 4, y: 1 } });
    expect(await textsOf(page)).toEqual(['1 Back', '2 <b>Oak</b>', '3 Lid']);
    await grip(1).press('ArrowDown');
    await eventually(grip(2)).toBeFocused();
    await execute(page, 'annotations.reorder', { annotation: 3, position: 1 });
    expect(await textsOf(page)).toEqual(['1 Lid', '2 <b>Oak</b>', '3 Back']);
  });

  it('deletes one from its dialog, and renumbers the rest', async () => {
    const { page } = await openWith(LID, OAK, BACK);
    await execute(page, 'annotations.edit', { annotation: 1 });
    await page.getByRole('dialog').getByRole('button', { name: 'Delete annotation 1' }).click();
    expect(await textsOf(page)).toEqual(['1 <b>Oak</b>', '2 Back']);
  });
});

describe('for a visitor', () => {
  async function publishResized() {
    const { page, id } = await openWith(OAK, BACK);
    await execute(page, 'transform.resize', { width: 3 });
    const { viewerUrl } = await publishFromEditor(page);
    const visitor = await visit(shops.browser, viewerUrl, { hide: '' });
    const [oak, back] = ['1: <b>Oak</b>', '2: Back'].map((name) => visitor.getByRole('button', { name }));
    return { page, id, visitor, oak, back };
  }

  it('stay on the surface of a resized model', async () => {
    const { page, id, oak, back } = await publishResized();
    const { variant } = await publishedVariant(shops.server, id);
    expect(variant.slices.annotations.value.annotations).toEqual(await annotationsOf(page));
    await eventually(back).toHaveCSS('opacity', '0.2');
    // Had it not moved with the resize, it would be inside the crate, and dimmed.
    await eventually(oak).toHaveCSS('opacity', '0.8');
  });

  it('turn the camera to the chosen one, and show its text', async () => {
    const { visitor, oak, back } = await publishResized();
    await back.press('Enter');
    await eventually(back).toHaveCSS('opacity', '0.8');
    await eventually(oak).toHaveCSS('opacity', '0.2');
    await eventually
      .poll(async () => distance(await centreOf(back), await centreOf(visitor.locator('plinth-viewer'))))
      .toBeLessThan(2);
    await eventually(visitor.locator('[part=annotation-text]')).toHaveText('Back');
  });
});
