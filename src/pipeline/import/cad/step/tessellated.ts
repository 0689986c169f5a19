// AP242's ready-made triangles, which the library does not read.
import type { OcctMesh } from 'occt-import-js';
import { damagedFile } from '../../../refusal';
import { damageMessages } from '../../messages';
import { cornersOfStrip } from '../../triangulate';
import type { StepFile } from './file';
import { idOf, listOf, numbersOf, type Value } from './values';

export const IS_TRIANGULATED = /^(COMPLEX_)?TRIANGULATED_(FACE|SURFACE_SET)$/;

/** `scale` takes the file's unit to millimetres. */
export function triangulatedFace(file: StepFile, face: number, scale: number): OcctMesh {
  const values = file.values(face, IS_TRIANGULATED);
  const isComplex = file.is(face, /^COMPLEX/);
  const [chosen, ...lists] = values.slice(isComplex ? -3 : -2);
  const points = listOf(file.values(idOf(values[1]), /^COORDINATES_LIST$/).at(-1));
  const own = numbersOf(chosen).length ? numbersOf(chosen).map((at) => points[at - 1]) : points;
  const vectorOf = (value: Value): number[] => [0, 1, 2].map((axis) => numbersOf(value)[axis] ?? NaN);
  const corners = lists.flatMap((list, kind) =>
    listOf(list)
      .map(numbersOf)
      .flatMap((run) => cornersOfStrip(run.length, kind === 1).map((at) => run[at]! - 1)),
  );
  if (corners.some((corner) => !own[corner])) throw damagedFile(file.path, damageMessages.vertexIndex());
  // Faces may share one long list of points, so each takes only those that it uses.
  const normals = listOf(values[3]);
  const normalOf = (corner: number): number[] =>
    vectorOf(normals[normals.length === 1 ? 0 : corner]).map((value) => value || 0);
  return {
    name: '',
    brep_faces: [{ first: 0, last: corners.length / 3 - 1, color: null }],
    attributes: {
      position: { array: corners.flatMap((corner) => vectorOf(own[corner]).map((value) => value * scale)) },
      normal: { array: corners.flatMap(normalOf) },
    },
    index: { array: corners.map((_, at) => at) },
  };
}
