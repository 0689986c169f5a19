// three.js's COLLADA loader needs a DOM and a browser's images, has no limits, and drops the holes of a polygon.
import type { Mesh, Node, Scene, vec4 } from '@gltf-transform/core';
import { sceneOf } from '../../geometry/surfaces';
import { createDocument } from '../../io';
import { Refusal } from '../../refusal';
import { checkAssembly } from '../assembly';
import { importMessages, warningMessages } from '../messages';
import { hide } from '../not-the-product';
import { placeByMatrix } from '../place-matrix';
import { Y_UP, Z_UP_TO_Y_UP, type ParsedModel, type Source } from '../source';
import { numberOf } from '../text-bytes';
import { addAnimation } from './animation';
import { child, childrenOf, ColladaFile, textOf, type Element } from './file';
import { Meshes, type Drawn } from './meshes';
import { Parts, type Part, type Skinned } from './parts';
import { poseOfSkin } from './skin';

const UPRIGHTS = new Map<string, vec4>([
  ['X_UP', [0, 0, Math.SQRT1_2, Math.SQRT1_2]],
  ['Y_UP', Y_UP],
  ['Z_UP', Z_UP_TO_Y_UP],
]);

/** A file with no scene is a library, and shows each of its geometries. */
function mainScene(file: ColladaFile): Element {
  const { root, source } = file;
  const inLibrary = (library: string, name: string) =>
    childrenOf(root, library).flatMap((each) => childrenOf(each, name));
  const scenes = inLibrary('library_visual_scenes', 'visual_scene');
  if (scenes.length > 1) source.warn(warningMessages.severalScenes({ scenes: scenes.length }));
  const main = file.find('visual_scene', child(root, 'scene', 'instance_visual_scene')?.attributes.url) ?? scenes[0];
  const instanceOf = ({ attributes }: Element): Element => ({
    name: 'instance_geometry',
    attributes: { url: attributes.id },
    children: [],
    text: [],
  });
  return main ?? { ...root, children: inLibrary('library_geometries', 'geometry').map(instanceOf) };
}

export async function readCollada(source: Source): Promise<ParsedModel> {
  const file = new ColladaFile(source);
  const parts = new Parts(file);
  const scene = mainScene(file);
  checkAssembly(
    source.path,
    scene,
    (node) => parts.of(node).children,
    (node) => parts.of(node).triangles,
  );

  const document = createDocument();
  const factory = new Meshes(file, document);
  const meshes = new Map<Drawn[], Mesh>();
  const byOffset = new Map<Part, Drawn[][]>();
  const joints = new Map<string, Node>();
  const movable = new Map<Element, Node[]>();
  const skins: (Skinned & { name: string; hidden: boolean })[] = [];

  async function draw(node: Node, drawn: Drawn[]): Promise<void> {
    if (!meshes.has(drawn)) meshes.set(drawn, await factory.create(node.getName(), drawn));
    const { offset } = drawn[0]!.geometry;
    const holder =
      node.getMesh() || offset.some(Boolean) ? document.createNode(node.getName()).setTranslation(offset) : node;
    holder.setMesh(meshes.get(drawn)!);
    if (holder !== node) node.addChild(holder);
  }

  /** `alias` is the name of the node that uses this one as a component. Returns whether it shows anything. */
  async function add(parent: Node | Scene, element: Element, hidden: boolean, alias?: string): Promise<boolean> {
    const part = parts.of(element);
    const name = alias || part.name;
    const outer = document.createNode(name);
    parent.addChild(part.hidden ? hide(document, outer) : outer);
    const node = placeByMatrix(document, outer, part.matrix);
    for (const key of [element.attributes.sid, element.attributes.id]) if (key) joints.getOrInsert(key, node);
    const groups = byOffset.getOrInsertComputed(part, () => [
      ...Map.groupBy(part.drawn, ({ geometry }) => String(geometry.offset)).values(),
    ]);
    for (const drawn of groups) await draw(node, drawn);
    for (const skinned of part.skinned) skins.push({ ...skinned, name, hidden: hidden || part.hidden });
    const isUse = part.children.length === 1 && child(element, 'instance_node');
    let shows = groups.length > 0;
    for (const each of part.children)
      shows = (await add(node, each, hidden || part.hidden, isUse ? name : undefined)) || shows;
    // A sheared node is two.
    if (shows && node === outer) movable.getOrInsert(element, []).push(node);
    return shows;
  }

  await add(sceneOf(document), scene, false);
  for (const { geometry, skin, instance, name, hidden } of skins) {
    const node = document.createNode(name);
    sceneOf(document).addChild(hidden ? hide(document, node) : node);
    const pose = poseOfSkin(file, skin, (joint) => joints.get(joint)?.getWorldMatrix());
    await draw(node, [{ geometry: parts.geometries.read(geometry, pose), instance }]);
  }
  addAnimation(file, document, movable);
  if (!meshes.size && parts.geometries.hasPoints) throw new Refusal(importMessages.pointCloud({ file: source.name }));

  const asset = child(file.root, 'asset');
  const metres = numberOf(child(asset, 'unit')?.attributes.meter ?? '');
  return {
    document,
    metresPerUnit: metres > 1e-12 && metres < 1e12 ? metres : undefined,
    upright: UPRIGHTS.get(textOf(child(asset, 'up_axis')).toUpperCase()),
  };
}
