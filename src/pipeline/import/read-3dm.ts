import type { Material, mat4 } from '@gltf-transform/core';
import rhino3dm from 'rhino3dm';
import type * as Rhino from 'rhino3dm';
import { createPrimitive } from '../geometry/primitives';
import { identity, product, sceneOf } from '../geometry/surfaces';
import { concatenate, transformed, triangleCount, type Triangles } from '../geometry/triangles';
import { LINEAR_OF_BYTE, type Rgb } from '../images/colour';
import { createDocument } from '../io';
import { checkLimit } from '../limits';
import { Refusal } from '../refusal';
import { Materials, type MapSpec, type MaterialSpec } from './materials';
import { importMessages, warningMessages } from './messages';
import { meshOfCorners } from './polygons';
import { Z_UP_TO_Y_UP, type ParsedModel, type Source } from './source';

type Library = Awaited<ReturnType<typeof rhino3dm>>;
type Colour = { r: number; g: number; b: number };
type MeshJson = { data: { index: { array: number[] }; attributes: Record<string, { array: number[] } | undefined> } };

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

const linear = (colour: unknown): Rgb =>
  (['r', 'g', 'b'] as const).map((channel) => LINEAR_OF_BYTE[(colour as Colour)[channel]]!) as Rgb;

/** The meshes that Rhino stored for an object. Undefined if it is not a surface, such as a curve or a note. */
function storedMeshes(rhino: Library, geometry: Rhino.GeometryBase): (Rhino.Mesh | null)[] | undefined {
  if (geometry instanceof rhino.Mesh) return [geometry];
  if (geometry instanceof rhino.Extrusion) return [geometry.getMesh(rhino.MeshType.Any)];
  if (geometry instanceof rhino.Brep) {
    const faces = geometry.faces();
    return Array.from({ length: faces.count }, (_, at) => faces.get(at).getMesh(rhino.MeshType.Any));
  }
  if (geometry instanceof rhino.SubD) {
    (geometry.subdivide as (levels: number) => boolean)(2);
    return [
      (rhino.Mesh.createFromSubDControlNet as (subD: Rhino.SubD, withUvs: boolean) => Rhino.Mesh)(geometry, false),
    ];
  }
  return geometry instanceof rhino.Surface ? [null] : undefined;
}

function trianglesOf(mesh: Rhino.Mesh): Triangles {
  const {
    index: { array: picks },
    attributes: { position, normal, uv, color },
  } = (mesh.toThreejsJSON() as MeshJson).data;
  const stream = (values: number[] | undefined) => values && { values, picks };
  const colours = color?.array.flatMap((value, at) => [
    LINEAR_OF_BYTE[Math.round(value * 255)]!,
    ...(at % 3 === 2 ? [1] : []),
  ]);
  return meshOfCorners({
    POSITION: stream(position?.array ?? [])!,
    NORMAL: stream(normal?.array),
    TEXCOORD_0: stream(uv?.array),
    COLOR_0: stream(colours),
  });
}

function specOf(rhino: Library, file: Rhino.File3dm, material: Rhino.Material, index: number): MaterialSpec {
  const map = (type: Rhino.TextureType): MapSpec | undefined => {
    const name = material.getTexture(type)?.fileName;
    const base64 = name && (file.getEmbeddedFileAsBase64(name) as unknown as string);
    return name ? { references: [name], embedded: base64 ? Buffer.from(base64, 'base64') : undefined } : undefined;
  };
  const { TextureType: types } = rhino;
  const physical = material.physicallyBased();
  return {
    name: material.name || `Material ${index + 1}`,
    colour: linear(material.diffuseColor),
    emissive: linear(material.emissionColor),
    transmission: physical.supported ? 1 - physical.opacity : material.transparency,
    roughness: physical.supported ? physical.roughness : 0.8 - (0.7 * material.shine) / 255,
    metalness: physical.supported ? physical.metallic : 0,
    maps: {
      colour: map(types.Diffuse),
      opacity: map(types.Transparency),
      bump: map(types.Bump),
      roughness: map(types.PBR_Roughness),
      metalness: map(types.PBR_Metallic),
      emissive: map(types.PBR_Emission),
      occlusion: map(types.PBR_AmbientOcclusion),
    },
  };
}

