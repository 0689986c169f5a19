// The surfaces that rugs and pictures are made of. Outlines lie in x and y, and z is the way that the product faces.
import earcut from 'earcut';
import { withSmoothNormals } from '../../../pipeline/geometry/smooth-normals';
import { reversed, type Triangles } from '../../../pipeline/geometry/triangles';
import { around, inset, inwardOf, type Point } from './polygon';

/** How far inside the outline, and at what z. A profile runs from the back, up the outside and then inwards. */
export type Profile = Point[];

/** Where a vertex is: in the plane, in metres along the outline, and in metres across the profile. */
export interface Place {
  point: Point;
  z: number;
  along: number;
  across: number;
  /** At right angles to its side of the outline. Zero on a face. */
  inward: Point;
}
export type UvOf = (place: Place) => Point;

const CREASE_DEGREES = { soft: 50, sharp: 20 };

export const tiled =
  (tile: number): UvOf =>
  ({ point }) => [point[0] / tile, -point[1] / tile];

function surface<T extends Pick<Place, 'point' | 'z'>>(
  places: T[],
  indices: number[],
  uvOf: (place: T) => Point,
): Triangles {
  return {
    indices: Uint32Array.from(indices),
    attributes: {
      POSITION: Float32Array.from(places.flatMap(({ point, z }) => [...point, z])),
      TEXCOORD_0: Float32Array.from(places.flatMap(uvOf)),
    },
  };
}

export function distances(points: Point[]): number[] {
  let sum = 0;
  return points.map(([x, y], at) => (at ? (sum += Math.hypot(x - points[at - 1]![0], y - points[at - 1]![1])) : 0));
}

/** A profile drawn round an outline, like a moulding. It ends square at a side that `covers` refuses. */
export function sweep(
  outline: Point[],
  profile: Profile,
  uvOf: UvOf,
  edges: keyof typeof CREASE_DEGREES = 'soft',
  covers: (side: number) => boolean = () => true,
): Triangles {
  const along = distances([...outline, outline[0]!]);
  const across = distances(profile);
  const places: Place[] = [];
  const indices: number[] = [];
  const rings = profile.map(([inside]) => inset(outline, inside, covers));
  outline.forEach((from, side) => {
    if (!covers(side)) return;
    const to = around(outline, side + 1);
    const length = along[side + 1]! - along[side]!;
    const inward = inwardOf(from, to);
    // Each side has vertices of its own, so that a grain runs straight into the mitre.
    rings.forEach((ring, row) => {
      if (row) indices.push(...[-2, -1, 1, -2, 1, 0].map((offset) => places.length + offset));
      for (const point of [ring[side]!, around(ring, side + 1)]) {
        const gone = ((point[0] - from[0]) * (to[0] - from[0]) + (point[1] - from[1]) * (to[1] - from[1])) / length;
        places.push({ point, z: profile[row]![1], along: along[side]! + gone, across: across[row]!, inward });
      }
    });
  });
  return withSmoothNormals(surface(places, indices, uvOf), CREASE_DEGREES[edges]);
}

export interface Vertex {
  point: Point;
  z: number;
  uv: Point;
}

/** A band between two lines of as many vertices, lit as if it were flat. Seen from the front, `inner` is on the left. */
export function ribbon(outer: Vertex[], inner: Vertex[]): Triangles {
  const vertices = outer.flatMap((vertex, at) => [vertex, inner[at]!]);
  const quads = outer.slice(1).flatMap((_, at) => [0, 2, 1, 1, 2, 3].map((offset) => 2 * at + offset));
  const { indices, attributes } = surface(vertices, quads, ({ uv }) => uv);
  return { indices, attributes: { ...attributes, NORMAL: Float32Array.from(vertices.flatMap(() => [0, 0, 1])) } };
}

/** The flat face within an outline, at one point of a profile. */
export function face(
  outline: Point[],
  [inside, z]: Point,
  side: 'front' | 'back',
  uvOf: UvOf,
  hole: Point[] = [],
): Triangles {
  const points = [...inset(outline, inside), ...hole];
  const { indices, attributes } = surface(
    points.map((point): Place => ({ point, z, along: 0, across: 0, inward: [0, 0] })),
    earcut(points.flat(), hole.length ? [outline.length] : []),
    uvOf,
  );
  const NORMAL = Float32Array.from(points.flatMap(() => [0, 0, side === 'front' ? 1 : -1]));
  return { indices: side === 'front' ? indices : reversed(indices), attributes: { ...attributes, NORMAL } };
}
