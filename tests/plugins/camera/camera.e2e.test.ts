import sharp from 'sharp';
import { describe, expect, it } from 'vitest';
import { difference, eventually, execute, openViewer, settingsOf } from '../../support/browser';
import { shopOwner } from '../../support/client';
import { publishFromEditor, STILL } from '../../support/editing';
import { boxGlb } from '../../support/models';
import { download } from '../../support/page';
import { canvasOf, middleOf, publishedVariant, visit } from '../../support/published';
import { setUpSharedEditor } from '../../support/shared-editor';
import { setUpShops } from '../../support/shop';

const shops = setUpShops();
const openEditor = setUpSharedEditor(shops, { viewport: { width: 1100, height: 640 } });

/** The product's width over its height in a picture with a white background. */
function shapeIn({ data, width }) {
  const covered = Array.from({ length: width * width }, (_, at) => at).filter(
    (at) => Math.min(...data.subarray(at * 3, at * 3 + 3)) < 150,
  );
  const extent = (places) => Math.max(...places) - Math.min(...places) + 1;
  return extent(covered.map((at) => at % width)) / extent(covered.map((at) => Math.floor(at / width)));
}

/** The crate is 1 by 0.5 by 0.25. A narrow field of view keeps those proportions in the picture. */
async function openCrate() {
  const editor = await openEditor({ panel: 'camera' });
  await execute(editor.page, 'camera.set', { fov: 10 });
  return editor;
}

async function lookFromFront(page) {
  await page.getByRole('button', { name: 'Front' }).click();
  await eventually.poll(async () => shapeIn(await canvasOf(page))).toBeGreaterThan(1.9);
}

it("shows a new model's thumbnail for a moment", { tags: 'long' }, async () => {
  const owner = await shopOwner(shops.server);
  const { id } = await owner.upload({ 'Crate.glb': await boxGlb() });
  const page = await shops.page(owner, `/editor/glb/${id}/0/true`);
  await page.waitForFunction(() => document.querySelector('figure img')?.naturalWidth === 300);
  await eventually(page.getByRole('img', { name: 'Library thumbnail' })).toBeHidden();
});

it('looks from each side, by key and by button', { tags: 'long' }, async () => {
  const { page } = await openCrate();
  for (const [key, shape] of [
    ['1', 2],
    ['7', 4],
    ['Shift+3', 0.5],
  ]) {
    await page.locator('canvas').press(key);
    await eventually.poll(async () => Math.abs(shapeIn(await canvasOf(page)) / shape - 1), key).toBeLessThan(0.1);
  }
  await lookFromFront(page);
});

it('downloads a transparent picture of up to 4096 pixels', { tags: 'long' }, async () => {
  const { page } = await openCrate();
  const { name, bytes } = await download(page, () => execute(page, 'poster.download', { size: 4096 }));
  const picture = sharp(bytes);
  const alphaAt = async (left, top) =>
    (await picture.clone().extract({ left, top, width: 1, height: 1 }).raw().toBuffer())[3];
  expect([name, await alphaAt(0, 0), await alphaAt(2048, 2048)]).toEqual(['Crate.png', 0, 255]);
  expect(await picture.metadata()).toMatchObject({ width: 4096, height: 4096 });
  await expect(execute(page, 'poster.download', { size: 4097 })).rejects.toThrow('Must be at most 4,096');
});

it('publishes the pinned poster and the starting view, from which the model rotates', { tags: 'long' }, async () => {
  const { page, id } = await shops.openEditor({ viewport: { width: 1100, height: 640 } });
  await execute(page, 'panel.open', { panel: 'camera' });
  await execute(page, 'camera.set', { fov: 10 });
  await lookFromFront(page);
  await page.locator('canvas').press('c');
  await page.locator('canvas').press('p');
  await eventually.poll(async () => (await settingsOf(page)).posterFile).toBeTruthy();

  const front = await canvasOf(page);
  await page.getByRole('switch', { name: 'Auto-rotate' }).click();
  await eventually.poll(async () => difference(await canvasOf(page), front)).toBeGreaterThan(3);
  const { viewerUrl } = await execute(page, 'publishing.publish');
  await page.close();
  const { variant, read } = await publishedVariant(shops.server, id);
  expect(difference(await middleOf(await read(variant.parts.poster)), front)).toBeLessThan(2);

  const visitor = await visit(shops.browser, viewerUrl, { reducedMotion: 'reduce' });
  await eventually.poll(async () => difference(await canvasOf(visitor), front)).toBeLessThan(2);
  await visitor.emulateMedia({ reducedMotion: 'no-preference' });
  await openViewer(visitor, visitor.url());
  await eventually.poll(async () => difference(await canvasOf(visitor), front)).toBeGreaterThan(5);
});

