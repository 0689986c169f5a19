// A sofa that is all one mesh with one material, as a scan or a flattened export is.
import { mat4 } from 'gl-matrix';
import { concatenate, transformed } from '../../src/pipeline/geometry/triangles';
import { box, modelOf } from './models';

export const boxAt = (size, at) => transformed(box(size), mat4.fromTranslation([], at));

export const FEET = [-0.85, 0.85].flatMap((x) => [-0.3, 0.3].map((z) => [x, 0, z]));

/** Seven boxes: a base, a back, a cushion and four feet. It is 2 m wide, 0.9 m high and 0.8 m deep. */
export const sofaMesh = () =>
  concatenate([
    boxAt([2, 0.3, 0.8], [0, 0.2, 0]),
    ...FEET.map((at) => boxAt([0.14, 0.2, 0.14], at)),
    boxAt([1.9, 0.4, 0.15], [0, 0.5, -0.3]),
    boxAt([0.6, 0.1, 0.5], [0.4, 0.5, 0.1]),
  ]);

export function sofa() {
  const model = modelOf(sofaMesh());
  model.node.setName('Sofa');
  model.material.setName('Cloth').setBaseColorFactor([0.5, 0.5, 0.5, 1]);
  return model;
}

/** What lies mostly below the base, as a step's picks. */
export const BELOW = [{ planes: [[0, -1, 0, 0.19]] }];
export const SPLIT_FEET = { action: 'split', part: 0, by: 'pieces', picks: BELOW, name: 'Feet' };
export const ON_CUSHION = [{ point: [0.4, 0.6, 0.1] }];
