// From the polygons of OBJ and FBX to glTF's triangles.
import earcut from 'earcut';
import { withSmoothNormals } from '../geometry/smooth-normals';
import { gather, normalise, sequence, weld, widthOf, type Attributes, type Triangles } from '../geometry/triangles';

/** Triangulating a concave polygon can take quadratic time. No real face has more. */
const MAX_CONCAVE_CORNERS = 20_000;

/** Edges that bend more than this stay sharp if a file has no normals or smoothing groups. */
export const CREASE_DEGREES = 30;

/** The corners of a polygon, counted from zero, that make its triangles. It handles concave polygons. */
export function triangulate(positions: ArrayLike<number>, vertices: ArrayLike<number>): number[] {
  const count = vertices.length;
  if (count < 4) return count === 3 ? [0, 1, 2] : [];
  const at = (corner: number, axis: number): number => positions[vertices[corner % count]! * 3 + (axis % 3)]!;
  // Newell's normal gives the best plane to project onto, and the winding there.
  const normal = [0, 0, 0];
  for (let corner = 0; corner < count; corner++) {
    for (let axis = 0; axis < 3; axis++)
      normal[axis]! +=
        (at(corner, axis + 1) - at(corner + 1, axis + 1)) * (at(corner, axis + 2) + at(corner + 1, axis + 2));
  }
  const facing = normal.reduce((best, value, axis) => (Math.abs(value) > Math.abs(normal[best]!) ? axis : best), 0);
  const [u, v] = normal[facing]! > 0 ? [facing + 1, facing + 2] : [facing + 2, facing + 1];
  const turn = (a: number, b: number, c: number): number =>
    (at(b, u) - at(a, u)) * (at(c, v) - at(a, v)) - (at(b, v) - at(a, v)) * (at(c, u) - at(a, u));

  if (count === 4) return turn(0, 1, 2) >= 0 && turn(0, 2, 3) >= 0 ? [0, 1, 2, 0, 2, 3] : [1, 2, 3, 1, 3, 0];
  const corners = Array.from({ length: count }, (_, corner) => corner);
  if (count > MAX_CONCAVE_CORNERS || corners.every((corner) => turn(corner, corner + 1, corner + 2) >= 0))
    return corners.slice(2).flatMap((corner) => [0, corner - 1, corner]);
  const cut = earcut(corners.flatMap((corner) => [at(corner, u), at(corner, v)]));
  for (let first = 0; first < cut.length; first += 3) {
    if (turn(cut[first]!, cut[first + 1]!, cut[first + 2]!) < 0)
      [cut[first], cut[first + 1]] = [cut[first + 1]!, cut[first]!];
  }
  return cut;
}

/** An attribute's values, and for each triangle corner the one that it takes. */
export interface Stream {
  values: ArrayLike<number>;
  picks: ArrayLike<number>;
}

/** Builds a mesh from each corner's values. UVs come with v up. Normals are made where they are absent or zero. */
export function meshOfCorners(
  streams: { POSITION: Stream } & Record<string, Stream | undefined>,
  creaseDegrees = CREASE_DEGREES,
): Triangles {
  const attributes = {} as Attributes;
  for (const [semantic, stream] of Object.entries(streams)) {
    if (!stream) continue;
    const values = gather(stream.values, widthOf(semantic), stream.picks);
    const isUv = semantic.startsWith('TEXCOORD');
    attributes[semantic] =
      semantic === 'POSITION' ? values : values.map((value, at) => (isUv && at % 2 ? 1 - (value || 0) : value || 0));
  }
  const { NORMAL, ...others } = attributes;
  const indices = sequence(streams.POSITION.picks.length);
  let blank = 0;
  for (let at = 0; NORMAL && at < NORMAL.length; at += 3)
    if (!NORMAL[at] && !NORMAL[at + 1] && !NORMAL[at + 2]) blank++;
  if (!NORMAL || blank > indices.length / 100) return withSmoothNormals({ indices, attributes: others }, creaseDegrees);
  return weld({ indices, attributes: { ...others, NORMAL: normalise(NORMAL) } });
}
