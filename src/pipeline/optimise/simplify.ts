import { MeshoptSimplifier, type SimplifierFlags } from 'meshoptimizer/simplifier';
import { collectGarbage } from '../collect-garbage';
import { usedVertices } from '../geometry/pick-vertices';
import { boundsOf, sizeOf } from '../geometry/surfaces';
import {
  attributesOf,
  compact,
  triangleCount,
  vertexCount,
  widthOf,
  withVertices,
  type Triangles,
} from '../geometry/triangles';
import { patchesOf } from './patches';

/** The simplifier takes this many numbers a vertex, besides its position. */
const MAX_CHANNELS = 32;
/** It needs up to 1,000 bytes a triangle, and WebAssembly never gives memory back. Larger meshes go in patches. */
const PATCH_TRIANGLES = 250_000;

/** A vertex that must stay, and one whose seam even a permissive simplifier must keep. */
export const LOCKED = 1;
export const PROTECTED = 2;

export interface Tolerance {
  /** How far the surface may move, in the mesh's own units. */
  distance: number;
  /** How much a change of each attribute counts, by the start of its name. */
  weights: Record<string, number>;
  minTriangles?: number;
  flags?: SimplifierFlags[];
  /** One for each vertex that must stay. */
  locked?: Uint8Array;
  /** Sets further locks for the vertices of one patch. */
  addLocks?(patch: Triangles, locks: Uint8Array): void;
  /** Patches may part from each other by the distance. */
  mayCrack?: boolean;
}

/** `reduce` gets each patch as a mesh of its own, with its share of the whole. The result indexes the whole mesh. */
function byPatch(
  mesh: Triangles,
  locked: Uint8Array | undefined,
  reduce: (patch: Triangles, locks: Uint8Array, share: number) => Uint32Array,
): Uint32Array {
  const count = vertexCount(mesh);
  if (Math.max(mesh.indices.length, count) <= PATCH_TRIANGLES * 3)
    return reduce(mesh, locked?.slice() ?? new Uint8Array(count), 1);
  const result = new Uint32Array(mesh.indices.length);
  let length = 0;
  for (const corners of patchesOf(mesh, PATCH_TRIANGLES)) {
    collectGarbage();
    const { vertices, indices } = usedVertices(corners, count);
    const locks = new Uint8Array(vertices.length).map((_, at) => locked?.[vertices[at]!] ?? 0);
    const reduced = reduce(withVertices(mesh, vertices, indices), locks, corners.length / mesh.indices.length);
    for (let at = 0; at < reduced.length; at++) result[length++] = vertices[reduced[at]!]!;
  }
  return length < result.length ? result.slice(0, length) : mesh.indices;
}

function packedAttributes(mesh: Triangles, weights: Tolerance['weights']): { packed: Float32Array; weights: number[] } {
  const channels = attributesOf(mesh)
    .flatMap(([semantic, values]) => {
      const weight = weights[semantic] ?? weights[semantic.replace(/_\d$/, '')];
      const width = widthOf(semantic);
      return weight ? Array.from({ length: width }, (_, channel) => ({ values, width, channel, weight })) : [];
    })
    .slice(0, MAX_CHANNELS);
  const packed = new Float32Array(vertexCount(mesh) * channels.length);
  channels.forEach(({ values, width, channel }, column) => {
    for (let vertex = 0; vertex * width < values.length; vertex++)
      packed[vertex * channels.length + column] = values[vertex * width + channel]!;
  });
  return { packed, weights: channels.map(({ weight }) => weight) };
}

/** The triangles that are left within the tolerance. The simplifier must be ready. */
export function simplifiedIndices(mesh: Triangles, tolerance: Tolerance): Uint32Array {
  const { distance, minTriangles = 0, flags = [], locked, addLocks, mayCrack } = tolerance;
  const isCut = triangleCount([mesh]) > PATCH_TRIANGLES && !mayCrack && !flags.includes('LockBorder');
  const indices = byPatch(mesh, locked, (patch, locks, share) => {
    const { packed, weights } = packedAttributes(patch, tolerance.weights);
    addLocks?.(patch, locks);
    return MeshoptSimplifier.simplifyWithAttributes(
      patch.indices,
      patch.attributes.POSITION,
      3,
      packed,
      weights.length,
      weights,
      locks,
      Math.min(patch.indices.length, Math.floor(minTriangles * share) * 3),
      distance,
      ['ErrorAbsolute', ...flags, ...(isCut ? (['LockBorder'] as const) : [])],
    )[0];
  });
  // The borders were only locked to hold the patches together.
  const fitsNow = isCut && indices.length > 0 && indices.length <= PATCH_TRIANGLES * 3;
  return fitsNow ? simplifiedIndices({ ...mesh, indices }, tolerance) : indices;
}

/** Merges nearby vertices whatever joins them, which alone can reduce a soup of loose triangles. */
export const clustered = (mesh: Triangles, triangles: number, locked?: Uint8Array): Uint32Array =>
  byPatch(mesh, locked, ({ indices, attributes }, locks, share) => {
    const target = Math.floor(triangles * share) * 3;
    return MeshoptSimplifier.simplifySloppy(indices, attributes.POSITION, 3, locked ? locks : null, target, 1)[0];
  });

/** Removes triangles for as long as the measured error stays within the tolerance. */
export async function simplify<T extends Triangles>(mesh: T, tolerance: Tolerance): Promise<T> {
  await MeshoptSimplifier.ready;
  const indices = simplifiedIndices(mesh, tolerance);
  return indices.length && indices.length < mesh.indices.length ? compact(mesh, indices) : mesh;
}

/** For a reduction to a number of triangles. */
export const WEIGHTS = { NORMAL: 0.2, TEXCOORD: 0.5, COLOR: 0.3, WEIGHTS: 0.2 };
/** Shares of the model's size. Past the second, seams may be crossed and specks dropped. */
const FIRST_ERROR = 1e-4;
const ROUGH_ERROR = 2e-3;

/**
 * Reduces meshes to a triangle budget. They share one rising error bound, so flat parts are reduced first.
 * `keeps` gives the vertices that stay for as long as the error is small.
 */
export async function simplifyTo<T extends Triangles>(
  source: T[],
  maxTriangles: number,
  keeps?: (mesh: T) => Uint8Array | undefined,
): Promise<T[]> {
  if (triangleCount(source) <= maxTriangles) return source;
  const sizes = source.map((mesh) => Math.hypot(...sizeOf(boundsOf([mesh]))));
  const size = Math.max(...sizes);
  let meshes = source;
  for (let error = FIRST_ERROR; error < 1 && triangleCount(meshes) > maxTriangles; error *= 2) {
    const share = (0.95 * maxTriangles) / triangleCount(meshes);
    const flags: SimplifierFlags[] = error > ROUGH_ERROR ? ['Permissive', 'Prune'] : [];
    meshes = await Promise.all(
      meshes.map((mesh) =>
        simplify(mesh, {
          distance: error * size,
          weights: WEIGHTS,
          minTriangles: triangleCount([mesh]) * share,
          flags,
          locked: error > ROUGH_ERROR ? undefined : keeps?.(mesh),
          mayCrack: error > ROUGH_ERROR,
        }),
      ),
    );
  }
  const share = maxTriangles / triangleCount(meshes);
  if (share >= 1) return meshes;
  return meshes
    .map((mesh) => compact(mesh, clustered(mesh, triangleCount([mesh]) * share)))
    .filter(({ indices }) => indices.length);
}
