// Reduces a large model by choosing among its own vertices, so that none of its attributes is copied meanwhile.
import { MeshoptSimplifier } from 'meshoptimizer/simplifier';
import { attributesOf, triangleCount, vertexCount, widthOf, type Triangles } from '../geometry/triangles';
import { clustered, LOCKED, PROTECTED, simplifiedIndices, WEIGHTS } from './simplify';

export interface Reducible {
  mesh: Triangles;
  /** How often it counts. */
  copies: number;
  /** The model's diagonal in the mesh's own units. */
  size: number;
  /** One for each vertex that stays for as long as the error is small. */
  locked?: Uint8Array;
  textured: boolean;
}

/** Shares of the model's diagonal. In the rough rounds, borders and seams may move. */
const FINE_ERRORS = [1e-4, 4e-4, 1.6e-3];
const ROUGH_ERRORS = [3e-3, 1e-2, 5e-2];
/** UVs that were projected on a rough scan have seams everywhere. Keeping them would take all of the triangles. */
const RAGGED_SHARE = 0.05;

/** The outermost vertices along each axis, which give the mesh its size. */
function outermost({ indices, attributes: { POSITION } }: Triangles): number[] {
  return [0, 1, 2].flatMap((axis) => {
    let low = indices[0]!;
    let high = low;
    for (let corner = 0; corner < indices.length; corner++) {
      const vertex = indices[corner]!;
      if (POSITION[vertex * 3 + axis]! < POSITION[low * 3 + axis]!) low = vertex;
      if (POSITION[vertex * 3 + axis]! > POSITION[high * 3 + axis]!) high = vertex;
    }
    return [low, high];
  });
}

/** Sharp edges may be crossed, or a faceted mesh would stay whole. The seams of UVs and of joints may not. */
function protectSeams(patch: Triangles, locks: Uint8Array, textured: boolean): void {
  const seams = new Set<number>();
  const firsts = MeshoptSimplifier.generatePositionRemap(patch.attributes.POSITION, 3);
  for (const [semantic, values] of attributesOf(patch)) {
    if (!/^(TEXCOORD|JOINTS)/.test(semantic)) continue;
    const width = widthOf(semantic);
    for (let at = 0; at < values.length; at++) {
      const vertex = Math.floor(at / width);
      if (values[at] !== values[firsts[vertex]! * width + (at % width)]) seams.add(vertex);
    }
  }
  if (!textured && !patch.attributes.JOINTS_0 && seams.size > locks.length * RAGGED_SHARE) return;
  for (const vertex of seams) locks[vertex]! |= PROTECTED;
}

/** The triangles that are left of each mesh. They share one rising error bound, so flat parts are reduced first. */
export async function reduceTo(pieces: readonly Reducible[], maxTriangles: number): Promise<Uint32Array[]> {
  await MeshoptSimplifier.ready;
  const meshes = pieces.map(({ mesh }) => ({ ...mesh }));
  const drawn = (): number => meshes.reduce((sum, mesh, at) => sum + triangleCount([mesh]) * pieces[at]!.copies, 0);
  const extremes = meshes.map(outermost);
  function locksOf(at: number, others?: Uint8Array): Uint8Array {
    const locks = others?.slice() ?? new Uint8Array(vertexCount(meshes[at]!));
    for (const vertex of extremes[at]!) locks[vertex] = LOCKED;
    return locks;
  }
  function round(reduce: (mesh: Triangles, at: number, triangles: number) => Uint32Array): void {
    const share = maxTriangles / drawn();
    for (const [at, mesh] of share < 1 ? meshes.entries() : []) {
      const indices = reduce(mesh, at, triangleCount([mesh]) * share * 0.95);
      if (indices.length) mesh.indices = indices;
    }
  }

  for (const error of FINE_ERRORS)
    round((mesh, at, minTriangles) =>
      simplifiedIndices(mesh, {
        distance: error * pieces[at]!.size,
        weights: WEIGHTS,
        minTriangles,
        flags: ['Permissive', 'LockBorder'],
        locked: locksOf(at, pieces[at]!.locked),
        addLocks: (patch, locks) => protectSeams(patch, locks, pieces[at]!.textured),
      }),
    );
  for (const error of ROUGH_ERRORS)
    round((mesh, at, minTriangles) =>
      simplifiedIndices(mesh, {
        distance: error * pieces[at]!.size,
        weights: WEIGHTS,
        minTriangles,
        flags: ['Permissive'],
        locked: locksOf(at),
        mayCrack: true,
      }),
    );
  round((mesh, at, triangles) => clustered(mesh, triangles, locksOf(at)));
  return meshes.map(({ indices }) => indices);
}
