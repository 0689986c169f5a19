import { mat4, type ReadonlyMat4 } from 'gl-matrix';
import { identity, product } from '../../geometry/surfaces';
import { damagedFile } from '../../refusal';
import { damageMessages } from '../messages';
import { nameOf, type ColladaFile, type Element } from './file';

const radians = (degrees: number): number => (degrees * Math.PI) / 180;

/** COLLADA writes rows. SketchUp may scale by the last number, which divides the others. */
export function matrixOfRows(rows: ArrayLike<number>): mat4 {
  return mat4.transpose(
    identity(),
    Array.from(rows, (value) => value / (rows[15] || 1)),
  );
}

/** For each kind, how many numbers it takes and its matrix. */
const STEPS = new Map<string, [number, (numbers: number[]) => ReadonlyMat4 | null]>([
  ['matrix', [16, matrixOfRows]],
  ['translate', [3, (move) => mat4.fromTranslation(identity(), move)]],
  ['scale', [3, (scale) => mat4.fromScaling(identity(), scale)]],
  ['rotate', [4, (turn) => mat4.fromRotation(identity(), radians(turn[3]!), turn)]],
  ['lookat', [9, (at) => mat4.targetTo(identity(), at.slice(0, 3), at.slice(3, 6), at.slice(6))]],
]);

/** The numbers of each of a node's transforms, in order. */
export function stepsOf(file: ColladaFile, node: Element): Map<Element, number[]> {
  const steps = new Map<Element, number[]>();
  for (const step of node.children.filter(({ name }) => STEPS.has(name))) {
    const numbers = file.numbers(step);
    if (numbers.length !== STEPS.get(step.name)![0])
      throw damagedFile(file.source.path, damageMessages.placement({ part: nameOf(node) || '?' }));
    steps.set(step, [...numbers]);
  }
  return steps;
}

export const matrixOf = (steps: Map<Element, number[]>): mat4 =>
  steps
    .entries()
    .reduce((matrix, [{ name }, numbers]) => product(matrix, STEPS.get(name)![1](numbers) ?? identity()), identity());
