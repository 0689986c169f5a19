// What a shopper on a phone sees of a product's sizes.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, it, onTestFinished } from 'vitest';
import { writeGlb } from '../../../src/pipeline/io';
import { difference, eventually, pixelsOf } from '../../support/browser';
import { folderWith } from '../../support/files';
import { box, modelOf } from '../../support/models';
import { ROOT } from '../../support/server';
import {
  callMethod,
  editDocument,
  isRed,
  readProperty,
  setUpShoppers,
  shareOf,
  waitForEvents,
} from '../../support/viewer';

const shop = setUpShoppers();
const ROOM = { name: 'See the size in a room' };
let rug;

/** A red rug of 120 × 170 cm with 10 cm of fringe at each end, in these multiples of its size. */
async function publishRug(scales, change = (_scene, _slice) => {}) {
  const { document, material } = modelOf(box([1.2, 0.01, 1.9]));
  material.setBaseColorFactor([0.6, 0.01, 0.01, 1]).setMetallicFactor(0);
  const { id } = await shop.owner.upload({ 'rug.glb': await writeGlb(document) });
  await editDocument(shop.owner, id, (scene, slice) => {
    scene.variants = scales.map((scale, index) => ({
      index,
      slices: {
        variant: slice({ variantName: `${120 * scale} × ${170 * scale} cm`, sku: `${id}-${index}` }),
        stated: slice({ statedWidth: 1.2 * scale, statedDepth: 1.7 * scale }),
        transform: slice({ modelScale: [scale, 1, scale] }, { baked: true }),
      },
    }));
    change(scene, slice);
  });
  await shop.owner.publish(id);
  return id;
}

beforeAll(async () => {
  rug = await publishRug([1, 2]);
});

async function open(attributes = '', { id = rug, prepare = async (_page) => {} } = {}) {
  const page = await shop.shopper({ viewport: { width: 360, height: 400 } });
  await prepare(page);
  await page.goto(shop.embed(`<plinth-viewer model="${id}" ${attributes}></plinth-viewer>`));
  await waitForEvents(page, 'complete');
  return { page, viewer: page.locator('plinth-viewer') };
}

async function posterAndFrame(viewer) {
  const frame = await pixelsOf(viewer);
  const setReady = (ready) =>
    viewer.locator('.frame').evaluate(({ classList }, on) => classList.toggle('ready', on), ready);
  await setReady(false);
  const poster = await pixelsOf(viewer);
  await setReady(true);
  return { poster, frame };
}

async function expectOneScale(id) {
  const { viewer } = await open(`sku="${id}-0" hide="all"`, { id });
  const { poster, frame } = await posterAndFrame(viewer);
  expect(shareOf(poster, isRed) / shareOf(frame, isRed)).toBeCloseTo(1, 1);
  expect(difference(poster, frame)).toBeLessThan(1);

  const camera = await readProperty(viewer, 'camera');
  await viewer.evaluate((element) => element.removeAttribute('sku'));
  await callMethod(viewer, 'selectVariant', 1);
  expect(shareOf(await pixelsOf(viewer), isRed) / shareOf(frame, isRed)).toBeCloseTo(4, 0);
  expect((await readProperty(viewer, 'camera')).distance).toBeCloseTo(camera.distance, 2);
  return camera;
}

it('opens on a small size at the scale of the largest, as its poster does', async () => {
  expect((await expectOneScale(rug)).azimuth).toBeCloseTo(30, 0);
});

it('keeps one scale from a saved start view', { tags: 'long' }, async () => {
  const id = await publishRug([1, 2], (scene, slice) => {
    scene.slices.camera = slice({ cameraPositionX: -1.5, cameraPositionY: 2, cameraPositionZ: 1.5 });
  });
  expect((await expectOneScale(id)).azimuth).toBeLessThan(-20);
});

