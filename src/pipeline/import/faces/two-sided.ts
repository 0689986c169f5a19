// SketchUp and other tools write a face that is painted on both sides as two, back to back. If their materials draw
// both sides, the two flicker through each other.
import type { Document, Material, Node, Primitive } from '@gltf-transform/core';
import { pickVertices, usedVertices } from '../../geometry/pick-vertices';
import { floatsOf, indicesOf, isTriangles } from '../../geometry/primitives';
import { sealedTriangles } from '../../geometry/shells';
import { nodesOf } from '../../geometry/surfaces';
import { concatenate, reversed, sequence, transformed, type Triangles } from '../../geometry/triangles';
import { materialsOf } from '../../optimise/texture-usage';
import { snapTogether } from './snap';
import { twinsOf } from './twins';

/** A scan has a few folded faces by accident. Twins of one material count from this share of a primitive. */
const SHARE_OF_OWN_TWINS = 0.2;
/** Comparing parts in the world copies them all, which a heavier model has no memory for. */
const MAX_VERTICES_IN_WORLD = 500_000;

const shapeOf = (primitive: Primitive): Triangles => ({
  indices: indicesOf(primitive),
  attributes: { POSITION: floatsOf(primitive.getAttribute('POSITION')!) },
});

/** Primitives that can have faces in common, with their shapes in one space. */
interface Group {
  primitives: Primitive[];
  shapes: () => Triangles[];
}

/** Those that are placed alike. Each side may also be an object with a pivot of its own, if it is used once and is still. */
function groupsOf(document: Document): Group[] {
  const users = new Map<Primitive, Node[]>();
  for (const node of nodesOf(document))
    for (const primitive of node.getMesh()?.listPrimitives().filter(isTriangles) ?? [])
      users.getOrInsert(primitive, []).push(node);
  const matrixOf = (primitive: Primitive) => users.get(primitive)![0]!.getWorldMatrix();
  const placedAlike = (primitives: Primitive[]): Group[] =>
    [...Map.groupBy(primitives, (primitive) => String(matrixOf(primitive))).values()].map((own) => ({
      primitives: own,
      shapes: () => own.map(shapeOf),
    }));

  const { single = [], repeated = [] } = Object.groupBy(users.keys(), (primitive) => {
    const [node, other] = users.get(primitive)!;
    return other || node!.getSkin() || node!.getExtension('EXT_mesh_gpu_instancing') ? 'repeated' : 'single';
  });
  const vertices = single.reduce((sum, primitive) => sum + primitive.getAttribute('POSITION')!.getCount(), 0);
  if (document.getRoot().listAnimations().length || vertices > MAX_VERTICES_IN_WORLD || placedAlike(single).length < 2)
    return placedAlike([...users.keys()]);
  const shapes = () => snapTogether(single.map((primitive) => transformed(shapeOf(primitive), matrixOf(primitive))));
  return [{ primitives: single, shapes }, ...placedAlike(repeated)];
}

interface Sides {
  primitive: Primitive;
  /** For each triangle, whether another covers its back. */
  covered: Uint8Array;
  flickers: boolean;
}

function sidesOf(group: Group): Sides[] {
  const { primitives } = group;
  const shapes = group.shapes();
  const twins = twinsOf(concatenate(shapes));
  const owners = new Uint32Array(twins.length);
  let end = 0;
  const starts = shapes.map(({ indices }, at) => {
    const start = end;
    owners.fill(at, start, (end += indices.length / 3));
    return start;
  });
  const tests = new Map<number, (triangle: number) => boolean>();
  const isSealed = (triangle: number): boolean =>
    tests.getOrInsertComputed(owners[triangle]!, (at) => sealedTriangles(shapes[at]!))(
      triangle - starts[owners[triangle]!]!,
    );

  return primitives.map((primitive, at) => {
    const material = primitive.getMaterial();
    // Twins that are plain and solid look the same whichever is drawn. See-through ones would be drawn twice.
    const shows =
      Boolean(material?.getBaseColorTexture() ?? primitive.getAttribute('COLOR_0')) ||
      material?.getAlphaMode() === 'BLEND';
    const own = twins.subarray(starts[at], starts[at + 1]);
    let alike = 0;
    let unlike = 0;
    own.forEach((twin, triangle) => {
      // Two solids that touch hide the faces between them.
      if (twin < 0 || (isSealed(starts[at]! + triangle) && isSealed(twin))) return;
      if (primitives[owners[twin]!]!.getMaterial() === material) alike++;
      else unlike++;
    });
    const flickers = unlike > 0 || (shows && alike > own.length * SHARE_OF_OWN_TWINS);
    return { primitive, covered: new Uint8Array(own.length).map((_, each) => Number(own[each]! >= 0)), flickers };
  });
}

/** Gives the triangles whose backs can be seen a back face of their own. */
function addBackFaces(document: Document, { primitive, covered }: Sides): void {
  const shape = shapeOf(primitive);
  const sealed = sealedTriangles(shape);
  const isBare = (triangle: number): boolean => !covered[triangle] && !sealed(triangle);
  const bare = reversed(shape.indices.filter((_, at) => isBare(Math.floor(at / 3))));
  if (!bare.length) return;

  const count = primitive.getAttribute('POSITION')!.getCount();
  const backs = usedVertices(bare, count);
  const picks = sequence(count + backs.vertices.length);
  picks.set(backs.vertices, count);
  const indices = new Uint32Array(shape.indices.length + bare.length);
  indices.set(shape.indices);
  indices.set(
    backs.indices.map((vertex) => count + vertex),
    shape.indices.length,
  );
  pickVertices(document, primitive, picks, indices);
  for (const owner of [primitive, ...primitive.listTargets()]) {
    const normals = owner.getAttribute('NORMAL')?.getArray() ?? [];
    for (let at = count * 3; at < normals.length; at++) normals[at] = -normals[at]!;
  }
}

/** Makes the materials of such faces one-sided. Their other faces stay visible from behind. */
export function separateSides(document: Document): void {
  const drawsBoth = (primitive: Primitive): Material[] =>
    materialsOf(primitive).filter((each) => each.getDoubleSided());
  const sides = groupsOf(document)
    .filter(({ primitives }) => primitives.some((primitive) => drawsBoth(primitive).length))
    .flatMap(sidesOf);
  const oneSided = new Set(sides.flatMap(({ primitive, flickers }) => (flickers ? drawsBoth(primitive) : [])));
  for (const each of sides)
    if (drawsBoth(each.primitive).some((material) => oneSided.has(material))) addBackFaces(document, each);
  for (const material of oneSided) material.setDoubleSided(false);
}
