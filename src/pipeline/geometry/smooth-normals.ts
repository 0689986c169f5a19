import { distinctCorners, release, valuesAt, type Stream } from './corners';
import { faceNormals, meshOfStreams, normalise, streamsOf, type Triangles } from './triangles';

/** The tip of a cone meets many faces. Looking at this many keeps the cost linear. */
const MAX_NEIGHBOURS = 64;
/** Faces that a file says are smooth stay apart past this, or the two sides of a sheet would cancel out. */
const FOLD_DEGREES = 135;
const FLAT_DEGREES = 1;

/** What a file says about which faces blend into each other. */
export interface Smoothing {
  /** For each triangle. Those of one group blend, and those of group 0 are flat. */
  groups?: ArrayLike<number>;
  /** Groups are bit masks, as in 3ds Max, and blend if they share a bit. */
  masks?: boolean;
  /** A number for each corner. Corners at one position blend only if it is the same. */
  islands?: Stream;
}

/** Among `groups` that are not masks, it marks triangles that blend by the crease angle. */
export const NO_GROUP = -1;

const cosine = (degrees: number): number => Math.cos((degrees * Math.PI) / 180);

/** The corners at each vertex: those of vertex `v` are from `starts[v]` up to `starts[v + 1]`. */
function cornersByVertex(indices: Uint32Array, vertices: number): { starts: Uint32Array; corners: Uint32Array } {
  const starts = new Uint32Array(vertices + 1);
  for (let corner = 0; corner < indices.length; corner++) starts[indices[corner]!]!++;
  for (let vertex = 1; vertex <= vertices; vertex++) starts[vertex]! += starts[vertex - 1]!;
  const corners = new Uint32Array(indices.length);
  for (let corner = 0; corner < indices.length; corner++) corners[--starts[indices[corner]!]!] = corner;
  return { starts, corners };
}

/** The cosine of a corner's angle, times the lengths of its two edges. */
function edgeProduct(points: Float32Array, indices: Uint32Array, corner: number): number {
  const first = corner - (corner % 3);
  const own = indices[corner]! * 3;
  const next = indices[first + ((corner + 1) % 3)]! * 3;
  const last = indices[first + ((corner + 2) % 3)]! * 3;
  let sum = 0;
  for (let axis = 0; axis < 3; axis++)
    sum += (points[next + axis]! - points[own + axis]!) * (points[last + axis]! - points[own + axis]!);
  return sum;
}

/**
 * Normals that blend across edges which bend less than `creaseDegrees`, or as `smoothing` says.
 * A face counts by its area and its angle at the corner, so that it hardly matters how it was cut into triangles.
 */
export function smoothNormals(
  positions: Stream,
  creaseDegrees: number,
  { groups, masks, islands }: Smoothing = {},
): { values: Float32Array; picks: Int32Array } {
  const sized = { ...positions, width: 3 };
  const { indices, firsts } = distinctCorners(islands ? [sized, { ...islands, width: 1 }] : [sized]);
  const points = valuesAt(sized, firsts);
  const { starts, corners } = cornersByVertex(indices, firsts.length);
  const faces = faceNormals({ indices, attributes: { POSITION: points } });
  const crease = cosine(creaseDegrees);
  const fold = cosine(FOLD_DEGREES);
  const flat = cosine(FLAT_DEGREES);

  // Room that is never written takes no memory.
  const values = new Float32Array(indices.length * 3);
  let made = 0;
  const picks = new Int32Array(indices.length);
  // For each face around a vertex: its unit normal and its weight.
  const around = new Float64Array(MAX_NEIGHBOURS * 4);
  const groupsAround = new Int32Array(MAX_NEIGHBOURS);
  for (let vertex = 0; vertex < firsts.length; vertex++) {
    const start = starts[vertex]!;
    const end = starts[vertex + 1]!;
    const count = Math.min(end - start, MAX_NEIGHBOURS);
    for (let at = 0; at < count; at++) {
      const corner = corners[start + Math.floor((at * (end - start)) / count)]!;
      const face = corner - (corner % 3);
      const area = Math.sqrt(faces[face]! ** 2 + faces[face + 1]! ** 2 + faces[face + 2]! ** 2);
      for (let axis = 0; axis < 3; axis++) around[at * 4 + axis] = faces[face + axis]! / area;
      around[at * 4 + 3] = area * Math.atan2(area, edgeProduct(points, indices, corner));
      groupsAround[at] = groups ? groups[face / 3]! : NO_GROUP;
    }
    let lastX = Number.NaN;
    let lastY = 0;
    let lastZ = 0;
    for (let entry = start; entry < end; entry++) {
      const corner = corners[entry]!;
      const face = corner - (corner % 3);
      const ownX = faces[face]!;
      const ownY = faces[face + 1]!;
      const ownZ = faces[face + 2]!;
      const group = groups ? groups[face / 3]! | 0 : NO_GROUP;
      const least =
        (!group ? flat : group === NO_GROUP && !masks ? crease : fold) * Math.sqrt(ownX ** 2 + ownY ** 2 + ownZ ** 2);
      let x = 0;
      let y = 0;
      let z = 0;
      for (let at = 0; at < count * 4; at += 4) {
        const other = groupsAround[at >> 2]!;
        if (other !== group && !(masks && other & group)) continue;
        if (!(ownX * around[at]! + ownY * around[at + 1]! + ownZ * around[at + 2]! >= least)) continue;
        x += around[at]! * around[at + 3]!;
        y += around[at + 1]! * around[at + 3]!;
        z += around[at + 2]! * around[at + 3]!;
      }
      if (!x && !y && !z) {
        x = ownX;
        y = ownY;
        z = ownZ;
      }
      if (x !== lastX || y !== lastY || z !== lastZ) {
        const length = Math.sqrt(x * x + y * y + z * z);
        values[made++] = (lastX = x) / length;
        values[made++] = (lastY = y) / length;
        values[made++] = (lastZ = z) / length;
      }
      picks[corner] = made / 3 - 1;
    }
  }
  release(indices, firsts, points, starts, corners, faces);
  return { values: normalise(values.subarray(0, made)), picks };
}

/** Normals that blend across edges which bend less than `creaseDegrees`, and stay sharp at the others. */
export function withSmoothNormals<T extends Triangles>(mesh: T, creaseDegrees: number): T {
  const NORMAL = smoothNormals({ values: mesh.attributes.POSITION, picks: mesh.indices }, creaseDegrees);
  return { ...mesh, ...meshOfStreams({ ...streamsOf(mesh), NORMAL }) };
}
