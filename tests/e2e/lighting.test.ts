import { expect, it } from 'vitest';
import { IDENTITY } from '../../src/contracts/affine';
import { writeGlb } from '../../src/pipeline/io';
import { posterOptionsOf } from '../../src/pipeline/poster/options';
import { renderPoster } from '../../src/pipeline/poster/poster';
import { animatedBox } from '../support/animated';
import { difference, eventually, execute, settingsOf } from '../support/browser';
import { editorOf } from '../support/editor-of';
import { hdrFile, redFront } from '../support/panoramas';
import { readUsdz } from '../support/pipeline';
import { canvasOf, middleOf, publishedVariant, visit } from '../support/published';
import { setUpShops } from '../support/shop';

const shops = setUpShops();

async function choose(page, name, buffer) {
  const chooser = page.waitForEvent('filechooser');
  await page.getByRole('button', { name: 'Upload .hdr or .exr' }).click();
  await (await chooser).setFiles({ name, mimeType: 'application/octet-stream', buffer });
}

it('shows one light, shadow and camera in the editor, the viewer and the poster', { tags: 'long' }, async () => {
  const { page, id } = await editorOf(shops, { 'Box.glb': await writeGlb(animatedBox()) }, 'lighting');
  await choose(page, 'Holiday.hdr', Buffer.from('not a picture'));
  await eventually(
    page.getByText('Holiday.hdr: it is not a Radiance (.hdr) or OpenEXR (.exr) image.').first(),
  ).toBeVisible();
  await expect(execute(page, 'history.undo')).rejects.toThrow('Nothing to undo');

  await choose(page, 'Gün batımı.HDR', hdrFile(redFront));
  await eventually(page.getByRole('radio', { name: 'Gün batımı.HDR' })).toBeChecked();
  const hueOfFront = async () => {
    const [red, , blue] = (await canvasOf(page)).at(0.45, 0.52);
    return red > blue + 40 ? 'red' : blue > red + 40 ? 'blue' : 'grey';
  };
  await eventually.poll(hueOfFront).toBe('red');
  await execute(page, 'lighting.set', { envRotation: 180 });
  await eventually.poll(hueOfFront).toBe('blue');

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
  const { viewerUrl } = await execute(page, 'publishing.publish');
  const { release, variant, read } = await publishedVariant(shops.server, id);
  const visitor = await visit(shops.browser, viewerUrl);
  const editor = await canvasOf(page);
  const poster = await middleOf(await read(variant.parts.poster));
  await eventually.poll(async () => difference(await canvasOf(visitor), editor)).toBeLessThan(1);
  expect(difference(poster, editor)).toBeLessThan(1.5);

  await execute(page, 'ar.set', { verticalPlacement: false });
  await eventually.poll(async () => difference(await canvasOf(page), poster)).toBeGreaterThan(2);
  expect(release.slices.placement.value).toEqual({ verticalPlacement: true, allowScaling: true });
  expect(Object.keys(readUsdz(await read(variant.parts.ios)).specs).filter((path) => /anchoring/i.test(path))).toEqual(
    [],
  );

  await execute(page, 'lighting.set', { transparentBackground: true });
  await execute(page, 'publishing.publish');
  const shop = await visit(shops.browser, viewerUrl);
  await shop.locator('plinth-viewer').evaluate((viewer) => (viewer.parentElement.style.background = '#f0f'));
  await eventually.poll(async () => (await canvasOf(shop)).at(0.3, 0.1)).toEqual([255, 0, 255]);
  expect([...page.faults, ...visitor.faults]).toEqual([]);
});

it('compiles no shader for a slider, and maps tones as the poster does', async () => {
  const document = animatedBox();
  document.getRoot().listMaterials()[0].setBaseColorFactor([0.8, 0.2, 0.05, 1]);
  const { page } = await editorOf(shops, { 'Box.glb': await writeGlb(document) }, 'lighting');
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

  const colours = new Set();
  for (const toneMapping of ['neutral', 'aces', 'agx', 'linear']) {
    await execute(page, 'lighting.set', { toneMapping });
    const options = posterOptionsOf(await settingsOf(page), [0, 0.25, 0], IDENTITY);
    const drawn = (await middleOf((await renderPoster(document, { ...options, side: 128 })).jpeg)).at(0.45, 0.52);
    const gap = async () =>
      Math.max(...(await canvasOf(page)).at(0.45, 0.52).map((value, at) => Math.abs(value - drawn[at])));
    await eventually.poll(gap, toneMapping).toBeLessThan(12);
    colours.add(String(drawn));
  }
  expect(colours.size).toBe(4);
  expect(await page.evaluate(() => window.linked)).toBeGreaterThan(0);
});
