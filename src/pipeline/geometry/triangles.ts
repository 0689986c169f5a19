// Plain triangle meshes in float arrays: what importers build, and what AR export and posters work on.
import { mat3, mat4, type ReadonlyMat4 } from 'gl-matrix';
import { distinctCorners, release, valuesAt, type Stream } from './corners';

export type Attributes = { POSITION: Float32Array } & Record<string, Float32Array | undefined>;

export interface Triangles {
  indices: Uint32Array;
  /** By glTF's names. Colours always have four channels. */
  attributes: Attributes;
}

export function widthOf(semantic: string): number {
  return semantic === 'POSITION' || semantic === 'NORMAL' ? 3 : semantic.startsWith('TEXCOORD') ? 2 : 4;
}

export const vertexCount = ({ attributes }: Triangles): number => attributes.POSITION.length / 3;
export const triangleCount = (meshes: readonly Triangles[]): number =>
  meshes.reduce((sum, { indices }) => sum + indices.length / 3, 0);

export function attributesOf({ attributes }: Triangles): [string, Float32Array][] {
  return Object.entries(attributes).filter((entry): entry is [string, Float32Array] => entry[1] !== undefined);
}

export function sequence(length: number): Uint32Array {
  const numbers = new Uint32Array(length);
  for (let at = 0; at < length; at++) numbers[at] = at;
  return numbers;
}

export function gather(values: ArrayLike<number>, width: number, picks: ArrayLike<number>): Float32Array {
  const picked = new Float32Array(picks.length * width);
  for (let at = 0; at < picks.length; at++) {
    for (let channel = 0; channel < width; channel++)
      picked[at * width + channel] = values[picks[at]! * width + channel]!;
  }
  return picked;
}

export function withVertices<T extends Triangles>(mesh: T, picks: Uint32Array, indices: Uint32Array): T {
  const picked = attributesOf(mesh).map(([semantic, values]) => [semantic, gather(values, widthOf(semantic), picks)]);
  return { ...mesh, indices, attributes: Object.fromEntries(picked) as Attributes };
}

/** Gives every corner a vertex of its own. */
export function unweld<T extends Triangles>(mesh: T): T {
  return withVertices(mesh, mesh.indices, sequence(mesh.indices.length));
}

/** Keeps only the vertices that `indices` use, in the order of their first use. */
export function compact<T extends Triangles>(mesh: T, indices = mesh.indices): T {
  const renamed = new Int32Array(vertexCount(mesh)).fill(-1);
  const picks = new Uint32Array(Math.min(renamed.length, indices.length));
  let count = 0;
  const next = indices.map((old) => {
    if (renamed[old]! < 0) picks[(renamed[old] = count++)] = old;
    return renamed[old]!;
  });
  return withVertices(mesh, picks.subarray(0, count), next);
}

/** For each vertex, the first vertex with the same values in all of `streams`. */
export function firstDuplicates(
  streams: readonly { values: Float32Array; width: number }[],
  count: number,
): Uint32Array {
  const picks = sequence(count);
  const { indices, firsts } = distinctCorners(streams.map((stream) => ({ ...stream, picks })));
  for (let vertex = 0; vertex < count; vertex++) indices[vertex] = firsts[indices[vertex]!]!;
  release(picks, firsts);
  return indices;
}

/** A mesh with one vertex for all corners that are equal in every stream, in the order of their first use. */
export function meshOfStreams(streams: Record<string, Stream | undefined>): Triangles {
  const sized = Object.entries(streams).flatMap(([semantic, stream]) =>
    stream ? [{ semantic, values: stream.values, picks: stream.picks, width: stream.width ?? widthOf(semantic) }] : [],
  );
  const { indices, firsts } = distinctCorners(sized);
  const attributes = Object.fromEntries(sized.map((stream) => [stream.semantic, valuesAt(stream, firsts)]));
  release(firsts);
  return { indices, attributes: attributes as Attributes };
}

export const streamsOf = (mesh: Triangles): Record<string, Stream> =>
  Object.fromEntries(attributesOf(mesh).map(([semantic, values]) => [semantic, { values, picks: mesh.indices }]));

/** Merges vertices that are equal in every attribute. */
export const weld = <T extends Triangles>(mesh: T): T => ({ ...mesh, ...meshOfStreams(streamsOf(mesh)) });

