import { MeshoptSimplifier, type SimplifierFlags } from 'meshoptimizer/simplifier';
import { boundsOf, sizeOf } from '../geometry/surfaces';
import { attributesOf, compact, triangleCount, vertexCount, widthOf, type Triangles } from '../geometry/triangles';

/** The simplifier takes this many numbers a vertex, besides its position. */
const MAX_CHANNELS = 32;

export interface Tolerance {
  /** How far the surface may move, in the mesh's own units. */
  distance: number;
  /** How much a change of each attribute counts, by the start of its name. */
  weights: Record<string, number>;
  minTriangles?: number;
  flags?: SimplifierFlags[];
  /** One for each vertex that must stay. */
  locked?: Uint8Array;
}

/** Removes triangles for as long as the measured error stays within the tolerance. */
export async function simplify<T extends Triangles>(
  mesh: T,
  { distance, weights, minTriangles = 0, flags = [], locked }: Tolerance,
): Promise<T> {
  await MeshoptSimplifier.ready;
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
  const target = Math.min(mesh.indices.length, Math.floor(minTriangles) * 3);
  const [indices] = MeshoptSimplifier.simplifyWithAttributes(
    mesh.indices,
    mesh.attributes.POSITION,
    3,
    packed,
    channels.length,
    channels.map(({ weight }) => weight),
    locked ?? null,
    target,
    distance,
    ['ErrorAbsolute', ...flags],
  );
  return indices.length && indices.length < mesh.indices.length ? compact(mesh, indices) : mesh;
}

const WEIGHTS = { NORMAL: 0.2, TEXCOORD: 0.5, COLOR: 0.3, WEIGHTS: 0.2 };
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
        }),
      ),
    );
  }
  // What is left is a soup of loose triangles, which only clustering can reduce.
  const share = maxTriangles / triangleCount(meshes);
  if (share >= 1) return meshes;
  const cluster = (mesh: T): Uint32Array =>
    MeshoptSimplifier.simplifySloppy(
      mesh.indices,
      mesh.attributes.POSITION,
      3,
      null,
      Math.floor(triangleCount([mesh]) * share) * 3,
      1,
    )[0];
  return meshes.map((mesh) => compact(mesh, cluster(mesh))).filter(({ indices }) => indices.length);
}
