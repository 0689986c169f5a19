import { Box3, PerspectiveCamera, Vector3 } from 'three';
import { expect, it } from 'vitest';
import { TEXTS } from '../../../src/plugins/room/locales/viewer';
import { layOut, SOFA } from '../../../src/plugins/room/scene/layout';
import { buildRoom, captionOf } from '../../../src/plugins/room/viewer-chunk';
import { rounded } from '../../support/pipeline';

const RUGS = [
  [0.6, 0.01, 0.9],
  [3, 0.01, 4],
];
const PRINTS = [
  [0.3, 0.4, 0.03],
  [1, 1.5, 0.03],
];
const SOFAS = [
  [1.6, 0.8, 0.9],
  [2.3, 0.8, 0.9],
];
const CURTAIN = [[1.4, 2.5, 0.1]];

const pointsOf = ({ positions }) =>
  Array.from({ length: positions.length / 3 }, (_, at) => new Vector3().fromArray(positions, at * 3));

it('has a sofa and a figure of the sizes that the caption gives', () => {
  const points = pointsOf(buildRoom(RUGS, false).furniture);
  const sizeOf = (isSofa) =>
    new Box3().setFromPoints(points.filter(({ x }) => x < 1.1 === isSofa)).getSize(new Vector3());
  expect(rounded(sizeOf(true).toArray())).toEqual([2, 0.82, 0.9]);
  expect(sizeOf(false).y).toBeCloseTo(1.7, 2);
  expect(captionOf(TEXTS.caption[0], 'metric', 'en')).toBe('Sofa 200 cm wide · Person 170 cm tall');
  expect(captionOf(TEXTS.caption[0], 'imperial', 'en')).toBe('Sofa 79 in wide · Person 5 ft 7 in tall');
});

it('lays each size of a rug along the sofa, and just under it', () => {
  const { place } = layOut(RUGS, false);
  for (const size of RUGS) {
    const { min, max } = place(size);
    expect([min[1], max[0] - min[0]]).toEqual([0, size[2]]);
    expect(SOFA.depth - min[2]).toBeGreaterThan(0.05);
    expect(SOFA.depth - min[2]).toBeLessThan(size[0] / 5);
  }
});

it('hangs a print at eye level, and a tall one clear of the sofa', () => {
  const { place } = layOut(PRINTS, true);
  expect(PRINTS.map((size) => rounded(place(size).min))).toEqual([
    [-0.15, 1.3, 0],
    [-0.5, 1.02, 0],
  ]);
});

it.each([
  ['furniture', SOFAS, false],
  ['a curtain', CURTAIN, true],
])('puts %s beside the figure', (_, sizes, wall) => {
  const { reach, figure } = layOut(sizes, wall);
  expect(reach.min[0] - figure[0]).toBeCloseTo(0.425);
  expect(reach.min[1]).toBeLessThan(0.2);
});

it.each([
  ['rugs', RUGS, false],
  ['prints', PRINTS, true],
  ['sofas', SOFAS, false],
  ['a curtain', CURTAIN, true],
  ['a ring', [[0.02, 0.02, 0.005]], false],
  ['a house', [[12, 7, 9]], false],
])('fills a picture of any shape with the whole room of %s', (_, sizes, wall) => {
  const room = buildRoom(sizes, wall);
  const points = [...pointsOf(room.backdrop), new Vector3(...room.reach.max), new Vector3(...room.figure).setY(1.7)];
  for (const aspect of [0.45, 1, 4 / 3, 2.5]) {
    const { target, radius } = room.frame(aspect);
    const camera = new PerspectiveCamera(room.fov, aspect);
    camera.position.setFromSphericalCoords(radius, room.view.phi, room.view.theta).add(new Vector3(...target));
    camera.lookAt(...target);
    camera.updateMatrixWorld();
    const seen = points.map((point) => point.clone().project(camera));
    const reach = Math.max(...seen.flatMap(({ x, y }) => [Math.abs(x), Math.abs(y)]));
    expect(reach).toBeGreaterThan(0.6);
    expect(reach).toBeLessThan(0.85);
  }
});