it('fetches the room when asked, holds it still between sizes, and goes back', async () => {
  const { page, viewer } = await open('dimensions');
  const chunks = () => page.fetched.filter((url) => url.includes('/room-'));
  await eventually(page.getByRole('img', { name: 'Depth 170 cm' })).toBeVisible();
  await eventually(viewer.locator('[part~=chip]')).toHaveText(['120 × 170 cm', '240 × 340 cm']);
  await viewer.evaluate((element) => element.removeAttribute('dimensions'));
  await callMethod(viewer, 'setCamera', { azimuth: -20 }, { animate: false });
  const { distance } = await readProperty(viewer, 'camera');
  expect(chunks()).toEqual([]);

  await page.getByRole('button', ROOM).press('Enter');
  await eventually(viewer.locator('[aria-live]', { hasText: 'Sofa 200 cm wide' })).toBeVisible();
  expect(chunks()).toHaveLength(1);
  expect(readFileSync(join(ROOT, 'dist/chunks/room.js.gz')).length).toBeLessThan(4000);
  await callMethod(viewer, 'setCamera', { azimuth: 100 }, { animate: false });
  const small = await pixelsOf(viewer);
  await page.getByRole('radio', { name: '240 × 340 cm' }).check();
  await waitForEvents(page, 'complete', 2);
  const large = await pixelsOf(viewer);
  expect(shareOf(large, isRed) / shareOf(small, isRed)).toBeGreaterThan(3.5);
  // The sofa's back and the figure are above the rug in the picture.
  const top = (picture) => ({ ...picture, data: picture.data.subarray(0, picture.data.length / 3) });
  expect(shareOf(top(small), (red, _, blue) => blue > red + 8 && blue < 200)).toBeGreaterThan(0.002);
  expect(difference(top(small), top(large))).toBeLessThan(0.1);

  await page.getByRole('button', { ...ROOM, pressed: true }).click();
  expect(await readProperty(viewer, 'camera')).toMatchObject({ azimuth: -20, distance: expect.closeTo(distance, 2) });
  await eventually(page.getByText('Sofa 200 cm wide')).toHaveCount(0);
});

it(
  'says when the room did not load, tries again, and leaves it when its button is hidden',
  { tags: 'long' },
  async () => {
    const { page, viewer } = await open('lang="tr"', {
      prepare: (each) => each.route('**/room-*', (route) => route.abort(), { times: 1 }),
    });
    const button = page.getByRole('button', { name: 'Boyutunu odada görün', pressed: false });
    const camera = await readProperty(viewer, 'camera');
    await button.click();
    await eventually(page.getByText('Oda yüklenemedi.')).toBeVisible();
    await button.click();
    await eventually(page.getByText('Kanepe eni 200 cm')).toBeVisible();
    await viewer.evaluate((element) => element.setAttribute('hide', 'room'));
    await eventually(button).toHaveCount(0);
    expect(await readProperty(viewer, 'camera')).toEqual(camera);
  },
);

it.each(['en', 'ar'])('scrolls to the chosen one of 50 sizes in %s', { tags: 'long' }, async (language) => {
  const release = await shop.release(rug);
  const [first] = release.variants;
  const variants = Array.from({ length: 50 }, (_, index) => ({
    ...first,
    index,
    name: `Size ${index}`,
    size: first.size.map((side) => side * 0.97 ** index),
  }));
  const headers = { 'access-control-allow-origin': '*' };
  const { page } = await open(`lang="${language}" variant="40"`, {
    prepare: (each) =>
      each.route('**/release.json', (route) => route.fulfill({ json: { ...release, variants }, headers })),
  });
  const chosen = page.getByRole('radio', { checked: true });
  await eventually(chosen).toBeInViewport({ ratio: 0.99 });
  await chosen.press('ArrowDown');
  await eventually(chosen).toHaveAccessibleName('Size 41');
  await eventually(chosen).toBeInViewport({ ratio: 0.99 });
});

it('has no room while its plugin is off', { tags: 'long' }, async () => {
  const folder = folderWith({ 'plugins.json': JSON.stringify({ plugins: ['*'], without: ['room'] }) });
  await shop.server.restart({ PLINTH_PLUGINS: join(folder, 'plugins.json') });
  onTestFinished(() => shop.server.restart());
  const { page } = await open();
  await eventually(page.getByRole('button', { name: 'Dimensions' })).toBeVisible();
  await eventually(page.getByRole('button', ROOM)).toHaveCount(0);
});
