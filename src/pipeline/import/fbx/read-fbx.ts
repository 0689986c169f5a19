import type { Material, Mesh, vec4 } from '@gltf-transform/core';
import { mat3, quat } from 'gl-matrix';
import { baseName } from '../../../contracts/files';
import { createPrimitive } from '../../geometry/primitives';
import { sceneOf } from '../../geometry/surfaces';
import { createDocument } from '../../io';
import { checkLimit } from '../../limits';
import { Refusal, truncatedFile } from '../../refusal';
import { Materials } from '../materials';
import { importMessages, type leftOutMessages } from '../messages';
import { modelText } from '../model-text';
import { Y_UP, type ParsedModel, type Source } from '../source';
import { readGeometry, trianglesIn, type Geometry, type Piece } from './geometry';
import { buildHierarchy, place } from './hierarchy';
import { LAYER_PROPERTIES, materialSpec } from './materials';
import { inputsOf, readObjects, type FbxObject, type FbxScene, type Properties } from './objects';
import { isBinaryFbx, parseBinary } from './parse-binary';
import { parseText } from './parse-text';
import { clustersOf, createSkin, skinning } from './skin';
import { geometricPlacement } from './transforms';
import { child } from './tree';

const OLDEST_VERSION = 6000;

const LEFT_OUT: [RegExp, keyof typeof leftOutMessages][] = [
  [/^(Nurb|TrimNurb|Patch|Line$)/, 'nurbs'],
  [/^(Camera|Light)$/, 'camerasAndLights'],
  [/^(BlendShape|Shape)$/, 'blendShapes'],
];

function parse(source: Source): FbxScene {
  const { path, bytes } = source;
  const text = isBinaryFbx(bytes) ? undefined : modelText(bytes);
  if (text !== undefined && !/FBXHeaderExtension|Objects\s*:/.test(text))
    throw new Refusal(importMessages.notFbx({ file: baseName(path) }));
  const root = text === undefined ? parseBinary(path, bytes) : parseText(path, text);
  const version = Number(child(child(root, 'FBXHeaderExtension'), 'FBXVersion')?.values[0]);
  if (version < OLDEST_VERSION || (!version && !child(root, 'Objects')))
    throw new Refusal(importMessages.oldFbx({ file: baseName(path) }));
  if (!child(root, 'Connections')) throw truncatedFile(path);
  return readObjects(root);
}

/** The rotation from the file's axes to glTF's. A left-handed file keeps its up and its front, and so is seen mirrored. */
function uprightOf(settings: Properties): vec4 | undefined {
  const axis = (name: string, fallback: number): number[] =>
    [0, 1, 2].map((at) =>
      at === (settings.number(name) ?? fallback) ? Math.sign(settings.number(`${name}Sign`) ?? 1) : 0,
    );
  const up = axis('UpAxis', 1);
  const front = axis('FrontAxis', 2);
  const right = [0, 1, 2].map(
    (at) => up[(at + 1) % 3]! * front[(at + 2) % 3]! - up[(at + 2) % 3]! * front[(at + 1) % 3]!,
  );
  if (!right.some(Boolean)) return undefined;
  if (up[1] === 1 && front[2] === 1) return Y_UP;
  return quat.normalize(
    [0, 0, 0, 1],
    quat.fromMat3([0, 0, 0, 1], mat3.transpose(mat3.create(), [...right, ...up, ...front])),
  ) as vec4;
}

/** Version 6 keeps a mesh inside its model. */
const geometryOf = (model: FbxObject): FbxObject | undefined =>
  [...inputsOf(model, 'Geometry'), model].find(({ record }) => child(record, 'PolygonVertexIndex'));

