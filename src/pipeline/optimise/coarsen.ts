// Simplifies a web model's meshes for its preview. Nodes, primitives and attribute types stay as they are.
import { MathUtils, type Accessor, type Document, type Primitive } from '@gltf-transform/core';
import { MeshoptEncoder } from 'meshoptimizer/encoder';
import { createIndices, isTriangles, readTriangles } from '../geometry/primitives';
import { boundsOf, modelBounds, nodesOf, sizeOf } from '../geometry/surfaces';
import { attributesOf, compact, triangleCount, vertexCount, type Triangles } from '../geometry/triangles';
import { powerOfTwoBelow } from './quantise';
import { simplify } from './simplify';

const ENOUGH_TRIANGLES = 2500;
/** Shares of the model's diagonal that a surface may move, tried in turn until few enough triangles are left. */
const ERRORS = [0.003, 0.006, 0.01];
const WEIGHTS = { NORMAL: 0.05, TEXCOORD: 0.3, COLOR: 0.5, WEIGHTS: 0.1 };
/** The spacing of positions as a share of the diagonal, and of UVs. */
const POSITION_STEP = 1 / 500;
const UV_STEP = 1 / 512;

interface Piece {
  primitive: Primitive;
  mesh: Triangles;
  /** The model's diagonal in the mesh's own units. */
  diagonal: number;
}

function piecesOf(document: Document): Piece[] {
  const diagonal = Math.hypot(...sizeOf(modelBounds(document)));
  const pieces = new Map<Primitive, Piece>();
  for (const node of nodesOf(document)) {
    for (const primitive of node.getMesh()?.listPrimitives() ?? []) {
      if (pieces.has(primitive) || !isTriangles(primitive) || primitive.listTargets().length) continue;
      const mesh = readTriangles(primitive);
      // Skins and instances are scaled elsewhere. Using the mesh's own size errs towards more detail.
      const scaledElsewhere = node.getSkin() ?? node.getExtension('EXT_mesh_gpu_instancing');
      const scale = Math.max(...node.getWorldScale().map(Math.abs));
      const own = scaledElsewhere || !scale ? Math.hypot(...sizeOf(boundsOf([mesh]))) : diagonal / scale;
      pieces.set(primitive, { primitive, mesh, diagonal: own });
    }
  }
  return [...pieces.values()];
}

function storedLike(accessor: Accessor, values: Float32Array, step: number): Accessor {
  const type = accessor.getComponentType();
  const normalized = accessor.getNormalized();
  const array = accessor.getArray()!.slice(0, values.length);
  const whole = !(array instanceof Float32Array);
  const top = whole ? MathUtils.encodeNormalizedInt(1, type) : Infinity;
  const exact = normalized ? step * (top + 1) : step;
  const spacing = whole ? Math.max(1, exact) : exact;
  values.forEach((value, at) => {
    const stored = normalized ? value * top : value;
    array[at] = spacing ? Math.min(top, Math.round(stored / spacing) * spacing) : stored;
  });
  return accessor.clone().setArray(array);
}

function store(document: Document, { primitive, diagonal }: Piece, simple: Triangles): void {
  const indices = simple.indices.slice();
  // It renumbers the vertices as well as ordering the triangles. Only the order is wanted.
  const [renamed] = MeshoptEncoder.reorderMesh(indices, true, true);
  const original = new Uint32Array(renamed.length);
  renamed.forEach((name, vertex) => (original[name] = vertex));
  const mesh = compact(
    simple,
    indices.map((name) => original[name]!),
  );
  primitive.setIndices(createIndices(document, mesh.indices, vertexCount(mesh)));
  for (const [semantic, values] of attributesOf(mesh)) {
    const step =
      semantic === 'POSITION'
        ? powerOfTwoBelow(diagonal * POSITION_STEP)
        : semantic.startsWith('TEXCOORD')
          ? UV_STEP
          : 0;
    primitive.setAttribute(semantic, storedLike(primitive.getAttribute(semantic)!, values, step));
  }
}

export async function coarsen(document: Document): Promise<void> {
  await MeshoptEncoder.ready;
  const pieces = piecesOf(document);
  let meshes = pieces.map(({ mesh }) => mesh);
  for (const error of ERRORS) {
    meshes = await Promise.all(
      pieces.map(({ mesh, diagonal }) =>
        simplify(mesh, { distance: error * diagonal, weights: WEIGHTS, flags: ['Permissive'] }),
      ),
    );
    if (triangleCount(meshes) <= ENOUGH_TRIANGLES) break;
  }
  pieces.forEach((piece, at) => store(document, piece, meshes[at]!));
  for (const accessor of document.getRoot().listAccessors())
    if (accessor.listParents().length === 1) accessor.dispose();
}
