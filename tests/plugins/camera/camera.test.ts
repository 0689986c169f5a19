import { describe, expect, it } from 'vitest';
import { applyEdit, emptyDocument, readSlice } from '../../../src/core';
import { camera, set } from '../../../src/plugins/camera/model';

const facts = { bounds: { min: [0, 0, 0], max: [2, 3, 6] }, size: [2, 3, 6] };
const after = (args) => readSlice(applyEdit(emptyDocument(), set, args, facts, 0), camera, 0);

it('frames by itself until a view is set', () => {
  expect(after({ fov: 30 })).toEqual({ ...camera.defaults, fov: 30 });
});

it('turns factors into a position, and a position into factors', () => {
  expect(after({ cameraXpositionFactor: 1 })).toMatchObject({
    cameraPositionX: 8,
    cameraPositionY: 1,
    cameraPositionZ: 3 + 7 / 1.5,
  });
  expect(after({ cameraPositionX: 8, cameraPositionY: 5, cameraPositionZ: -4 })).toMatchObject({
    cameraXpositionFactor: 1,
    cameraYpositionFactor: 2,
    cameraZpositionFactor: -1,
  });
});

it('takes the start and the zoom limit along to a source of another size', () => {
  const before = after({ cameraPositionX: 8, cameraPositionY: 5, cameraPositionZ: -4, minDistance: 2 });
  const to = { bounds: { min: [0, 0, 0], max: [20, 30, 60] }, size: [20, 30, 60] };
  expect(
    camera.carryOver(before, { from: facts, to, scale: 10, movePoint: (point) => point.map((value) => value * 10) }),
  ).toEqual({
    ...before,
    cameraPositionX: 80,
    cameraPositionY: 50,
    cameraPositionZ: -40,
    minDistance: 20,
  });
});

it('frames a variant with a larger model as it does the original', () => {
  const stored = after({ cameraPositionX: 8, cameraPositionY: 5, cameraPositionZ: -4, minDistance: 2 });
  const larger = { bounds: { min: [0, 0, 0], max: [4, 6, 12] }, size: [4, 6, 12] };
  expect([facts, larger].map((own) => camera.present(stored, { facts: own, original: facts }))).toEqual([
    stored,
    { ...stored, cameraPositionX: 16, cameraPositionY: 10, cameraPositionZ: -8, minDistance: 4 },
  ]);
});

describe('a panned start view', () => {
  const position = { cameraPositionX: 8, cameraPositionY: 5, cameraPositionZ: -4 };
  const panned = () => after({ ...position, cameraTargetX: 1, cameraTargetY: 3, cameraTargetZ: 3 });
  const larger = { bounds: { min: [0, 0, 0], max: [4, 6, 12] }, size: [4, 6, 12] };
  const doubled = { cameraPositionX: 16, cameraPositionY: 10, cameraPositionZ: -8 };

  it('has factors that give its direction', () => {
    expect(panned()).toMatchObject({ ...position, cameraXpositionFactor: 1, cameraYpositionFactor: 3.5 });
  });

  it('takes the centre for an axis that is left out', () => {
    expect(after({ cameraTargetY: 3 })).toEqual({
      ...camera.defaults,
      cameraTargetX: 1,
      cameraTargetY: 3,
      cameraTargetZ: 3,
    });
  });

  it('looks at the same spot of a larger variant, and of a larger replacement', () => {
    const wanted = { ...panned(), ...doubled, cameraTargetX: 2, cameraTargetY: 6, cameraTargetZ: 6 };
    expect([
      camera.present(panned(), { facts: larger, original: facts }),
      camera.carryOver(panned(), { from: facts, to: larger, scale: 1, movePoint: (point) => point }),
    ]).toEqual([wanted, wanted]);
  });
});