export async function readFbx(source: Source): Promise<ParsedModel> {
  const scene = parse(source);
  const document = createDocument();
  for (const { kind, name } of scene.objects.values()) {
    for (const [pattern, content] of LEFT_OUT)
      if (pattern.test(kind) && !name.startsWith('Producer ')) source.warnLeftOut(content);
  }
  const nodes = buildHierarchy(source, scene, document);
  const factory = new Materials(source, document);
  const ids = new Map([...scene.objects.values()].map((object, at) => [object as FbxObject | undefined, at]));
  const geometries = new Map<FbxObject, Geometry>();
  const materials = new Map<string, Material>();
  const meshes = new Map<string, Mesh>();

  async function materialOf(
    model: FbxObject,
    { slot, textureSlots, mesh }: Piece,
    uvSetNames: string[],
  ): Promise<Material> {
    const own = inputsOf(model, 'Material');
    const material = own[slot] ?? own[0];
    const layered = Object.entries(textureSlots).flatMap(([layer, at]) =>
      inputsOf(model, 'Texture')
        .slice(at, at + 1)
        .map((object) => ({ object, property: LAYER_PROPERTIES[layer] ?? layer })),
    );
    const tinted = !material && mesh.attributes.COLOR_0 !== undefined;
    const key = [tinted, ...[material, ...layered.map(({ object }) => object)].map((object) => ids.get(object))].join();
    if (!materials.has(key))
      materials.set(
        key,
        await factory.create({
          ...materialSpec(scene, material, [...(material?.inputs ?? []), ...layered], uvSetNames),
          vertexColoured: tinted,
        }),
      );
    return materials.get(key)!;
  }

  async function meshOf(model: FbxObject, owner: FbxObject, { pieces, uvSetNames }: Geometry): Promise<Mesh> {
    const key = [owner, ...inputsOf(model, 'Material'), ...inputsOf(model, 'Texture')]
      .map((object) => ids.get(object))
      .join();
    if (meshes.has(key)) return meshes.get(key)!;
    const mesh = document.createMesh(model.name);
    for (const piece of pieces) {
      const material = await materialOf(model, piece, uvSetNames);
      // Beside a texture, vertex colours are masks for a game engine, which the artist's own tool does not show.
      const masked = piece.mesh.attributes.COLOR_0 && material.getBaseColorTexture();
      if (masked) source.warnLeftOut('vertexColours');
      mesh.addPrimitive(
        createPrimitive(
          document,
          masked ? { ...piece.mesh, attributes: { ...piece.mesh.attributes, COLOR_0: undefined } } : piece.mesh,
          material,
        ),
      );
    }
    return meshes.set(key, mesh).get(key)!;
  }

  const isHidden = ({ properties }: FbxObject): boolean => properties.number('Visibility') === 0;
  const solid = [...nodes.keys()].filter(geometryOf);
  const shown = solid.every(isHidden) ? solid : solid.filter((model) => !isHidden(model));
  if (shown.length < solid.length) source.warnLeftOut('hidden');
  let triangles = 0;
  for (const model of shown)
    checkLimit(source.path, 'triangles', (triangles += trianglesIn(source, geometryOf(model)!.record)));
  for (const model of shown) {
    const owner = geometryOf(model)!;
    const clusters = [owner, model].map(clustersOf).find(({ length }) => length) ?? [];
    if (!geometries.has(owner))
      geometries.set(
        owner,
        readGeometry(source, owner.record, (vertices) => skinning(clusters, vertices)),
      );
    const geometry = geometries.get(owner)!;

    const holder = place(document.createNode(model.name), geometricPlacement(model));
    nodes.get(model)!.addChild(holder);
    const mesh = await meshOf(model, owner, geometry);
    if (!clusters.length) holder.setMesh(mesh);
    else
      sceneOf(document).addChild(
        document
          .createNode(model.name)
          .setMesh(mesh)
          .setSkin(createSkin(document, clusters, nodes, holder, holder.getMatrix())),
      );
  }

  const centimetres = scene.settings.number('UnitScaleFactor');
  return {
    document,
    metresPerUnit: centimetres && centimetres > 0 ? centimetres / 100 : undefined,
    upright: uprightOf(scene.settings),
  };
}
