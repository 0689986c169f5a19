// What the tests of a format ask of an imported model.
import { expect } from 'vitest';
import { modelBounds, nodesOf, sizeOf } from '../../src/pipeline/geometry/surfaces';
import { hexOfLinear } from '../../src/pipeline/images/colour';
import { importFiles, rounded } from './pipeline';
import { seenAlong } from './rays';

export const metresOf = (document, digits = 4) => rounded(sizeOf(modelBounds(document)), digits);
export const codesOf = ({ warningDetails }) => warningDetails.map(({ code }) => code);
export const hexOf = (material) => hexOfLinear(material.getBaseColorFactor().slice(0, 3));

/** The colours of the surfaces along a line of sight, the nearest first. */
export const coloursAlong = (document, point, from?) =>
  seenAlong(document, point, from).map(({ material }) => hexOf(material));

export const partNames = (document) =>
  nodesOf(document)
    .filter((node) => node.getMesh())
    .map((node) => node.getName());

export const refusalOf = (files) =>
  importFiles(files).then(expect.unreachable, (error) => error.detail?.message ?? error);