/** Joins meshes. A missing attribute is filled with white if it is a colour, and otherwise with zero. */
export function concatenate<T extends Triangles>(meshes: readonly T[]): T {
  if (meshes.length === 1) return meshes[0]!;
  const total = meshes.reduce((sum, mesh) => sum + vertexCount(mesh), 0);
  const attributes = {} as Attributes;
  const indices = new Uint32Array(triangleCount(meshes) * 3);
  let vertices = 0;
  let corners = 0;
  for (const mesh of meshes) {
    for (const [semantic, values] of attributesOf(mesh)) {
      attributes[semantic] ??= new Float32Array(total * widthOf(semantic)).fill(semantic === 'COLOR_0' ? 1 : 0);
      attributes[semantic].set(values, vertices * widthOf(semantic));
    }
    for (const vertex of mesh.indices) indices[corners++] = vertex + vertices;
    vertices += vertexCount(mesh);
  }
  return { ...meshes[0]!, indices, attributes };
}

export function reversed(indices: Uint32Array): Uint32Array {
  return indices.map((_, at) => indices[at + [0, 1, -1][at % 3]!]!);
}

export function normalise(vectors: Float32Array): Float32Array {
  for (let at = 0; at < vectors.length; at += 3) {
    const x = vectors[at]!;
    const y = vectors[at + 1]!;
    const z = vectors[at + 2]!;
    const length = Math.sqrt(x * x + y * y + z * z);
    const valid = length > 1e-30 && length < Infinity;
    vectors[at] = valid ? x / length : 0;
    vectors[at + 1] = valid ? y / length : 1;
    vectors[at + 2] = valid ? z / length : 0;
  }
  return vectors;
}

/** Each triangle's normal, as long as twice its area. */
export function faceNormals({ indices, attributes: { POSITION: p } }: Triangles): Float32Array {
  const normals = new Float32Array(indices.length);
  for (let at = 0; at < indices.length; at += 3) {
    const a = indices[at]! * 3;
    const b = indices[at + 1]! * 3;
    const c = indices[at + 2]! * 3;
    const ux = p[b]! - p[a]!;
    const uy = p[b + 1]! - p[a + 1]!;
    const uz = p[b + 2]! - p[a + 2]!;
    const vx = p[c]! - p[a]!;
    const vy = p[c + 1]! - p[a + 1]!;
    const vz = p[c + 2]! - p[a + 2]!;
    normals[at] = uy * vz - uz * vy;
    normals[at + 1] = uz * vx - ux * vz;
    normals[at + 2] = ux * vy - uy * vx;
  }
  return normals;
}

/** glTF requires flat shading for a mesh that has no normals. */
export function withFlatNormals<T extends Triangles>(mesh: T): T {
  const faces = new Uint32Array(mesh.indices.length);
  for (let corner = 0; corner < faces.length; corner++) faces[corner] = corner / 3;
  const NORMAL = { values: normalise(faceNormals(mesh)), picks: faces };
  const flat = meshOfStreams({ ...streamsOf(mesh), NORMAL });
  release(faces, NORMAL.values);
  return { ...mesh, ...flat };
}

/** `m` is column-major with columns of `stride` numbers. A fourth column moves the vectors. */
function multiply(vectors: Float32Array, m: ArrayLike<number>, stride: number): Float32Array {
  const result = new Float32Array(vectors.length);
  for (let at = 0; at < vectors.length; at += 3) {
    for (let row = 0; row < 3; row++) {
      const moved = stride === 4 ? m[12 + row]! : 0;
      result[at + row] =
        m[row]! * vectors[at]! + m[stride + row]! * vectors[at + 1]! + m[2 * stride + row]! * vectors[at + 2]! + moved;
    }
  }
  return result;
}

function turnedTangents(tangents: Float32Array, matrix: ReadonlyMat4): Float32Array {
  const directions = normalise(
    multiply(
      tangents.filter((_, at) => at % 4 < 3),
      mat3.fromMat4(mat3.create(), matrix),
      3,
    ),
  );
  const handedness = mat4.determinant(matrix) < 0 ? -1 : 1;
  return tangents.map((value, at) => (at % 4 < 3 ? directions[at - (at >> 2)]! : value * handedness));
}

/** Applies any matrix, shear too. A mirroring matrix reverses the winding, so that faces still point outwards. */
export function transformed<T extends Triangles>(mesh: T, matrix: ReadonlyMat4): T {
  const { POSITION, NORMAL, TANGENT } = mesh.attributes;
  const normalMatrix = mat3.normalFromMat4(Array<number>(9), matrix) ?? mat3.create();
  return {
    ...mesh,
    indices: mat4.determinant(matrix) < 0 ? reversed(mesh.indices) : mesh.indices,
    attributes: {
      ...mesh.attributes,
      POSITION: multiply(POSITION, matrix, 4),
      NORMAL: NORMAL && normalise(multiply(NORMAL, normalMatrix, 3)),
      TANGENT: TANGENT && turnedTangents(TANGENT, matrix),
    },
  };
}
