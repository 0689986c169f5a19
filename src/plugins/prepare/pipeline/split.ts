// New nodes and materials come last in their lists, so every key that an edit holds stays right.
import type { Document, Material, Mesh, Node, Primitive, Property } from '@gltf-transform/core';
import type { InstancedMesh, MappingList } from '@gltf-transform/extensions';
import { fold } from '../../../contracts/text';
import { noteLineage } from '../../../pipeline/geometry/lineage';
import { isOverhang, markOverhang } from '../../../pipeline/geometry/overhang';
import { pickVertices, usedVertices } from '../../../pipeline/geometry/pick-vertices';
import { movements } from '../../../pipeline/geometry/pose';
import { indicesOf, isTriangles } from '../../../pipeline/geometry/primitives';
import { sceneOf } from '../../../pipeline/geometry/surfaces';
import { materialsOf } from '../../../pipeline/optimise/texture-usage';
import { copyOf, rebuilt } from './part-mesh';

const VARIANTS = 'KHR_materials_variants';
const INSTANCING = 'EXT_mesh_gpu_instancing';

/** Edits are carried from one source to the next by name, so a new name must be the only one of its kind. */
function freeName(wanted: string, others: readonly Property[]): string {
  const taken = new Set(others.map((other) => fold(other.getName())));
  let name = wanted;
  for (let number = 2; taken.has(fold(name)); number++) name = `${wanted} ${number}`;
  return name;
}

/** A mesh of those triangles that are in `group`. Lines and points are in group 0. */
function meshOfGroup(document: Document, mesh: Mesh, groupOf: (triangle: number) => number, group: number): Mesh {
  return rebuilt(mesh, (primitive, first): Primitive | undefined => {
    if (!isTriangles(primitive)) return group ? undefined : primitive;
    const all = indicesOf(primitive);
    const kept = new Uint32Array(all.length);
    let corners = 0;
    for (let at = 0; at < all.length; at += 3)
      if (groupOf(first + at / 3) === group) for (let side = 0; side < 3; side++) kept[corners++] = all[at + side]!;
    if (!corners) return undefined;
    const copy = copyOf(primitive);
    if (corners === all.length) return copy;
    const used = usedVertices(kept.subarray(0, corners), primitive.getAttribute('POSITION')!.getCount());
    pickVertices(document, copy, used.vertices, used.indices);
    return copy;
  });
}

/** Gives the mesh a copy of each material that it wears, in the upload's own variants too. */
function giveOwnMaterials(document: Document, mesh: Mesh, name: string): void {
  const all = document.getRoot().listMaterials();
  const worn = new Set(mesh.listPrimitives().flatMap(materialsOf));
  const copies = new Map<Material | null, Material>();
  for (const material of worn) {
    const wanted = worn.size > 1 && material.getName() ? `${name} (${material.getName()})` : name;
    const own = freeName(wanted, document.getRoot().listMaterials());
    copies.set(material, noteLineage(material.clone().setName(own), { splitFrom: all.indexOf(material) }));
  }
  for (const primitive of mesh.listPrimitives()) {
    primitive.setMaterial(copies.get(primitive.getMaterial()) ?? null);
    const list = primitive.getExtension<MappingList>(VARIANTS)?.clone();
    if (!list) continue;
    for (const mapping of list.listMappings())
      list.removeMapping(mapping).addMapping(mapping.clone().setMaterial(copies.get(mapping.getMaterial()) ?? null));
    primitive.setExtension(VARIANTS, list);
  }
}

/** A node that stands, moves and deforms as `node` does. */
function twinOf(document: Document, node: Node): Node {
  const animations = document.getRoot().listAnimations();
  const twin = document.createNode().setSkin(node.getSkin()).setWeights(node.getWeights());
  twin.setExtension(INSTANCING, node.getExtension<InstancedMesh>(INSTANCING)?.clone() ?? null);
  // As a child it stays attached to an animated part, even after it is moved. Otherwise it is a part beside it.
  if (!node.getSkin() && animations.flatMap(movements).some((movement) => movement.node === node)) node.addChild(twin);
  else {
    twin.setTranslation(node.getTranslation()).setRotation(node.getRotation()).setScale(node.getScale());
    (node.getParentNode() ?? sceneOf(document)).addChild(twin);
  }
  for (const animation of animations)
    for (const channel of animation.listChannels())
      if (channel.getTargetNode() === node && channel.getTargetPath() === 'weights')
        animation.addChannel(channel.clone().setTargetNode(twin));
  return isOverhang(node) ? markOverhang(twin) : twin;
}

/** Makes a new part, with materials of its own, of each group of triangles from 1 on. Group 0 stays. */
export function splitPart(
  document: Document,
  node: Node,
  groupOf: (triangle: number) => number,
  names: readonly string[],
): void {
  const root = document.getRoot();
  const mesh = node.getMesh()!;
  const splitFrom = root.listNodes().indexOf(node);
  names.forEach((wanted, at) => {
    const name = freeName(wanted, [...root.listNodes(), ...root.listMeshes()]);
    const own = meshOfGroup(document, mesh, groupOf, at + 1).setName(name);
    giveOwnMaterials(document, own, name);
    noteLineage(twinOf(document, node).setName(name).setMesh(own), { splitFrom });
  });
  node.setMesh(meshOfGroup(document, mesh, groupOf, 0));
}
