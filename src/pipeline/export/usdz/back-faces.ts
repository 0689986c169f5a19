import { sealedTriangles } from '../../geometry/shells';
import { compact, reversed, type Triangles } from '../../geometry/triangles';

/** The other side of a two-sided mesh, as faces of its own, because Quick Look draws front faces only. */
export function backFaces<T extends Triangles>(mesh: T, opaque: boolean): T | undefined {
  const sealed = opaque ? sealedTriangles(mesh) : () => false;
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
