// Which faces blend into each other, for a mesh that comes without normals.
import { distinctCorners, lookUp } from '../../geometry/corners';
import type { Smoothing } from '../../geometry/smooth-normals';
import { sequence } from '../../geometry/triangles';
import type { CutPolygons, Polygons } from '../triangulate';
import { arrayOf, child, textOf, type FbxRecord } from './tree';

/** For each corner, a number that it shares with the corners which it reaches across soft edges. */
function fansOf({ vertices, ends }: Polygons, edges: ArrayLike<number>, soft: ArrayLike<number>): Uint32Array {
  // An edge is named by the corner at which it starts.
  const next = sequence(vertices.length).map((corner) => corner + 1);
  ends.forEach((end, polygon) => (next[end - 1] = ends[polygon - 1] ?? 0));
  const pairs = new Int32Array(vertices.length * 2);
  vertices.forEach((vertex, corner) => {
    pairs[corner * 2] = Math.min(vertex, vertices[next[corner]!]!);
    pairs[corner * 2 + 1] = Math.max(vertex, vertices[next[corner]!]!);
  });
  const fans = sequence(vertices.length);
  const { indices: edgeOf, firsts } = distinctCorners([{ values: pairs, picks: fans, width: 2 }]);
  const isSoft = new Uint8Array(firsts.length);
  for (let edge = 0; edge < edges.length; edge++) if (soft[edge]) isSoft[edgeOf[edges[edge]!]!] = 1;

  const rootOf = (corner: number): number => {
    let root = corner;
    while (fans[root] !== root) root = fans[root] = fans[fans[root]!]!;
    return root;
  };
  edgeOf.forEach((edge, corner) => {
    if (!isSoft[edge]) return;
    const twin = firsts[edge]!;
    const opposed = vertices[twin] !== vertices[corner];
    fans[rootOf(corner)] = rootOf(opposed ? next[twin]! : twin);
    fans[rootOf(next[corner]!)] = rootOf(opposed ? twin : next[twin]!);
  });
  return fans.map((_, corner) => rootOf(corner));
}

/** 3ds Max gives each polygon a mask of groups. Maya says of each edge whether it is soft. */
export function smoothingOf(record: FbxRecord, polygons: Polygons, cut: CutPolygons): Smoothing | undefined {
  const layer = child(record, 'LayerElementSmoothing');
  const values = arrayOf(layer, 'Smoothing');
  const mapping = textOf(layer, 'MappingInformationType');
  if (!values.length) return undefined;
  if (mapping === 'AllSame') return { groups: new Int32Array(cut.polygons.length).fill(values[0]!), masks: true };
  if (mapping === 'ByPolygon') return { groups: lookUp(values, cut.polygons), masks: true };
  const edges = arrayOf(record, 'Edges');
  if (mapping !== 'ByEdge' || !edges.length) return undefined;
  return {
    groups: new Uint8Array(cut.polygons.length).fill(1),
    islands: { values: fansOf(polygons, edges, values), picks: cut.corners },
  };
}
