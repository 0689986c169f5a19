// What an IGES file's entries mean to the assembly: groups, subfigures and their instances, matrices and colours.
import { mat4 } from 'gl-matrix';
import { identity, product } from '../../../geometry/surfaces';
import { clamp, toLinear, type Rgb } from '../../../images/colour';
import type { Finish } from '../parts';
import { realOf, textOf, type Entry, type IgesFile } from './file';

export const TYPES = {
  matrix: 124,
  solid: 186,
  subfigure: 308,
  colour: 314,
  group: 402,
  property: 406,
  instance: 408,
  file: 416,
};
const SOLID_ASSEMBLY = 184;
const SOLID_INSTANCE = 430;
const GROUP_FORMS = new Set([1, 7, 14, 15]);
const PLANE = 108;
const PLANE_WITH_HOLES = 9;
const NAME_FORM = 15;
const SURFACES = new Set([114, 118, 120, 122, 128, 140, 143, 144, 186, 510, 514]);
/** Solids made of primitives, which the library does not build. */
const PRIMITIVES = new Set([150, 152, 154, 156, 158, 160, 162, 164, 168, 180]);
/** For each type that is made from a surface, the parameter that names it. */
const BASES = new Map([
  [140, 4],
  [141, 2],
  [142, 1],
  [143, 1],
  [144, 0],
  [186, 0],
  [510, 0],
]);
const STANDARD_COLOURS = ['000', '100', '010', '001', '110', '101', '011', '111'];
const MAX_MATRICES = 100;

export const isGroup = ({ type, form }: Entry): boolean => type === TYPES.group && GROUP_FORMS.has(form);
export const isInstance = ({ type }: Entry): boolean => type === TYPES.instance || type === SOLID_INSTANCE;
export const isContainer = (entry: Entry): boolean =>
  isGroup(entry) || isInstance(entry) || entry.type === TYPES.subfigure || entry.type === SOLID_ASSEMBLY;
export const isName = ({ type, form }: Entry): boolean => type === TYPES.property && form === NAME_FORM;
export const isSurface = ({ type, form }: Entry): boolean =>
  SURFACES.has(type) ||
  PRIMITIVES.has(type) ||
  (type === PLANE && form === 1) ||
  (type === TYPES.group && form === PLANE_WITH_HOLES);

export interface Member {
  entry: Entry;
  /** A further matrix that its container gives it. */
  matrix?: number;
}

export function membersOf(file: IgesFile, entry: Entry): Member[] {
  if (!isContainer(entry)) return [];
  if (isInstance(entry)) return [{ entry: file.get(file.parameters(entry)[0], entry) }];
  const members = file.listAt(entry, entry.type === TYPES.subfigure ? 2 : 0);
  const matrices = entry.type === SOLID_ASSEMBLY ? file.parameters(entry).slice(1 + members.length) : [];
  return members.map((member, at) => ({ entry: member, matrix: Number(matrices[at] ?? 0) }));
}

/** The entries that only serve to define another surface or solid. */
export function basesIn(file: IgesFile): Set<number> {
  const bases = file.entries.values().flatMap((entry) => {
    const { type, form } = entry;
    const at = BASES.get(type);
    if (at === undefined && type !== 514 && !(type === TYPES.group && form === PLANE_WITH_HOLES)) return [];
    const numbers = file.parameters(entry).map(Number);
    const pairs = (start: number): number[] =>
      numbers.slice(start + 1, start + 1 + numbers[start]! * 2).filter((_, each) => each % 2 === 0);
    if (type === TYPES.group) return numbers.slice(2, 3 + numbers[1]!);
    return type === 514 ? pairs(0) : [file.get(numbers[at!], entry).id, ...(type === TYPES.solid ? pairs(2) : [])];
  });
  return new Set(bases);
}

/** A matrix may be followed by another. */
export function matrixAt(file: IgesFile, pointer: number | undefined, from: Entry, depth = 0): mat4 {
  if (!pointer) return identity();
  const entry = file.get(pointer, from);
  const rows = file.parameters(entry).slice(0, 12).map(realOf);
  if (entry.type !== TYPES.matrix || rows.length < 12 || depth > MAX_MATRICES) throw file.invalid(entry);
  return product(matrixAt(file, entry.matrix, entry, depth + 1), mat4.transpose(identity(), [...rows, 0, 0, 0, 1]));
}

export function matrixOf(file: IgesFile, entry: Entry): mat4 {
  const matrix = matrixAt(file, entry.matrix, entry);
  if (entry.type !== TYPES.instance) return matrix;
  const [, x = 0, y = 0, z = 0, scale] = file.parameters(entry).map(realOf);
  const size = scale || 1;
  return mat4.scale(matrix, mat4.translate(matrix, matrix, [x, y, z]), [size, size, size]);
}

export function finishOf(file: IgesFile, { colour }: Entry): Finish | undefined {
  if (STANDARD_COLOURS[colour - 1]) return { colour: Array.from(STANDARD_COLOURS[colour - 1]!, Number) as Rgb };
  const own = file.entries.get(-colour);
  if (own?.type !== TYPES.colour) return undefined;
  const percentages = file.parameters(own);
  return { colour: [0, 1, 2].map((at) => toLinear(clamp(realOf(percentages[at]) / 100 || 0))) as Rgb };
}

export function nameOf(file: IgesFile, entry: Entry): string {
  const parameters = file.parameters(entry);
  if (entry.type === TYPES.subfigure) return textOf(parameters[1]) || entry.label;
  // Properties end the parameters, after their count.
  const [count, last] = parameters.slice(-2).map(Number);
  const property = count === 1 ? file.entries.get(last!) : undefined;
  return property && isName(property) ? textOf(file.parameters(property)[1]) : entry.label;
}
