import { joinedCorners } from '../../geometry/shells';
import { faceNormals, normalise, vertexCount, type Triangles } from '../../geometry/triangles';

/** The two halves of a bent quad differ a little, and each side may cut it along another diagonal. */
const OPPOSITE = -0.9;
/** The middle of a fan is not searched, which keeps the cost linear. Its triangles' other corners decide. */
const MAX_NEIGHBOURS = 64;

/**
 * For each triangle, one that covers it and faces the other way, or -1. The two sides of a polygon are often cut into
 * other triangles, so this compares corners: each of the three must open into a corner of the other side.
 */
export function twinsOf(mesh: Triangles): Int32Array {
  const points = mesh.attributes.POSITION;
  const corners = joinedCorners(mesh);
  const normals = normalise(faceNormals(mesh));
  // The corners at one position, as a linked list.
  const first = new Int32Array(vertexCount(mesh)).fill(-1);
  const next = new Int32Array(corners.length);
  corners.forEach((vertex, corner) => {
    next[corner] = first[vertex]!;
    first[vertex] = corner;
  });

  const edge = (corner: number, steps: number, axis: number): number =>
    points[corners[corner - (corner % 3) + ((corner + steps) % 3)]! * 3 + axis]! - points[corners[corner]! * 3 + axis]!;

  /** Positive if the middle of the corner `own` lies to the left of an edge of the corner `other`. */
  function side(own: number, other: number, steps: number): number {
    let turn = 0;
    for (let axis = 0; axis < 3; axis++) {
      const u = (axis + 1) % 3;
      const v = (axis + 2) % 3;
      const across =
        edge(other, steps, u) * (edge(own, 1, v) + edge(own, 2, v)) -
        edge(other, steps, v) * (edge(own, 1, u) + edge(own, 2, u));
      turn += across * normals[other - (other % 3) + axis]!;
    }
    return turn;
  }

  /** The triangle that a corner opens into, -1 if there is none, and undefined at the middle of a fan. */
  function twinAt(corner: number): number | undefined {
    const own = corner - (corner % 3);
    let seen = 0;
    for (let other = first[corners[corner]!]!; other >= 0; other = next[other]!) {
      if (++seen > MAX_NEIGHBOURS) return undefined;
      const face = other - (other % 3);
      const cosine =
        normals[own]! * normals[face]! +
        normals[own + 1]! * normals[face + 1]! +
        normals[own + 2]! * normals[face + 2]!;
      if (cosine > OPPOSITE) continue;
      if (side(corner, other, 1) >= 0 && side(corner, other, 2) <= 0) return face / 3;
    }
    return -1;
  }

  return new Int32Array(corners.length / 3).map((_, triangle) => {
    let twin = -1;
    for (let corner = triangle * 3; corner < triangle * 3 + 3; corner++) {
      const found = twinAt(corner);
      if (found === -1) return -1;
      twin = found ?? twin;
    }
    return twin;
  });
}
