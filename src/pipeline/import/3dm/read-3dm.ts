import type { Material, Mesh } from '@gltf-transform/core';
import { mat4 } from 'gl-matrix';
import rhino3dm from 'rhino3dm';
import type * as Rhino from 'rhino3dm';
import { createPrimitive } from '../../geometry/primitives';
import { identity, sceneOf } from '../../geometry/surfaces';
import { triangleCount, type Triangles } from '../../geometry/triangles';
import { createDocument } from '../../io';
import { checkLimit } from '../../limits';
import { Refusal } from '../../refusal';
import { hasColourMap, Materials } from '../materials';
import { importMessages, warningMessages } from '../messages';
import { placeByMatrix } from '../place-matrix';
import { Z_UP_TO_Y_UP, type ParsedModel, type Source } from '../source';
import { materialSpec } from './materials';
import { shapeOf, type Shape } from './meshes';
import { placedObjects, type PlacedObject } from './placed-objects';

const METRES: Record<string, number> = {
  Microns: 1e-6,
  Millimeters: 0.001,
  Centimeters: 0.01,
  Decimeters: 0.1,
  Meters: 1,
  Kilometers: 1000,
  Mils: 2.54e-5,
  Inches: 0.0254,
  Feet: 0.3048,
  Yards: 0.9144,
};

/** If all of them are hidden, the file is taken to mean them. */
const shownOf = (source: Source, objects: PlacedObject[]): PlacedObject[] =>
  objects.every(({ hidden }) => hidden)
    ? objects
    : objects.filter(({ hidden, name, layerName = '' }) => !hidden || !source.follows('hidden', name || layerName));

export async function read3dm(source: Source): Promise<ParsedModel> {
  const rhino = await rhino3dm({ print: () => {}, printErr: () => {} });
  const file = rhino.File3dm.fromByteArray(source.bytes) as Rhino.File3dm | null;
  if (!file) throw new Refusal(importMessages.notRhino({ file: source.name }));
  const open = { rhino, file };
  const table = file.materials();
  const document = createDocument();
  const factory = new Materials(source, document);
  const materials = new Map<string, Promise<Material>>();
  const shapes = new Map<Rhino.GeometryBase, Shape & { meshes: Map<Material, Mesh> }>();

  function materialOf({ material: index, colour, layerName }: PlacedObject, painted: boolean): Promise<Material> {
    const hasOwn = index >= 0 && index < table.count;
    return materials.getOrInsertComputed(`${hasOwn ? index : colour} ${painted}`, () =>
      factory.create({
        // Without a material an object has its display colour, unless that is the default black of a wireframe.
        ...(hasOwn
          ? materialSpec(open, table.get(index), index)
          : { name: layerName ?? 'Material', colour: colour.some(Boolean) ? colour : undefined }),
        vertexColoured: painted,
      }),
    );
  }

  function meshWith(triangles: Triangles, material: Material): Mesh {
    const primitive = createPrimitive(document, triangles, material);
    // A scan often has a texture and vertex colours that duplicate it.
    if (hasColourMap(material) && triangles.attributes.COLOR_0) {
      primitive.setAttribute('COLOR_0', null);
      source.warnLeftOut('vertexColours');
    }
    return document.createMesh().addPrimitive(primitive);
  }

  let triangles = 0;
  let unmeshed = 0;
  for (const object of shownOf(source, placedObjects(source, open))) {
    const { mesh, offset, incomplete, meshes } = shapes.getOrInsertComputed(object.geometry, (geometry) => ({
      ...shapeOf(open, geometry),
      meshes: new Map(),
    }));
    if (incomplete) unmeshed++;
    if (!mesh) continue;
    checkLimit(source.path, 'triangles', (triangles += triangleCount([mesh])));
    const material = await materialOf(object, mesh.attributes.COLOR_0 !== undefined);
    const node = document.createNode(object.name);
    sceneOf(document).addChild(node);
    placeByMatrix(document, node, mat4.translate(identity(), object.matrix, offset)).setMesh(
      meshes.getOrInsertComputed(material, () => meshWith(mesh, material)),
    );
  }
  if (unmeshed && !triangles) throw new Refusal(importMessages.noRenderMeshes({ file: source.name }));
  if (unmeshed) source.warn(warningMessages.noRenderMesh({ objects: unmeshed }));
  const unit = Object.keys(METRES).find(
    (name) => rhino.UnitSystem[name as 'Meters'] === file.settings().modelUnitSystem,
  );
  return { document, metresPerUnit: METRES[unit ?? ''], upright: Z_UP_TO_Y_UP };
}
