// A skinned mesh is frozen in the pose that the file's joints have.
import { vec3, type ReadonlyMat4 } from 'gl-matrix';
import { identity, product } from '../../geometry/surfaces';
import { child, inputOf, textOf, type ColladaFile, type Element } from './file';
import { strideOf, valuesOf, type Deform } from './geometry';
import { matrixOfRows } from './transforms';

/** Takes positions to the scene's space. `placeOf` gives a joint's matrix there. */
export function poseOfSkin(
  file: ColladaFile,
  skin: Element,
  placeOf: (joint: string) => ReadonlyMat4 | undefined,
): Deform {
  const influences = child(skin, 'vertex_weights') ?? skin;
  const sourceOf = (list: Element | undefined, semantic: string): Element =>
    file.get('source', inputOf(list, semantic)?.attributes.source, skin);
  const rows = file.numbers(child(skin, 'bind_shape_matrix'));
  const shape = rows.length === 16 ? matrixOfRows(rows) : identity();
  const names = sourceOf(child(skin, 'joints'), 'JOINT');
  const binds = valuesOf(file, sourceOf(child(skin, 'joints'), 'INV_BIND_MATRIX'), 16);
  const joints = textOf(child(names, 'Name_array') ?? child(names, 'IDREF_array'))
    .split(/\s+/, binds.length / 16)
    .map((name, at) => {
      const place = placeOf(name);
      return place && product(place, matrixOfRows(binds.subarray(at * 16, at * 16 + 16)), shape);
    });
  const weights = valuesOf(file, sourceOf(influences, 'WEIGHT'), 1);
  const counts = file.numbers(child(influences, 'vcount'));
  const picks = file.numbers(child(influences, 'v'));
  const stride = strideOf(influences);
  const jointAt = Number(inputOf(influences, 'JOINT')?.attributes.offset);
  const weightAt = Number(inputOf(influences, 'WEIGHT')?.attributes.offset);

  return (positions) => {
    let at = 0;
    for (let vertex = 0; vertex < positions.length / 3; vertex++) {
      const point = [...positions.subarray(vertex * 3, vertex * 3 + 3)];
      const sum = [0, 0, 0];
      let total = 0;
      for (let left = counts[vertex] ?? 0; left > 0 && at < picks.length; left--, at += stride) {
        const weight = weights[picks[at + weightAt]!] ?? 0;
        vec3.scaleAndAdd(sum, sum, vec3.transformMat4([0, 0, 0], point, joints[picks[at + jointAt]!] ?? shape), weight);
        total += weight;
      }
      positions.set(total ? vec3.scale(sum, sum, 1 / total) : vec3.transformMat4(sum, point, shape), vertex * 3);
    }
  };
}