/** Rhino's library cannot mesh NURBS, so this reads the render meshes that Rhino stores with them. */
export async function read3dm(source: Source): Promise<ParsedModel> {
  const rhino = await rhino3dm({ print: () => {}, printErr: () => {} });
  const file = rhino.File3dm.fromByteArray(source.bytes) as Rhino.File3dm | null;
  if (!file) throw new Refusal(importMessages.notRhino({ file: source.name }));
  const objects = file.objects();
  const layers = file.layers();
  const document = createDocument();
  const factory = new Materials(source, document);
  const materials = new Map<string, Material>();
  const count = { triangles: 0, nodes: 0, unmeshed: 0 };

  async function materialOf(attributes: Rhino.ObjectAttributes, inherited: Material | undefined): Promise<Material> {
    if (inherited && attributes.materialSource === rhino.ObjectMaterialSource.MaterialFromParent) return inherited;
    const layer = layers.findIndex(attributes.layerIndex) as Rhino.Layer | null;
    const index =
      attributes.materialSource === rhino.ObjectMaterialSource.MaterialFromObject
        ? attributes.materialIndex
        : (layer?.renderMaterialIndex ?? -1);
    const own = index >= 0 && index < file!.materials().count ? file!.materials().get(index) : undefined;
    // Without a material an object has its display colour, unless that is the default black of a wireframe.
    const shown = linear((attributes.drawColor as (within: Rhino.File3dm) => Colour)(file!));
    const key = own ? String(index) : shown.join();
    if (!materials.has(key))
      materials.set(
        key,
        await factory.create(
          own
            ? specOf(rhino, file!, own, index)
            : { name: layer?.name ?? 'Material', colour: shown.some(Boolean) ? shown : undefined },
        ),
      );
    return materials.get(key)!;
  }

  async function add(
    object: Rhino.File3dmObject,
    matrix: ReturnType<typeof identity>,
    depth: number,
    inherited?: Material,
  ): Promise<void> {
    const attributes = object.attributes();
    const geometry = object.geometry();
    checkLimit(source.path, 'nodes', ++count.nodes);
    checkLimit(source.path, 'nodeDepth', depth);
    if (!attributes.visible || layers.findIndex(attributes.layerIndex)?.visible === false)
      return source.warnLeftOut('hidden');
    const material = await materialOf(attributes, inherited);
    if (geometry instanceof rhino.InstanceReference) {
      const placed = product(matrix, geometry.xform.toFloatArray(false) as mat4);
      const ids = (file!.instanceDefinitions().findId(geometry.parentIdefId)?.getObjectIds() ?? []) as string[];
      for (const member of ids.flatMap((id) => objects.findId(id) ?? []))
        await add(member, placed, depth + 1, material);
      return;
    }
    const stored = storedMeshes(rhino, geometry);
    if (!stored) return source.warnLeftOut('rhinoNonSurfaces');
    if (stored.includes(null)) count.unmeshed++;
    const meshes = stored.flatMap((mesh) => (mesh ? trianglesOf(mesh) : []));
    checkLimit(source.path, 'triangles', (count.triangles += triangleCount(meshes)));
    if (!triangleCount(meshes)) return;
    const mesh = document
      .createMesh()
      .addPrimitive(createPrimitive(document, transformed(concatenate(meshes), matrix), material));
    sceneOf(document).addChild(document.createNode(attributes.name).setMesh(mesh));
  }

  for (let at = 0; at < objects.count; at++)
    if (!objects.get(at).attributes().isInstanceDefinitionObject) await add(objects.get(at), identity(), 0);
  if (count.unmeshed && !count.triangles) throw new Refusal(importMessages.noRenderMeshes({ file: source.name }));
  if (count.unmeshed) source.warn(warningMessages.noRenderMesh({ objects: count.unmeshed }));
  const unit = Object.keys(METRES).find(
    (name) => rhino.UnitSystem[name as 'Meters'] === file.settings().modelUnitSystem,
  );
  return { document, metresPerUnit: METRES[unit ?? ''], upright: Z_UP_TO_Y_UP };
}
