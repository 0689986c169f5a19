// Joins, simplifies and quantises the meshes of the web file, within an error that a close-up would not show.
import type { Document, Mesh, Node, Primitive } from '@gltf-transform/core';
import { isTriangles, readTriangles } from '../geometry/primitives';
import { boundsOf, nodesByMesh, ownDiagonal, sceneOf, sizeOf } from '../geometry/surfaces';
import {
  attributesOf,
  concatenate,
  transformed,
  vertexCount,
  weld,
  type Attributes,
  type Triangles,
} from '../geometry/triangles';
import { clamp } from '../images/colour';
import { gapsUnder, lockedBy, type Gaps } from './layers';
import { forgetLayouts, layoutOf } from './layout';
import { powerOfTwoBelow, storeQuantised } from './quantise';
import { simplify } from './simplify';
import { CLOSE_UP_PIXELS } from './textures';

/** In pixels of a close-up: how far a surface may move, and the spacing of positions and of UVs. */
const SURFACE_ERROR = 0.5;
const POSITION_STEP = 0.35;
const UV_STEP = 0.35;
/** Even where a texel is many pixels wide, a UV stays within this share of one, so that no palette's cell is missed. */
const COARSEST_UV_STEP = 1 / 1024;
/** UV error is far more visible than position error. */
const UV_WEIGHT = 30;
const MAX_STEPS = 65535;
const HEAVY_VERTICES = 30_000;

type Pieces = Map<Primitive, Triangles>;

const isPlain = (primitive: Primitive): boolean => isTriangles(primitive) && !primitive.listTargets().length;
/** A volume's thickness is in its mesh's own units, so those must stay. */
const hasVolume = (mesh: Mesh): boolean => mesh.listPrimitives().some((primitive) => layoutOf(primitive).volume);
const canBeRescaled = (node: Node): boolean =>
  !node.getSkin() &&
  !node.getExtension('EXT_mesh_gpu_instancing') &&
  node.getMesh()!.listPrimitives().every(isPlain) &&
  !hasVolume(node.getMesh()!);

/** Without the UV sets that no texture reads, and without tangents unless a material uses them. */
function readUsed(primitive: Primitive): Triangles {
  const { indices, attributes } = readTriangles(primitive);
  const { lastSet, tangents } = layoutOf(primitive);
  const used = Object.entries(attributes).filter(([name]) =>
    name === 'TANGENT' ? tangents : !name.startsWith('TEXCOORD') || Number(name.slice(-1)) <= lastSet,
  );
  // A texture needs its UV set to exist.
  const zeros = Array.from({ length: lastSet + 1 }, (_, set) => [
    `TEXCOORD_${set}`,
    attributes[`TEXCOORD_${set}`] ?? new Float32Array((attributes.POSITION.length / 3) * 2),
  ]);
  return { indices, attributes: Object.fromEntries([...zeros, ...used]) as Attributes };
}

/** Joins all static parts into one mesh, with a primitive for each layout group, to save draw calls. */
function joinStatic(document: Document, users: Map<Mesh, Node[]>): Pieces {
  const root = document.getRoot();
  const animated = new Set(
    root.listAnimations().flatMap((animation) => animation.listChannels().map((channel) => channel.getTargetNode())),
  );
  const moves = (node: Node | null): boolean => node !== null && (animated.has(node) || moves(node.getParentNode()));
  const groups = new Map<string, { primitive: Primitive; meshes: Triangles[] }>();
  for (const [mesh, [node, ...others]] of users) {
    // See-through parts stay apart, so that the viewer can sort them.
    const blends = mesh.listPrimitives().some((primitive) => layoutOf(primitive).blends);
    if (others.length || blends || moves(node!) || !canBeRescaled(node!)) continue;
    for (const primitive of mesh.listPrimitives()) {
      const triangles = transformed(readUsed(primitive), node!.getWorldMatrix());
      const key = JSON.stringify([
        layoutOf(primitive).group,
        attributesOf(triangles)
          .map(([name]) => name)
          .toSorted(),
      ]);
      if (!groups.get(key)?.meshes.push(triangles)) groups.set(key, { primitive, meshes: [triangles] });
    }
    users.delete(mesh);
    mesh.dispose();
  }
  return new Map([...groups.values()].map(({ primitive, meshes }) => [primitive, concatenate(meshes)]));
}

