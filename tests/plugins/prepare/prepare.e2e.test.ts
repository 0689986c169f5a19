import { expect, it } from 'vitest';
import { boundsOf, surfacesOf } from '../../../src/pipeline/geometry/surfaces';
import { writeGlb } from '../../../src/pipeline/io';
import { difference, eventually, execute, settingsOf } from '../../support/browser';
import { canvasPixels, fetchBytes, fetchModel, publishFromEditor, STILL, visitorPixels } from '../../support/editing';
import { expectText, press, pressKeys } from '../../support/page';
import { readUsdz, rounded, surfaceOf } from '../../support/pipeline';
import { middleOf, publishedVariant } from '../../support/published';
import { setUpSharedEditor } from '../../support/shared-editor';
import { setUpShops } from '../../support/shop';
import { sofa, SPLIT_FEET } from '../../support/sofa';

const shops = setUpShops();
const openEditor = setUpSharedEditor(shops, STILL);

const openSofa = async () => openEditor({ files: { 'Sofa.glb': await writeGlb(sofa().document) } });
const partsOf = (page) => page.evaluate(() => window.service('open-model').scene.facts.parts.map(({ name }) => name));
const statusOf = (page) => page.getByRole('group', { name: 'Choose pieces' }).getByRole('status');

/** Where a point of the product is on the page. */
const onPage = (page, point) =>
  page.evaluate((at) => {
    const { canvas, view } = window.service('viewport').stage;
    const { left, top, width, height } = canvas.getBoundingClientRect();
    const { x, y } = view.camera.position.clone().fromArray(at).project(view.camera);
    return [left + ((x + 1) / 2) * width, top + ((1 - y) / 2) * height];
  }, point);

async function drag(page, from, to) {
  await page.mouse.move(...from);
  await page.mouse.down();
  await page.mouse.move(...to, { steps: 2 });
  await page.mouse.up();
}

const lookFromFront = (page) =>
  page.evaluate(() => {
    const { view } = window.service('viewport').stage;
    view.jumpTo({ ...view.orbit, theta: 0, phi: Math.PI / 2 });
  });

/** The heights of what wears each colour. */
const heightsByColour = (document) =>
  Object.fromEntries(
    [...surfacesOf(document)].map((surface) => {
      const { min, max } = boundsOf([surface]);
      return [String(rounded(surface.material.getBaseColorFactor().slice(0, 3))), rounded([min[1], max[1]], 2)];
    }),
  );

it('gives a one-mesh sofa a fabric and its feet another colour, in the viewer and in every file', async () => {
  const { page, id } = await openSofa();
  await lookFromFront(page);
  await press(page.getByRole('toolbar'), 'Choose pieces');
  await page.mouse.click(...(await onPage(page, [0.85, 0.1, 0.37])));
  await eventually(statusOf(page)).toHaveText('1 of 7 chosen');
  await page.keyboard.down('Shift');
  await drag(page, await onPage(page, [-1.05, 0.25, 0.4]), await onPage(page, [1.05, -0.1, 0.4]));
  await page.keyboard.up('Shift');
  await eventually(statusOf(page)).toHaveText('4 of 7 chosen');
  await page.getByRole('textbox', { name: 'Name of the new part' }).fill('Feet');
  await page.keyboard.press('Enter');
  await expectText(page, '“Feet” is now a part with its own material.');

  await execute(page, 'history.undo');
  expect(await partsOf(page)).toEqual(['Sofa']);
  await execute(page, 'history.redo');
  await execute(page, 'materials.set', { material: 'Feet', color: '#0000ff' });
  await execute(page, 'materials.set', { material: 'Cloth', color: '#ff0000' });
  await execute(page, 'prepare.movePart', { part: 'Feet', offsetY: -0.05, scaleY: 1.5 });
  await execute(page, 'transform.ground');
  await execute(page, 'viewport.deselect');
  await execute(page, 'viewport.frame');

  const { files, viewerUrl } = await publishFromEditor(page);
  for (const url of [files.web, files.android])
    expect(heightsByColour(await fetchModel(url))).toEqual({ '1,0,0': [0.3, 1], '0,0,1': [0, 0.3] });
  const { prims, value } = readUsdz(await fetchBytes(files.ios));
  const colours = prims('Shader').map((path) => String(value(`${path}.inputs:diffuseColor`)));
  expect(colours.toSorted()).toEqual(['0,0,1', '1,0,0']);
  const { variant, read } = await publishedVariant(shops.server, id);
  const { data } = await middleOf(await read(variant.parts.poster), 200);
  const shareOf = (channel, other) =>
    data.filter((each, at) => at % 3 === channel && each > data[at - channel + other] + 60).length / 200 ** 2;
  expect([shareOf(0, 2) > 0.1, shareOf(2, 0) > 0.005]).toEqual([true, true]);
  const edited = await canvasPixels(page);
  expect(difference(edited, await visitorPixels(shops.browser, viewerUrl, edited))).toBeLessThan(1);
});

it('chooses and flips a piece by keyboard, and says that a macro leaves that out', async () => {
  const { page, owner, id } = await openSofa();
  await execute(page, 'macros.record');
  await page.locator('canvas').focus();
  await pressKeys(page, 'x', 'n', 'n', 'Shift+x');
  await eventually(statusOf(page)).toHaveText('Piece 2 of 7. Chosen: 1');
  await press(page.getByRole('group', { name: 'Choose pieces' }), 'Flip faces');
  await expectText(page, '“Flip faces” is left out of the macro');
  await execute(page, 'macros.discard');
  await execute(page, 'model.save');
  const flipped = await fetchModel((await owner.api('GET', `/model/${id}/scene`)).body.sourceUrl);
  expect(surfaceOf(sofa().document).volume - surfaceOf(flipped).volume).toBeCloseTo(2 * 1.9 * 0.4 * 0.15, 5);

  await page.locator('canvas').press('x');
  await eventually(statusOf(page)).toBeVisible();
  await page.keyboard.press('Escape');
  await eventually(statusOf(page)).toBeHidden();
});

it('moves only the clicked part with the gizmo, and keeps that through another unit', async () => {
  const { page } = await openSofa();
  await execute(page, 'prepare.split', { name: 'Feet', picks: SPLIT_FEET.picks });
  await execute(page, 'viewport.deselect');
  await lookFromFront(page);
  await page.locator('canvas').press('w');
  await page.mouse.click(...(await onPage(page, [0.85, 0.1, 0.37])));
  const [x, y] = await onPage(page, [0, 0.1, 0]);
  await drag(page, [x + 45, y], [x + 85, y]);
  await page.keyboard.press('w');
  const { movedParts, modelTranslation } = await settingsOf(page);
  expect([movedParts, modelTranslation]).toMatchObject([
    [{ parts: [1], offset: [expect.any(Number), 0, 0] }],
    [0, 0, 0],
  ]);
  expect(movedParts[0].offset[0]).toBeGreaterThan(0.05);

  await execute(page, 'conversion.setUnit', { unit: 'ft' });
  const [{ offset }] = (await settingsOf(page)).movedParts;
  expect([await partsOf(page), rounded([offset[0] / movedParts[0].offset[0]])]).toEqual([['Sofa', 'Feet'], [0.3048]]);
});