it('keeps the pan of the start view in the editor, the poster and the viewer', async () => {
  const { page, id } = await shops.openEditor(STILL);
  await execute(page, 'camera.lookFrom', { side: 'front' });
  const centred = await canvasOf(page);
  const { x, y, width, height } = await page.locator('canvas').boundingBox();
  await page.mouse.move(x + width / 2, y + height / 2);
  await page.mouse.down({ button: 'right' });
  await page.mouse.move(x + width / 2 + 30, y + height / 2 + 60);
  await page.mouse.up({ button: 'right' });
  await execute(page, 'camera.useAsStart');
  await execute(page, 'camera.lookFrom', { side: 'top' });
  await execute(page, 'viewport.frame');
  const panned = await canvasOf(page);
  expect(difference(panned, centred)).toBeGreaterThan(8);

  const { viewerUrl } = await publishFromEditor(page);
  const { variant, read } = await publishedVariant(shops.server, id);
  expect(difference(await middleOf(await read(variant.parts.poster)), panned)).toBeLessThan(3);
  expect(difference(await canvasOf(await visit(shops.browser, viewerUrl)), panned)).toBeLessThan(3);
});

it('starts a product on a wall straight on in the editor, the poster and the viewer', { tags: 'long' }, async () => {
  const { page, id } = await shops.openEditor(STILL);
  await execute(page, 'ar.set', { verticalPlacement: true });
  await execute(page, 'model.save');
  await page.reload();
  await execute(page, 'model.inspect');
  const start = await canvasOf(page);
  await execute(page, 'camera.lookFrom', { side: 'front' });
  const front = await canvasOf(page);
  expect(difference(start, front)).toBeLessThan(1);
  const { viewerUrl } = await publishFromEditor(page);
  const { variant, read } = await publishedVariant(shops.server, id);
  expect(difference(await middleOf(await read(variant.parts.poster)), front)).toBeLessThan(3);
  expect(difference(await canvasOf(await visit(shops.browser, viewerUrl)), front)).toBeLessThan(3);
});

describe('a command’s promise', () => {
  /** Runs a command, and reads the page in the very task in which it resolves. */
  const stateAfter = (page, id, args?) =>
    page.evaluate(
      async (call) => {
        await window.plinth.execute(...call);
        const { view } = window.service('viewport').stage;
        const { theta, phi } = view.orbit;
        return { angles: [theta, phi], text: document.body.innerText };
      },
      [id, args],
    );
  const RIGHT = [expect.closeTo(Math.PI / 2), expect.closeTo(Math.PI / 2)];

  it('waits for the camera to arrive', async () => {
    const { page } = await openEditor();
    expect((await stateAfter(page, 'camera.lookFrom', { side: 'right' })).angles).toEqual(RIGHT);
  });

  it('has the camera there, even when the viewport is out of sight', async () => {
    const { page } = await openEditor();
    await execute(page, 'panel.maximise', { panel: 'details' });
    expect((await stateAfter(page, 'camera.lookFrom', { side: 'right' })).angles).toEqual(RIGHT);
  });

  it('waits for the light that an edit has to load', async () => {
    const { page } = await openEditor();
    const held = [];
    await page.route('**/sdk/environments/outdoor*', (route) => held.push(route));
    let ended = false;
    const command = execute(page, 'lighting.set', { hdrEnv: 'outdoor' }).then(() => (ended = true));
    await eventually.poll(() => held.length).toBe(1);
    await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
    expect(ended).toBe(false);
    await held[0].continue();
    await command;
  });

  it('waits for the code of a panel that it opens', async () => {
    const { page } = await openEditor();
    expect((await stateAfter(page, 'panel.open', { panel: 'shadows' })).text).toMatch(/softness/i);
  });
});
