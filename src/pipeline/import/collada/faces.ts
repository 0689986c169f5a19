// The kinds of faces that a COLLADA mesh may have, as triangles.
import { release } from '../../geometry/corners';
import { checkLimit } from '../../limits';
import { damagedFile } from '../../refusal';
import { damageMessages } from '../messages';
import { NumberList } from '../number-list';
import { cornersOfStrip, triangulate } from '../triangulate';
import { child, childrenOf, type ColladaFile, type Element } from './file';

export const IS_FACES = /^(triangles|polylist|polygons|tristrips|trifans)$/;

/** A corner is `stride` indices, of which the one at `offset` names its vertex. */
export interface Layout {
  stride: number;
  offset: number;
}

/** The indices of each triangle's three corners. */
export function cornersOfFaces(
  file: ColladaFile,
  faces: Element,
  positions: ArrayLike<number>,
  { stride, offset }: Layout,
): ArrayLike<number> {
  const { path } = file.source;
  const corners = new NumberList(Int32Array);
  const cutShort = () => damagedFile(path, damageMessages.arrayLength());
  function indicesIn(list: Element | undefined, multiple = stride): Float64Array {
    const indices = file.numbers(list);
    if (indices.length % multiple) throw cutShort();
    for (let at = offset; at < indices.length; at += stride)
      if (positions[indices[at]! * 3] === undefined) throw damagedFile(path, damageMessages.vertexIndex());
    return indices;
  }
  function add(indices: Float64Array, picks: Iterable<number>): void {
    for (const corner of picks) for (let at = 0; at < stride; at++) corners.push(indices[corner * stride + at]!);
    checkLimit(path, 'triangles', corners.length / stride / 3);
  }
  function addPolygon(indices: Float64Array, holes?: number[]): void {
    const vertices: number[] = [];
    for (let at = offset; at < indices.length; at += stride) vertices.push(indices[at]!);
    add(indices, triangulate(positions, vertices, holes));
  }
  function addWithHoles(polygon: Element): void {
    const rings = [child(polygon, 'p'), ...childrenOf(polygon, 'h')].map((ring) => [...indicesIn(ring)]);
    if (rings[0]!.length < stride * 3) return;
    const kept = rings.filter(({ length }) => length >= stride * 3);
    let start = 0;
    addPolygon(
      Float64Array.from(kept.flat()),
      kept.slice(0, -1).map(({ length }) => (start += length / stride)),
    );
  }

  const lists = childrenOf(faces, 'p');
  const stated = Number(faces.attributes.count);
  if (faces.name === 'triangles') {
    for (const list of lists) {
      const indices = indicesIn(list, stride * 3);
      checkLimit(path, 'triangles', (corners.length + indices.length) / stride / 3);
      for (const index of indices) corners.push(index);
      release(indices);
    }
    if (corners.length < stated * stride * 3) throw cutShort();
  } else if (faces.name === 'polylist') {
    const indices = indicesIn(lists[0]);
    const counts = file.numbers(child(faces, 'vcount'));
    let at = 0;
    for (const count of counts) {
      if (!Number.isInteger(count) || count < 0) throw cutShort();
      addPolygon(indices.subarray(at, (at += count * stride)));
    }
    if (at !== indices.length || counts.length < stated) throw cutShort();
  } else if (faces.name === 'polygons') {
    const holed = childrenOf(faces, 'ph');
    if (lists.length + holed.length < stated) throw cutShort();
    for (const list of lists) addPolygon(indicesIn(list));
    for (const polygon of holed) addWithHoles(polygon);
  } else {
    for (const indices of lists.map((list) => indicesIn(list)))
      add(indices, cornersOfStrip(indices.length / stride, faces.name === 'trifans'));
  }
  return corners.array;
}