/** How far a UV set moves for one unit of the surface. */
function uvRate({ indices, attributes: { POSITION } }: Triangles, uvs: Float32Array): number {
  let inTexture = 0;
  let inSpace = 0;
  for (let corner = 0; corner < indices.length; corner++) {
    const from = indices[corner]!;
    const to = indices[corner % 3 === 2 ? corner - 2 : corner + 1]!;
    inTexture += Math.sqrt((uvs[from * 2]! - uvs[to * 2]!) ** 2 + (uvs[from * 2 + 1]! - uvs[to * 2 + 1]!) ** 2);
    inSpace += Math.sqrt(
      (POSITION[from * 3]! - POSITION[to * 3]!) ** 2 +
        (POSITION[from * 3 + 1]! - POSITION[to * 3 + 1]!) ** 2 +
        (POSITION[from * 3 + 2]! - POSITION[to * 3 + 2]!) ** 2,
    );
  }
  return inTexture / inSpace || 0;
}

/** `pixel` is a close-up's pixel in the mesh's own units. */
async function store(document: Document, pieces: Pieces, users: Node[], pixel: number, layers?: Gaps): Promise<void> {
  const gapsOf = gapsUnder(users, layers);
  const bounds = boundsOf(pieces.values());
  const rescaled = users.every(canBeRescaled);
  // Extra precision costs bytes per vertex, so a mesh with few vertices gets finer steps.
  const vertices = [...pieces.values()].reduce((sum, mesh) => sum + vertexCount(mesh), 0);
  const unit = pixel * clamp(Math.sqrt(vertices / HEAVY_VERTICES), 0.2, 1);
  const step = Math.max(unit * POSITION_STEP, Math.max(...sizeOf(bounds)) / MAX_STEPS);
  for (const [primitive, source] of pieces) {
    const mesh = weld(source);
    const size = Math.max(...sizeOf(boundsOf([mesh])));
    const rates = attributesOf(mesh).flatMap(([name, uvs]) =>
      name.startsWith('TEXCOORD') ? [[name, uvRate(mesh, uvs)] as const] : [],
    );
    // The simplifier measures in shares of the mesh's size. A UV's weight is by how far its texture would slide.

    const uvWeights = rates.map(([name, rate]) => [name, rate ? UV_WEIGHT / (rate * size) : 1]);
    const weights = {
      NORMAL: 0.5,
      TANGENT: 0.1,
      COLOR: 2,
      WEIGHTS: 1,
      JOINTS: 1,
      ...(Object.fromEntries(uvWeights) as object),
    };
    const simple = await simplify(mesh, {
      distance: pixel * SURFACE_ERROR,
      weights,
      flags: ['LockBorder'],
      locked: lockedBy(gapsOf(mesh)),
    });
    const uvSteps = new Map(
      rates.map(([name, rate]) => [
        name,
        powerOfTwoBelow(Math.min(COARSEST_UV_STEP, Math.max(2 ** -16, rate * unit * UV_STEP))),
      ]),
    );
    await storeQuantised(document, primitive, simple, {
      step,
      origin: rescaled ? bounds.min : undefined,
      gapsOf,
      uvSteps,
    });
  }
  for (const node of rescaled ? users : []) {
    node
      .addChild(document.createNode().setMesh(node.getMesh()).setTranslation(bounds.min).setScale([step, step, step]))
      .setMesh(null);
  }
}

export async function optimiseMeshes(document: Document, diagonal: number, layers?: Gaps): Promise<void> {
  const pixel = diagonal / CLOSE_UP_PIXELS;
  const users = nodesByMesh(document);

  const still = joinStatic(document, users);
  if (still.size) {
    const mesh = document.createMesh('Product');
    for (const primitive of still.keys()) mesh.addPrimitive(primitive);
    const node = document.createNode('Product').setMesh(mesh);
    sceneOf(document).addChild(node);
    await store(document, still, [node], pixel, layers);
  }
  for (const [mesh, nodes] of users) {
    const pieces: Pieces = new Map(
      mesh
        .listPrimitives()
        .filter(isPlain)
        .map((primitive) => [primitive, readUsed(primitive)]),
    );
    if (!pieces.size) continue;
    const own = ownDiagonal(nodes, pieces.values(), diagonal) / CLOSE_UP_PIXELS;
    if (own > 0 && own < Infinity) await store(document, pieces, nodes, own, layers);
  }
  forgetLayouts(document);
}
