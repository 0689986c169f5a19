// Takes huge translations out of a document, since everything after import computes in single precision.
import type { Accessor, AnimationSampler, Document, Mesh, Node } from '@gltf-transform/core';
import type { InstancedMesh } from '@gltf-transform/extensions';
import { mat4, vec3, type ReadonlyMat4 } from 'gl-matrix';
import type { Vector } from '../../contracts/facts';
import { movements } from '../geometry/pose';
import { createAccessor, floatsOf } from '../geometry/primitives';
import {
  centreOf,
  identity,
  instancesOf,
  inverseBindMatrices,
  nodesOf,
  product,
  type Bounds,
} from '../geometry/surfaces';
import { boundsOfPoints, diagonalOf, farOffset, isFar, joinBounds } from './far-origin';

const ZERO: Vector = [0, 0, 0];

const apply = (matrix: ReadonlyMat4, point: Vector): Vector => vec3.transformMat4([0, 0, 0], point, matrix) as Vector;
const minus = (a: Vector, b: Vector): Vector => vec3.subtract([0, 0, 0], a, b) as Vector;
const moveBy = (offset: Vector): mat4 => mat4.fromTranslation(identity(), offset);
const batchOf = (node: Node) => node.getExtension<InstancedMesh>('EXT_mesh_gpu_instancing');

/** Where a node draws its mesh. For a skin, one joint that the mesh follows is exact enough. */
function placesOf(node: Node): mat4[] {
  const skin = node.getSkin();
  const [joints, weights] = ['JOINTS_0', 'WEIGHTS_0'].map((semantic) =>
    node.getMesh()!.listPrimitives()[0]?.getAttribute(semantic)?.getElement<number[]>(0, []),
  );
  const at = weights && joints?.[weights.indexOf(Math.max(...weights))];
  const joint = at === undefined ? undefined : skin?.listJoints()[at];
  if (joint) return [product(joint.getWorldMatrix(), inverseBindMatrices(skin!)[at!]!)];
  const world = node.getWorldMatrix();
  return instancesOf(node).map((instance) => product(world, instance));
}

function placed({ min, max }: Bounds, matrix: ReadonlyMat4): Bounds {
  const corner = (index: number) => min.map((low, axis) => ((index >> axis) & 1 ? max[axis]! : low)) as Vector;
  return boundsOfPoints([0, 1, 2, 3, 4, 5, 6, 7].flatMap((index) => apply(matrix, corner(index))));
}

/** A copy with `offset` added to every `step`-th vector from `first`. The accessor itself may have other users. */
function moved(document: Document, accessor: Accessor, offset: Vector, first = 0, step = 1): Accessor {
  const values = floatsOf(accessor).slice();
  for (let at = first * 3; at < values.length; at += step * 3)
    for (let axis = 0; axis < 3; axis++) values[at + axis]! += offset[axis]!;
  return createAccessor(document, 3, values);
}

function changes(sampler: AnimationSampler, rest: readonly number[]): boolean {
  const output = sampler.getOutput();
  return !!output && floatsOf(output).some((value, at) => Math.abs(value - rest[at % rest.length]!) > 1e-6);
}

/** Nodes whose origin is the pivot of an animation, and so must stay where it is. */
function pivotsOf(document: Document): Set<Node> {
  const turning = document
    .getRoot()
    .listAnimations()
    .flatMap(movements)
    .filter(
      ({ node, path, sampler }) =>
        path !== 'translation' && changes(sampler, path === 'scale' ? node.getScale() : node.getRotation()),
    );
  return new Set(turning.map(({ node }) => node));
}

function moveKeys(document: Document, shifts: Map<Node, Vector>): void {
  for (const animation of document.getRoot().listAnimations())
    for (const channel of animation.listChannels()) {
      const shift = shifts.get(channel.getTargetNode()!);
      const sampler = channel.getSampler();
      if (!shift?.some(Boolean) || channel.getTargetPath() !== 'translation' || !sampler?.getOutput()) continue;
      const [first, step] = sampler.getInterpolation() === 'CUBICSPLINE' ? [1, 3] : [0, 1];
      const own = sampler.clone().setOutput(moved(document, sampler.getOutput()!, shift, first, step));
      animation.addSampler(own);
      channel.setSampler(own);
      if (!sampler.listParents().some((parent) => parent.propertyType === channel.propertyType)) sampler.dispose();
    }
}

