import { compact, faceNormals, firstDuplicates, reversed, vertexCount, type Triangles } from '../../geometry/triangles';

/** For each triangle, whether it belongs to a closed shell that faces outwards. Its back faces are never seen. */
function closedShellTriangles(mesh: Triangles): (triangle: number) => boolean {
  const { POSITION } = mesh.attributes;
  const count = vertexCount(mesh);
  const duplicates = firstDuplicates([{ values: POSITION, width: 3 }], count);
  const corners = mesh.indices.map((vertex) => duplicates[vertex]!);
  const parents = duplicates.map((_, vertex) => vertex);
  const shellOf = (start: number): number => {
    let vertex = start;
    while (parents[vertex] !== vertex) vertex = parents[vertex] = parents[parents[vertex]!]!;
    return vertex;
  };

  // In a closed shell, every edge is walked as often one way as the other.
  const unmatched = new Map<number, number>();
  corners.forEach((from, at) => {
    const to = corners[at % 3 === 2 ? at - 2 : at + 1]!;
    parents[shellOf(from)] = shellOf(to);
    const edge = Math.min(from, to) * count + Math.max(from, to);
    unmatched.set(edge, (unmatched.get(edge) ?? 0) + Math.sign(to - from));
  });
  const open = new Set<number>();
  for (const [edge, balance] of unmatched) if (balance) open.add(shellOf(edge % count));

  const volumes = new Float64Array(count);
  faceNormals(mesh).forEach((component, at) => {
    const vertex = corners[at - (at % 3)]!;
    const shell = shellOf(vertex);
    volumes[shell]! += component * (POSITION[vertex * 3 + (at % 3)]! - POSITION[shell * 3 + (at % 3)]!);
  });
  return (triangle) => {
    const shell = shellOf(corners[triangle * 3]!);
    return !open.has(shell) && volumes[shell]! > 0;
  };
}

/** The other side of a two-sided mesh, as faces of its own, because Quick Look draws front faces only. */
export function backFaces<T extends Triangles>(mesh: T, opaque: boolean): T | undefined {
  const sealed = opaque ? closedShellTriangles(mesh) : () => false;
  const indices = mesh.indices.filter((_, at) => !sealed(Math.floor(at / 3)));
  if (!indices.length) return undefined;
  // If most vertices are used, sharing the front's points and UVs makes a smaller file than trimming them.
  const back =
    indices.length * 2 > mesh.indices.length
      ? { ...mesh, indices: reversed(indices) }
      : compact(mesh, reversed(indices));
  return {
    ...back,
    attributes: { ...back.attributes, NORMAL: back.attributes.NORMAL!.map((component) => -component) },
  };
}
