import { expect, it } from 'vitest';
import { colourName, dominantColours } from '../../src/pipeline/poster/colours';
import { render } from '../../src/pipeline/poster/render';
import { armchair } from '../../src/pipeline/sample/armchair';
import { modelOf, sheet, texturedModel } from '../support/models';
import { posterOptionsFor } from '../support/outputs';

const at = ({ data, width }, u, v) => [
  ...data.subarray((Math.floor(v * width) * width + Math.floor(u * width)) * 4).subarray(0, 3),
];

it('shows a texture the right way round, in about its own colours, on the background', async () => {
  const picture = await render((await texturedModel(sheet())).document, {
    side: 64,
    direction: [0, 0, 1],
    background: '102030',
  });
  expect(
    [
      [0.3, 0.3],
      [0.7, 0.3],
      [0.3, 0.7],
      [0.7, 0.7],
    ].map(([u, v]) => colourName(...at(picture, u, v))),
  ).toEqual(['red', 'green', 'blue', 'yellow']);
  expect(at(picture, 0, 0)).toEqual([16, 32, 48]);
});

it.each([
  ['a white sheet', [0, 0, 0, 1]],
  ['a sheet that faces away', [0, 1, 0, 0]],
  ['a sheet that faces down', [Math.SQRT1_2, 0, 0, Math.SQRT1_2]],
])('is not blank for %s', async (_, rotation) => {
  const { document, node, material } = modelOf(sheet());
  node.setRotation(rotation);
  material.setMetallicFactor(1);
  const picture = await render(document, { side: 64 });
  expect(Math.abs(at(picture, 0.5, 0.5)[0] - at(picture, 0, 0)[0])).toBeGreaterThan(16);
});

it('shows a product on a wall straight on', async () => {
  const { document } = await texturedModel(sheet());
  const [usual, straight] = await Promise.all(
    [undefined, [0, 0, 1]].map((direction) => render(document, { side: 32, wall: true, direction })),
  );
  expect(usual.data).toEqual(straight.data);
});

it('has what the start view looks at in its middle', async () => {
  const start = { cameraPositionX: 0.75, cameraPositionY: 0.25, cameraPositionZ: 0.4 };
  const target = { cameraTargetX: 0.75, cameraTargetY: 0.25, cameraTargetZ: 0 };
  const options = posterOptionsFor({ ...start, ...target }, [0.5, 0.5, 0]);
  const picture = await render((await texturedModel(sheet())).document, { ...options, side: 64 });
  expect([0.1, 0.5, 0.9].map((place) => colourName(...at(picture, place, place)))).toEqual(Array(3).fill('yellow'));
});

it('keeps the whole product in the picture, on the side that a pan put it', async () => {
  const start = { cameraPositionX: -0.6, cameraPositionY: 0.5, cameraPositionZ: 2 };
  const target = { cameraTargetX: -0.6, cameraTargetY: 0.5, cameraTargetZ: 0 };
  const options = posterOptionsFor({ ...start, ...target }, [0.5, 0.5, 0]);
  const { data } = await render((await texturedModel(sheet())).document, { ...options, side: 100 });
  const covered = Array.from({ length: 100 }, (_, x) => x).filter((x) => data[(50 * 100 + x) * 4 + 3] > 127);
  expect([covered[0], covered.at(-1)]).toEqual([54, 96]);
});

it('names the main colours of the sample', async () => {
  expect(dominantColours(await render(await armchair(), { side: 128 })).slice(0, 2)).toEqual(['blue', 'brown']);
});

it.each([
  ['black', 20, 20, 25],
  ['grey', 128, 130, 134],
  ['white', 245, 244, 240],
  ['beige', 222, 200, 165],
  ['brown', 110, 70, 40],
  ['orange', 245, 130, 30],
  ['pink', 240, 170, 180],
  ['purple', 110, 50, 150],
])('calls a colour %s', (name, ...colour) => {
  expect(colourName(...colour)).toBe(name);
});
