import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { writeGlb } from '../../../src/pipeline/io';
import { animatedBox } from '../../support/animated';
import { difference, eventually, execute } from '../../support/browser';
import { countDraws, publishFromEditor } from '../../support/editing';
import { hasShared, SHARED } from '../../support/files';
import { canvasOf, glbJson, publishedVariant, visit } from '../../support/published';
import { setUpSharedEditor } from '../../support/shared-editor';
import { setUpShops } from '../../support/shop';

const shops = setUpShops();
const openEditor = setUpSharedEditor(shops, { viewport: { width: 1100, height: 640 } });

async function openRedBox() {
  const document = animatedBox();
  document.getRoot().listMaterials()[0].setBaseColorFactor([1, 0, 0, 1]);
  const { page, id } = await openEditor({ files: { 'Box.glb': await writeGlb(document) }, panel: 'animations' });
  await execute(page, 'shadows.set', { shadowOpacity: 1 });
  await execute(page, 'camera.set', { cameraPositionX: 0, cameraPositionY: 1.2, cameraPositionZ: 2.4 });
  await eventually.poll(() => places(page)).toEqual(near(0.5));
  return { page, id, time: page.getByRole('slider', { name: 'Time' }) };
}

async function openTruck() {
  const truck = await readFile(join(SHARED, 'corpus/products/animated-milk-truck/CesiumMilkTruck.glb'));
  const { page } = await shops.openEditor({ viewport: { width: 1100, height: 640 } }, { 'Truck.glb': truck });
  await execute(page, 'panel.open', { panel: 'animations' });
  return page;
}

/** Where, from 0 at the left to 1, the red box and its grey shadow are. */
async function places(page) {
  const { data, width } = await canvasOf(page);
  const middle = (test) => {
    const found = Array.from({ length: width * width }, (_, at) => at).filter((at) =>
      test(data[at * 3], data[at * 3 + 1]),
    );
    return found.reduce((sum, at) => sum + (at % width) + 0.5, 0) / found.length / width;
  };
  return {
    box: middle((red, green) => red > green + 80),
    shadow: middle((red, green) => red < 235 && red - green < 6),
  };
}

// Off centre, the box hides the outer part of its shadow.
const near = (box, shadow = box) => ({ box: expect.closeTo(box, 1), shadow: expect.closeTo(shadow, 1) });

it('says when a model has no animation', async () => {
  const { page } = await openEditor({ panel: 'animations' });
  await eventually(page.getByRole('heading', { name: 'No animations found' })).toBeVisible();
});

it('plays, pauses and scrubs, with the shadow following', { tags: 'long' }, async () => {
  const { page, time } = await openRedBox();
  const slide = page.getByRole('button', { name: /^Slide/ });
  await slide.click();
  await eventually(slide).toHaveAttribute('aria-pressed', 'true');
  await page.locator('canvas').press('Space');
  await eventually(slide).toHaveAttribute('aria-pressed', 'false');
  await time.press('End');
  await eventually.poll(() => places(page)).toEqual(near(0.84, 0.75));
  await page.getByRole('button', { name: 'Stop the animation' }).click();
  await eventually.poll(() => places(page)).toEqual(near(0.5));
});

it('publishes the chosen animation, which rests in AR if it plays only once', { tags: 'long' }, async () => {
  const { page, id, time } = await openRedBox();
  await page.getByRole('switch', { name: 'Loop' }).click();
  await execute(page, 'animations.set', { animationSpeed: 2 });
  await page.getByRole('combobox', { name: 'Plays for shoppers' }).selectOption('Slide');
  await eventually(time).toHaveValue('100');
  const { viewerUrl } = await publishFromEditor(page);
  const visitor = await visit(shops.browser, viewerUrl);
  await eventually.poll(() => places(visitor)).toEqual(near(0.84, 0.75));
  const { variant, read } = await publishedVariant(shops.server, id);
  expect(glbJson(await read(variant.parts.android))).not.toHaveProperty('animations');
});

it.skipIf(!hasShared)('turns the wheels of the milk truck, and draws no frame once they stop', async () => {
  const page = await openTruck();
  const rest = await canvasOf(page);
  await execute(page, 'animations.seek', { seconds: 0.3 });
  await eventually.poll(async () => difference(await canvasOf(page), rest)).toBeGreaterThan(0.02);
  await execute(page, 'animations.toggle');
  await execute(page, 'animations.stop');
  await eventually.poll(async () => difference(await canvasOf(page), rest)).toBe(0);
  expect(await countDraws(page)).toBe(0);
});

it('moves a pin with the part that it is on', async () => {
  const { page } = await openRedBox();
  await execute(page, 'annotations.add', { x: 0, y: 0.25, z: 0.25, facing: [0, 0, 1], desc: 'Front' });
  await execute(page, 'animations.play', { animation: 'Slide' });
  await execute(page, 'animations.pause');
  await execute(page, 'animations.seek', { seconds: 0.5 });
  const canvas = await page.locator('canvas').boundingBox();
  const pinPlace = async () => {
    const { x, width } = await page.locator('[part=annotation]').boundingBox();
    return (x + width / 2 - canvas.x - canvas.width / 2) / canvas.height;
  };
  await eventually.poll(pinPlace).toBeGreaterThan(0.1);
  await execute(page, 'animations.stop');
  await eventually.poll(pinPlace).toBeCloseTo(0, 1);
});
