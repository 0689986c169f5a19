import { expect, it } from 'vitest';
import { writeGlb } from '../../../src/pipeline/io';
import { renderPoster } from '../../../src/pipeline/poster/poster';
import { animatedBox } from '../../support/animated';
import { difference, eventually, execute, settingsOf } from '../../support/browser';
import { chooseFiles, publishFromEditor } from '../../support/editing';
import { posterOptionsFor } from '../../support/outputs';
import { press } from '../../support/page';
import { MAGENTA, paletteProduct, wrongColours } from '../../support/palette';
import { hdrFile, redFront } from '../../support/panoramas';
import { readUsdz } from '../../support/pipeline';
import { canvasOf, middleOf, publishedVariant, visit } from '../../support/published';
import { setUpSharedEditor } from '../../support/shared-editor';
import { setUpShops } from '../../support/shop';

const shops = setUpShops();
const openEditor = setUpSharedEditor(shops, { viewport: { width: 1100, height: 640 } });

const openBox = async (document = animatedBox()) =>
  openEditor({ files: { 'Box.glb': await writeGlb(document) }, panel: 'lighting' });
const choose = (page, name, bytes) => chooseFiles(page, () => press(page, 'Upload .hdr or .exr'), { [name]: bytes });

async function uploadEnvironment(page) {
  await choose(page, 'Gün batımı.HDR', hdrFile(redFront));
  await eventually(page.getByRole('radio', { name: 'Gün batımı.HDR' })).toBeChecked();
}

it('refuses an environment that is not a picture, and changes nothing', async () => {
  const { page } = await openBox();
  await choose(page, 'Holiday.hdr', Buffer.from('not a picture'));
  await eventually(
    page.getByText('Holiday.hdr: it is not a Radiance (.hdr) or OpenEXR (.exr) image.').first(),
  ).toBeVisible();
  await expect(execute(page, 'history.undo')).rejects.toThrow('Nothing to undo');
});

it('lights the model with an uploaded environment, which can be turned', async () => {
  const { page } = await openBox();
  await uploadEnvironment(page);
  const hueOfFront = async () => {
    const [red, , blue] = (await canvasOf(page)).at(0.45, 0.52);
    return red > blue + 40 ? 'red' : blue > red + 40 ? 'blue' : 'grey';
  };
  await eventually.poll(hueOfFront).toBe('red');
  await execute(page, 'lighting.set', { envRotation: 180 });
  await eventually.poll(hueOfFront).toBe('blue');
});

it('shows one light, shadow and camera in the editor, the viewer and the poster', async () => {
  const { page, id } = await openBox();
  await uploadEnvironment(page);
  await execute(page, 'lighting.set', {
    envRotation: 70,
    exposure: 0.7,
    toneMapping: 'aces',
    directColor: '#00ff00',
    backgroundColor: '#e0d0b0',
  });
  await execute(page, 'shadows.set', { shadowOpacity: 1, shadowSoftness: 0.7 });
  await execute(page, 'ar.set', { verticalPlacement: true, allowScaling: true });
  await execute(page, 'camera.set', { fov: 40, cameraPositionX: -0.8, cameraPositionY: 0.9, cameraPositionZ: 1.3 });
  const { viewerUrl } = await publishFromEditor(page);
  const { variant, read } = await publishedVariant(shops.server, id);
  const visitor = await visit(shops.browser, viewerUrl);
  const editor = await canvasOf(page);
  const poster = await middleOf(await read(variant.parts.poster));
  await eventually.poll(async () => difference(await canvasOf(visitor), editor)).toBeLessThan(1);
  expect(difference(poster, editor)).toBeLessThan(1.5);

  await execute(page, 'ar.set', { verticalPlacement: false });
  await eventually.poll(async () => difference(await canvasOf(page), poster)).toBeGreaterThan(2);
});

