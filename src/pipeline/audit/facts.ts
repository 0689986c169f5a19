import type { Document, Material, Node } from '@gltf-transform/core';
import type { Variant } from '@gltf-transform/extensions';
import type { Facts, PartFacts, Vector } from '../../contracts/facts';
import { lineageOf } from '../geometry/lineage';
import { isOverhang } from '../geometry/overhang';
import { durationOf } from '../geometry/pose';
import { isTriangles, readTriangles } from '../geometry/primitives';
import { instancesOf, modelBounds, nodesOf, sizeOf, surfacesOf } from '../geometry/surfaces';
import { faceNormals, gather } from '../geometry/triangles';
import { uvArea } from '../images/sampling';
import { materialIn } from '../material-slots';
import { areaOf, inWorld, materialsOf } from '../optimise/texture-usage';
import { hullDirections, hullOf } from './hull';
import { materialFacts } from './material-facts';

function trianglesOf(node: Node, counted = isTriangles): number {
  const primitives = node.getMesh()?.listPrimitives().filter(counted) ?? [];
  const counts = primitives.map((primitive) =>
    (primitive.getIndices() ?? primitive.getAttribute('POSITION')!).getCount(),
  );
  return counts.reduce((sum, corners) => sum + Math.floor(corners / 3), 0) * instancesOf(node).length;
}

export const trianglesDrawn = (document: Document, counted = isTriangles): number =>
  nodesOf(document).reduce((sum, node) => sum + trianglesOf(node, counted), 0);

/** Those of meshes with morph targets, which cannot be reduced. */
export const morphingTriangles = (document: Document): number =>
  trianglesDrawn(document, (primitive) => isTriangles(primitive) && primitive.listTargets().length > 0);

/** The upload's own variants, from `KHR_materials_variants`. */
export function uploadVariants(document: Document): Variant[] {
  const extension = document
    .getRoot()
    .listExtensionsUsed()
    .find(({ extensionName }) => extensionName === 'KHR_materials_variants');
  return (extension?.listProperties() ?? []).filter(({ propertyType }) => propertyType === 'Variant') as Variant[];
}

function metresPerUv(document: Document): (material: Material) => number {
  const areas = new Map<Material, { inSpace: number; inTexture: number }>();
  for (const node of nodesOf(document)) {
    for (const primitive of node.getMesh()?.listPrimitives().filter(isTriangles) ?? []) {
      const mesh = readTriangles(primitive);
      const uvs = mesh.attributes.TEXCOORD_0;
      if (!uvs) continue;
      const inSpace = areaOf(faceNormals(inWorld(mesh, node)));
      let inTexture = 0;
      for (let triangle = 0; triangle * 3 < mesh.indices.length; triangle++)
        inTexture += Math.abs(uvArea(mesh.indices, uvs, triangle)) / 2;
      for (const material of materialsOf(primitive)) {
        const sum = areas.get(material) ?? { inSpace: 0, inTexture: 0 };
        areas.set(material, { inSpace: sum.inSpace + inSpace, inTexture: sum.inTexture + inTexture });
      }
    }
  }
  return (material) => {
    const { inSpace = 0, inTexture = 0 } = areas.get(material) ?? {};
    const metres = Math.sqrt(inSpace / inTexture);
    // A damaged file's areas may overflow.
    return metres > 0 && metres < Infinity ? metres : 1;
  };
}

function hullOfNode(document: Document, node: Node, directions: Vector[]): number[] {
  const hulls = [...surfacesOf(document, { normals: false, nodes: [node] })].flatMap(
    ({ indices, attributes: { POSITION } }) => {
      // A mesh may hold vertices that none of its triangles uses.
      const used = new Uint8Array(POSITION.length / 3);
      for (const vertex of indices) used[vertex] = 1;
      const picks = new Uint32Array(used.length);
      let count = 0;
      for (let vertex = 0; vertex < used.length; vertex++) if (used[vertex]) picks[count++] = vertex;
      return hullOf(count < used.length ? gather(POSITION, 3, picks.subarray(0, count)) : POSITION, directions);
    },
  );
  return hullOf(Float32Array.from(hulls), directions);
}

const indicesOf = (list: unknown[]): Map<unknown, number> => new Map(list.map((item, index) => [item, index]));

function treeOf(document: Document): Pick<Facts, 'parts' | 'groups'> {
  const root = document.getRoot();
  const nodeKeys = indicesOf(root.listNodes());
  const materialKeys = indicesOf(root.listMaterials());
  const drawn = nodesOf(document).filter((node) => node.getMesh());
  const partsBelow = new Map<Node, number>();
  for (const part of drawn)
    for (let node: Node | null = part; node; node = node.getParentNode())
      partsBelow.set(node, (partsBelow.get(node) ?? 0) + 1);
  // A group of one part, of all parts, or of the same parts as its child would only deepen the tree.
  const groups = new Set(
    [...partsBelow]
      .filter(
        ([node, count]) =>
          count > 1 && count < drawn.length && node.listChildren().every((child) => partsBelow.get(child) !== count),
      )
      .map(([node]) => node),
  );
  const groupFrom = (node: Node | null): number | undefined => {
    while (node && !groups.has(node)) node = node.getParentNode();
    return nodeKeys.get(node);
  };
  const directions = hullDirections(drawn.length);
  const variants = [undefined, ...uploadVariants(document)];
  return {
    groups: [...groups].map((node) => ({
      key: nodeKeys.get(node)!,
      name: node.getName(),
      parent: groupFrom(node.getParentNode()),
    })),
    parts: drawn.map((node): PartFacts => ({
      key: nodeKeys.get(node)!,
      name: node.getName() || node.getMesh()!.getName(),
      parent: groupFrom(node),
      triangles: trianglesOf(node),
      materials: variants.map((variant) =>
        node
          .getMesh()!
          .listPrimitives()
          .map((primitive) => materialKeys.get(materialIn(primitive, variant)) ?? -1),
      ),
      hull: hullOfNode(document, node, directions),
      ...(isOverhang(node) && { overhang: true }),
      ...lineageOf(node),
    })),
  };
}

export function factsOf(document: Document): Facts {
  const root = document.getRoot();
  const bounds = modelBounds(document);
  const metresPerUvOf = metresPerUv(document);
  return {
    bounds,
    size: sizeOf(bounds),
    triangles: trianglesDrawn(document),
    textures: root.listTextures().length,
    materials: root
      .listMaterials()
      .map((material, key) => ({ ...materialFacts(material, key, metresPerUvOf(material)), ...lineageOf(material) })),
    ...treeOf(document),
    animations: root
      .listAnimations()
      .map((animation, key) => ({ key, name: animation.getName(), seconds: durationOf(animation) })),
    materialVariants: uploadVariants(document).map((variant) => variant.getName()),
  };
}