/** Keeps a node's skin or instances where they were, when the origins of nodes and of its mesh have moved. */
function follow(document: Document, node: Node, meshOrigin: Vector, originOf: (node: Node) => Vector): void {
  const skin = node.getSkin();
  const batch = batchOf(node);
  if (skin) {
    const origins = skin.listJoints().map(originOf);
    if (![meshOrigin, ...origins].flat().some(Boolean)) return;
    const binds = inverseBindMatrices(skin).flatMap((bind, at) => [
      ...product(moveBy(minus(ZERO, origins[at]!)), bind, moveBy(meshOrigin)),
    ]);
    node.setSkin(skin.clone().setInverseBindMatrices(createAccessor(document, 16, Float32Array.from(binds))));
  } else if (batch && [...meshOrigin, ...originOf(node)].some(Boolean)) {
    const places = instancesOf(node).flatMap((instance) => minus(apply(instance, meshOrigin), originOf(node)));
    const own = batch.clone().setAttribute('TRANSLATION', createAccessor(document, 3, Float32Array.from(places)));
    node.setExtension(batch.extensionName, own);
  }
}

/**
 * Centres a model that is far from the origin, and brings the origins of its nodes and meshes to it, also where huge
 * numbers cancel each other. A model with no such numbers is left as it is.
 */
export function bringNearOrigin(document: Document): void {
  const nodes = nodesOf(document);
  const users = Map.groupBy(
    nodes.filter((node) => node.getMesh()?.listPrimitives().length),
    (node) => node.getMesh()!,
  );
  const local = new Map<Mesh, Bounds>();
  const drawn: Bounds[] = [];
  for (const [mesh, own] of users) {
    const points = mesh.listPrimitives().map((primitive) => floatsOf(primitive.getAttribute('POSITION')!));
    const bounds = joinBounds(points.map((positions) => boundsOfPoints(positions)));
    local.set(mesh, bounds);
    for (const node of own) drawn.push(joinBounds(placesOf(node).map((matrix) => placed(bounds, matrix))));
  }
  const whole = joinBounds(drawn);
  const centre = centreOf(whole);
  const size = diagonalOf(whole);
  if (!Number.isFinite(size)) return;
  const isAway = (matrix: ReadonlyMat4): boolean => isFar(minus(apply(matrix, ZERO), centre), size);

  // Each new origin is in the old space of its own node or mesh.
  const pivots = pivotsOf(document);
  const origins = new Map<Node, Vector>();
  const meshOrigins = new Map<Mesh, Vector>();
  for (const [mesh, own] of users) {
    const plain = own.filter((node) => !node.getSkin() && !batchOf(node));
    const movable = !plain.some((node) => pivots.has(node)) && own.some((node) => placesOf(node).some(isAway));
    const origin = movable ? centreOf(local.get(mesh)!) : ZERO;
    meshOrigins.set(mesh, origin);
    for (const node of plain) origins.set(node, origin);
    for (const primitive of movable ? mesh.listPrimitives() : [])
      primitive.setAttribute('POSITION', moved(document, primitive.getAttribute('POSITION')!, minus(ZERO, origin)));
  }
  for (const node of nodes) {
    const world = node.getWorldMatrix();
    const inverse = !origins.has(node) && !pivots.has(node) && isAway(world) && mat4.invert(identity(), world);
    if (inverse) origins.set(node, apply(inverse, centre));
  }

  const originOf = (node: Node | null): Vector => (node ? (origins.get(node) ?? ZERO) : farOffset(whole));
  for (const [mesh, own] of users) for (const node of own) follow(document, node, meshOrigins.get(mesh)!, originOf);
  const shifts = new Map<Node, Vector>();
  for (const node of nodes) {
    const translation = minus(apply(node.getMatrix(), originOf(node)), originOf(node.getParentNode()));
    shifts.set(node, minus(translation, node.getTranslation()));
    node.setTranslation(translation);
  }
  moveKeys(document, shifts);
}
