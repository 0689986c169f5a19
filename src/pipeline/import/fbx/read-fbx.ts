import type { vec4 } from '@gltf-transform/core';
import { mat3, quat } from 'gl-matrix';
import { baseName } from '../../../contracts/files';
import { boundsOf, sceneOf } from '../../geometry/surfaces';
import { createDocument } from '../../io';
import { checkLimit } from '../../limits';
import { Refusal, truncatedFile } from '../../refusal';
import { diagonalOf } from '../far-origin';
import { importMessages, type leftOutMessages } from '../messages';
import { Y_UP, type ParsedModel, type Source } from '../source';
import { textBytes } from '../text-bytes';
import { readClips } from './animations';
import { animateWeights, channelsOf } from './blend-shapes';
import { readGeometry, trianglesIn, type Geometry } from './geometry';
import { buildHierarchy, place } from './hierarchy';
import { meshMaker } from './meshes';
import { inputsOf, readObjects, type FbxObject, type FbxScene, type Properties } from './objects';
import { isBinaryFbx, parseBinary } from './parse-binary';
import { parseText } from './parse-text';
import { shownModels } from './shown';
import { clustersOf, createSkin, skinning } from './skin';
import { geometricPlacement, movedOrigin } from './transforms';
import { child } from './tree';

const OLDEST_VERSION = 6000;

const LEFT_OUT: [RegExp, keyof typeof leftOutMessages][] = [
  [/^(Nurb|TrimNurb|Patch|Line$)/, 'nurbs'],
  [/^(Camera|Light)$/, 'camerasAndLights'],
];

function parse(source: Source): FbxScene {
  const { path, bytes } = source;
  const text = isBinaryFbx(bytes) ? undefined : textBytes(bytes);
  if (text && !['FBXHeaderExtension', 'Objects:'].some((word) => text.bytes.includes(word)))
    throw new Refusal(importMessages.notFbx({ file: baseName(path) }));
  const root = text ? parseText(path, text) : parseBinary(path, bytes);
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
  const clips = readClips(source, scene, document);
  const nodes = buildHierarchy(source, scene, document, clips);
  const counts = new Map<FbxObject, number>();
  const trianglesOf = (model: FbxObject): number =>
    counts.getOrInsertComputed(geometryOf(model)!, ({ record }) => trianglesIn(source, record));
  const shown = shownModels(source, scene, [...nodes.keys()].filter(geometryOf), trianglesOf);
  let triangles = 0;
  for (const model of shown) checkLimit(source.path, 'triangles', (triangles += trianglesOf(model)));

  const meshOf = meshMaker(source, scene, document);
  const geometries = new Map<FbxObject, Geometry>();
  for (const model of shown) {
    const owner = geometryOf(model)!;
    const clusters = [owner, model].map(clustersOf).find(({ length }) => length) ?? [];
    const channels = channelsOf(scene, model, owner);
    const geometry = geometries.getOrInsertComputed(owner, ({ record }) =>
      readGeometry(source, record, { skinning: (count) => skinning(clusters, count), morphs: channels.length > 0 }),
    );
    if (!geometry.pieces.length) continue;
    const holder = place(document.createNode(model.name), movedOrigin(geometricPlacement(model), geometry.offset));
    nodes.get(model)!.addChild(holder);
    const node = clusters.length ? document.createNode(model.name) : holder;
    node.setMesh(await meshOf(model, owner, geometry, channels));
    if (clusters.length) {
      const size = diagonalOf(boundsOf(geometry.pieces.map(({ mesh }) => mesh)));
      sceneOf(document).addChild(node.setSkin(createSkin(document, clusters, nodes, holder, size)));
    }
    animateWeights(node, channels, clips);
  }

  const centimetres = scene.settings.number('UnitScaleFactor');
  return {
    document,
    metresPerUnit: centimetres && centimetres > 0 ? centimetres / 100 : undefined,
    upright: uprightOf(scene.settings),
  };
}
