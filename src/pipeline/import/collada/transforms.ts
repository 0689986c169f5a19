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

export function matrixOf(file: ColladaFile, node: Element): mat4 {
  return node.children.reduce((matrix, step) => {
    const [count, make] = STEPS.get(step.name) ?? [];
    if (!make) return matrix;
    const numbers = file.numbers(step);
    if (numbers.length !== count)
      throw damagedFile(file.source.path, damageMessages.placement({ part: nameOf(node) || '?' }));
    return product(matrix, make([...numbers]) ?? identity());
  }, identity());
}
