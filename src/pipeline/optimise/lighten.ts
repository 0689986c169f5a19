// A very large model with fewer triangles, for what cannot show them all.
import type { Document, Node, Primitive } from '@gltf-transform/core';
import { trianglesDrawn } from '../audit/facts';
import { copyDocument } from '../copy-document';
import { pickVertices, usedVertices } from '../geometry/pick-vertices';
import { isTriangles, readTriangles } from '../geometry/primitives';
import { diagonalOf, instancesOf, nodesByMesh, ownDiagonal } from '../geometry/surfaces';
import { vertexCount } from '../geometry/triangles';
import { gapsUnder, layersOf, lockedBy, type Gaps } from './layers';
import { reduceTo, type Reducible } from './reduce';
import { materialsOf, usesOf } from './texture-usage';

/** Each instance counts. For the editor, the poster and AR, a model with more is reduced to half of this. */
const HEAVY_TRIANGLES = 1_000_000;
/** The web file is made from several copies of its meshes. Larger ones are first reduced to half of this. */
const HEAVY_MESH_BYTES = 200_000_000;

export const isHeavy = (document: Document): boolean => trianglesDrawn(document) > HEAVY_TRIANGLES;

const everyInstance = (nodes: Node[]): number => nodes.reduce((sum, node) => sum + instancesOf(node).length, 0);

function reducibles(document: Document, copiesOf: (nodes: Node[]) => number, layers?: Gaps): Map<Primitive, Reducible> {
  const diagonal = diagonalOf(document);
  const pieces = new Map<Primitive, Reducible>();
  for (const [whole, nodes] of nodesByMesh(document)) {
    for (const primitive of whole.listPrimitives().filter(isTriangles)) {
      const mesh = readTriangles(
        primitive,
        nodes[0]!.getWeights().length ? nodes[0]!.getWeights() : whole.getWeights(),
      );
      const locked = lockedBy(gapsUnder(nodes, layers)(mesh));
      const textured = materialsOf(primitive).some((material) => usesOf(material).length);
      pieces.set(primitive, {
        mesh,
        copies: copiesOf(nodes),
        size: ownDiagonal(nodes, [mesh], diagonal),
        locked,
        textured,
      });
    }
  }
  return pieces;
}

/** The nodes, materials and primitives stay, in their order. Each instanced mesh is simplified once. */
async function dropTriangles(
  document: Document,
  pieces: Map<Primitive, Reducible>,
  maxTriangles: number,
): Promise<void> {
  const reduced = await reduceTo([...pieces.values()], maxTriangles);
  for (const [at, [primitive, { mesh }]] of [...pieces].entries()) {
    if (reduced[at] === mesh.indices) continue;
    const { vertices, indices } = usedVertices(reduced[at]!, vertexCount(mesh));
    pickVertices(document, primitive, vertices, indices);
  }
}

export async function withFewerTriangles(
  source: Document,
  maxTriangles: number,
  copiesOf = everyInstance,
): Promise<Document> {
  const layers = layersOf(source);
  const document = copyDocument(source);
  await dropTriangles(document, reducibles(document, copiesOf, layers), maxTriangles);
  return document;
}

/** The first step towards a far lower limit, which needs no copy of a heavy model's meshes. */
export async function lightenInPlace(document: Document, limit: number): Promise<void> {
  if (!isHeavy(document) || limit > HEAVY_TRIANGLES / 2) return;
  await dropTriangles(document, reducibles(document, everyInstance), HEAVY_TRIANGLES / 2);
}

const copies = new WeakMap<Document, Promise<Document>>();

/** The model itself, unless it is heavy. The copy is made once, so neither may be changed afterwards. */
export async function lightened(document: Document): Promise<Document> {
  if (!isHeavy(document)) return document;
  return copies.getOrInsertComputed(document, () => withFewerTriangles(document, HEAVY_TRIANGLES / 2));
}

/** A copy to make the web file of. Instances cost no bytes, so each mesh counts once. */
export async function copyForWeb(source: Document, maxBytes = HEAVY_MESH_BYTES): Promise<Document> {
  const primitives = [...nodesByMesh(source).keys()].flatMap((mesh) => mesh.listPrimitives().filter(isTriangles));
  let bytes = 0;
  let triangles = 0;
  for (const primitive of primitives) {
    const corners = (primitive.getIndices() ?? primitive.getAttribute('POSITION')!).getCount();
    const attributes = [primitive, ...primitive.listTargets()].flatMap((owner) => owner.listAttributes());
    bytes += attributes.reduce((sum, attribute) => sum + attribute.getByteLength(), corners * 4);
    triangles += corners / 3;
  }
  if (bytes <= maxBytes) return copyDocument(source);
  return withFewerTriangles(source, (triangles * maxBytes) / 2 / bytes, () => 1);
}
