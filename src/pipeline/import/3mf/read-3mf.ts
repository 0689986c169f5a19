// three.js's 3MF loader builds a DOM of every vertex, and knows neither units nor further model parts.
import type { Mesh, Node, Scene } from '@gltf-transform/core';
import type { Vector } from '../../../contracts/facts';
import { sceneOf } from '../../geometry/surfaces';
import { sequence } from '../../geometry/triangles';
import { createDocument } from '../../io';
import { checkLimit } from '../../limits';
import { damagedFile, Refusal } from '../../refusal';
import { checkAssembly } from '../assembly';
import { takeOffset } from '../far-origin';
import { damageMessages, importMessages } from '../messages';
import { placeByMatrix } from '../place-matrix';
import { Z_UP_TO_Y_UP, type ParsedModel, type Source } from '../source';
import { unescaped } from '../xml/xml-stream';
import { Meshes } from './meshes';
import { threeMfMessages } from './messages';
import { readModelPart, type ModelObject, type ModelPart, type Use } from './model-part';
import { Package, partName } from './package';
import { isPrinted, readSlicerSettings, type ObjectSettings, type Settings } from './slicer-settings';

async function rootPartOf(source: Source, files: Package): Promise<string> {
  let named: string | undefined;
  await files.readXml('/_rels/.rels', {
    open(_, { Type, Target }) {
      files.countRecord();
      if (Type?.endsWith('/3dmodel')) named ??= partName(unescaped(Target));
    },
  });
  const root = [named, '/3d/3dmodel.model', ...files.names].find(
    (name) => name && files.has(name) && (name === named || name.endsWith('.model')),
  );
  if (!root) throw new Refusal(threeMfMessages.not3mf({ file: source.name }));
  return root;
}

/** The root part, and then each that a component or an item names. */
async function readModelParts(source: Source, files: Package, root: string): Promise<Map<string, ModelPart>> {
  const models = new Map<string, ModelPart>();
  const totals = { vertices: 0, triangles: 0, entries: 0 };
  const wanted = new Set([root]);
  for (const part of wanted) {
    const model = await readModelPart(source, files, part, totals);
    models.set(part, model);
    const uses = [
      ...(part === root ? model.items : []),
      ...model.objects.values().flatMap(({ components }) => components),
    ];
    for (const use of uses) checkLimit(source.path, 'nodes', wanted.add(use.part).size);
  }
  return models;
}

export async function read3mf(source: Source): Promise<ParsedModel> {
  const { path, name: file } = source;
  const files = await Package.open(source);
  const root = await rootPartOf(source, files);
  const models = await readModelParts(source, files, root);
  const { items, metresPerUnit } = models.get(root)!;
  if (!items.length && files.names.some((name) => name.endsWith('.gcode')))
    throw new Refusal(threeMfMessages.slicedOnly({ file }));
  const slicer = await readSlicerSettings(files);

  function objectOf({ part, id }: Use): ModelObject {
    const object = models.get(part)!.objects.get(id);
    const to = files.has(part) ? `object ${id}` : part;
    if (!object) throw damagedFile(path, damageMessages.brokenReference({ from: root, to }));
    return object;
  }
  checkAssembly<ModelObject | undefined>(
    path,
    undefined,
    (object) => (object?.components ?? items).map(objectOf),
    (object) => (object?.corners.length ?? 0) / 3,
  );

  const document = createDocument();
  const factory = new Meshes(source, files, document);
  const meshes = new Map<string, Mesh>();
  const offsets = new Map<ModelObject, Vector>();

  function isKept(settings: Settings): boolean {
    if (isPrinted(settings)) return true;
    source.warn(/negative/i.test(settings.kind!) ? threeMfMessages.negativeParts() : threeMfMessages.printAids());
    return false;
  }

  function offsetOf(object: ModelObject): Vector {
    const { positions, corners } = object;
    if (corners.array.some((vertex) => vertex < 0 || vertex * 3 >= positions.length))
      throw damagedFile(path, damageMessages.vertexIndex());
    return takeOffset(positions.array, corners.array);
  }

  async function addMeshes(node: Node, use: Use, settings: Partial<ObjectSettings>): Promise<void> {
    const object = objectOf(use);
    const count = object.corners.length / 3;
    if (!count) return;
    const offset = offsets.getOrInsertComputed(object, offsetOf);
    const volumes: ObjectSettings['volumes'] = settings.volumes?.length ? settings.volumes : [{ last: count - 1 }];
    let next = 0;
    for (const volume of volumes) {
      // Every triangle is in exactly one volume, whatever the settings say.
      const first = next;
      next = volume === volumes.at(-1) ? count : Math.min(count, Math.max(first, Math.floor(volume.last) + 1 || 0));
      if (next === first || !isKept(volume)) continue;
      const name = (volumes.length > 1 && volume.name) || node.getName();
      const colour = slicer.colours[(volume.filament ?? settings.filament ?? 1) - 1];
      const key = [use.part, use.id, first, next, colour].join();
      if (!meshes.has(key)) {
        const triangles = sequence(next - first).map((at) => at + first);
        meshes.set(key, await factory.create(models.get(use.part)!, object, name, triangles, colour));
      }
      if (volumes.length === 1 && !offset.some(Boolean)) node.setMesh(meshes.get(key)!);
      else node.addChild(createNode(name).setMesh(meshes.get(key)!).setTranslation(offset));
    }
  }

  let nodes = 0;
  function createNode(name: string): Node {
    checkLimit(path, 'nodes', ++nodes);
    return document.createNode(name);
  }

  async function add(parent: Node | Scene, use: Use, settings: Partial<ObjectSettings>, above = ''): Promise<void> {
    const object = objectOf(use);
    if (!isKept(object.isSupport ? { kind: 'support' } : settings)) return;
    const outer = createNode(settings.name || object.name || above);
    parent.addChild(outer);
    const node = use.matrix ? placeByMatrix(document, outer, use.matrix) : outer;
    await addMeshes(node, use, settings);
    for (const component of object.components) {
      const own = settings.parts?.get(component.id);
      await add(node, component, { ...own, filament: own?.filament ?? settings.filament }, node.getName());
    }
  }

  for (const item of items) await add(sceneOf(document), item, slicer.objects.get(item.id) ?? {});
  const objects = [...models.values()].flatMap((model) => [...model.objects.values()]);
  if (objects.some(({ positions }) => positions.length) && objects.every(({ corners }) => !corners.length))
    throw new Refusal(importMessages.pointCloud({ file }));
  return { document, metresPerUnit, upright: Z_UP_TO_Y_UP };
}