it.each(['rug', 'framed'])(
  "shows a %s in its photo's colours in the editor, the viewer and the poster",
  async (style) => {
    const { page, id } = await openBox(await paletteProduct(style));
    await execute(page, 'lighting.set', { backgroundColor: `#${MAGENTA}` });
    await execute(page, 'ar.set', { verticalPlacement: style !== 'rug' });
    const { viewerUrl } = await publishFromEditor(page);
    const { variant, read } = await publishedVariant(shops.server, id);
    const visitor = await visit(shops.browser, viewerUrl);
    await eventually.poll(async () => wrongColours(await canvasOf(page, 256))).toEqual([]);
    await eventually.poll(async () => wrongColours(await canvasOf(visitor, 256))).toEqual([]);
    expect(wrongColours(await middleOf(await read(variant.parts.poster), 256))).toEqual([]);

    await execute(page, 'lighting.set', { trueColor: false });
    await eventually.poll(async () => wrongColours(await canvasOf(page, 256))).not.toEqual([]);
  },
);

it('publishes the wall placement in the release, and not in the USDZ', { tags: 'long' }, async () => {
  const { page, id } = await openBox();
  await execute(page, 'ar.set', { verticalPlacement: true, allowScaling: true });
  await publishFromEditor(page);
  const { release, variant, read } = await publishedVariant(shops.server, id);
  expect(release.slices.placement.value).toEqual({ verticalPlacement: true, allowScaling: true });
  expect(Object.keys(readUsdz(await read(variant.parts.ios)).specs).filter((path) => /anchoring/i.test(path))).toEqual(
    [],
  );
});

it("lets the shop's page show through a transparent background", { tags: 'long' }, async () => {
  const { page } = await openBox();
  await execute(page, 'lighting.set', { transparentBackground: true });
  const { viewerUrl } = await publishFromEditor(page);
  const shop = await visit(shops.browser, viewerUrl);
  await shop.locator('plinth-viewer').evaluate((viewer) => (viewer.parentElement.style.background = '#f0f'));
  await eventually.poll(async () => (await canvasOf(shop)).at(0.3, 0.1)).toEqual([255, 0, 255]);
});

it('compiles no shader for a slider, and does for a new tone mapping', async () => {
  // A page of its own, which has compiled nothing for another test.
  const { page } = await shops.openEditor(
    { viewport: { width: 1100, height: 640 } },
    { 'Box.glb': await writeGlb(animatedBox()) },
  );
  const start = await canvasOf(page);
  await page.evaluate(() => {
    const { linkProgram } = WebGL2RenderingContext.prototype;
    window.linked = 0;
    WebGL2RenderingContext.prototype.linkProgram = function (program) {
      window.linked++;
      linkProgram.call(this, program);
    };
  });
  await execute(page, 'lighting.set', {
    envRotation: 40,
    exposure: 1.6,
    directIntensity: 0,
    ambientIntensity: 0.6,
    ambientColor: '#ffeedd',
  });
  await execute(page, 'shadows.set', { shadowSoftness: 0.2, shadowOpacity: 0.8 });
  await execute(page, 'camera.set', { fov: 30 });
  await eventually.poll(async () => difference(await canvasOf(page), start)).toBeGreaterThan(1);
  expect(await page.evaluate(() => window.linked)).toBe(0);

  await execute(page, 'lighting.set', { toneMapping: 'agx' });
  await eventually.poll(() => page.evaluate(() => window.linked)).toBeGreaterThan(0);
});

it('maps tones as the poster does', async () => {
  const document = animatedBox();
  document.getRoot().listMaterials()[0].setBaseColorFactor([0.8, 0.2, 0.05, 1]);
  const { page } = await openBox(document);
  await execute(page, 'lighting.set', {
    envRotation: 40,
    exposure: 1.6,
    directIntensity: 0,
    ambientIntensity: 0.6,
    ambientColor: '#ffeedd',
  });
  await execute(page, 'shadows.set', { shadowSoftness: 0.2, shadowOpacity: 0.8 });
  await execute(page, 'camera.set', { fov: 30 });
  const colours = new Set();
  for (const toneMapping of ['neutral', 'aces', 'agx', 'linear']) {
    await execute(page, 'lighting.set', { toneMapping });
    const options = posterOptionsFor(await settingsOf(page), [0, 0.25, 0]);
    const drawn = (await middleOf((await renderPoster(document, { ...options, side: 128 })).jpeg)).at(0.45, 0.52);
    const gap = async () =>
      Math.max(...(await canvasOf(page)).at(0.45, 0.52).map((value, at) => Math.abs(value - drawn[at])));
    await eventually.poll(gap, toneMapping).toBeLessThan(12);
    colours.add(String(drawn));
  }
  expect(colours.size).toBe(4);
});
