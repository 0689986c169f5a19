import type { Node } from '@gltf-transform/core';
import { textureFigures, type FileFigures } from '../../audit/measure';
import { boundsOf, type Surface } from '../../geometry/surfaces';
import { attributesOf, transformed, triangleCount } from '../../geometry/triangles';
import { mapImages } from '../../images/map-images';
import type { ArImage, ArImages } from '../ar/ar-images';
import type { ArScene } from '../ar/ar-scene';
import { materialLabel, type Losses } from '../ar/losses';
import { lossMessages } from '../messages';
import { backFaces } from './back-faces';
import { writeCrate } from './crate';
import { uniformToken, type Attribute, type Prim } from './layer';
import { imagesFor, materialPrim } from './materials';
import { anchorMotion, sampleMotion, skeletonPrim } from './motion';
import { packUsdz } from './package';

export interface Usdz {
  usdz: Uint8Array;
  figures: FileFigures;
}

const ROOT = '/Product';
const SKELETON = `${ROOT}/Model/Skinned/Skeleton`;

const perVertex = (type: Attribute['type'], value: Attribute['value'], elementSize?: number): Attribute | undefined =>
  value ? { type, value, interpolation: 'vertex', elementSize } : undefined;

function meshPrim(name: string, mesh: Surface, material: string, firstJoint = 0): Prim {
  const { POSITION, NORMAL, TEXCOORD_0, JOINTS_0, WEIGHTS_0 } = mesh.attributes;
  const { min, max } = boundsOf([mesh]);
  return {
    name,
    type: 'Mesh',
    apiSchemas: ['MaterialBindingAPI', ...(mesh.skin ? ['SkelBindingAPI'] : [])],
    attributes: {
      extent: { type: 'float3[]', value: [...min, ...max] },
      faceVertexCounts: { type: 'int[]', value: new Uint8Array(mesh.indices.length / 3).fill(3) },
      faceVertexIndices: { type: 'int[]', value: mesh.indices },
      points: { type: 'point3f[]', value: POSITION },
      normals: perVertex('normal3f[]', NORMAL),
      'primvars:st': perVertex(
        'texCoord2f[]',
        TEXCOORD_0?.map((value, at) => (at % 2 ? 1 - value : value)),
      ),
      'primvars:skel:jointIndices': perVertex(
        'int[]',
        JOINTS_0?.map((joint) => joint + firstJoint),
        4,
      ),
      'primvars:skel:jointWeights': perVertex('float[]', WEIGHTS_0, 4),
      subdivisionScheme: uniformToken('none'),
    },
    relationships: { 'material:binding': material, 'skel:skeleton': mesh.skin && SKELETON },
  };
}

/** Only floor products set anchoring. Without it, Quick Look allows walls too, and does not rotate the model. */
const ON_THE_FLOOR: Prim['attributes'] = {
  'preliminary:anchoring:type': uniformToken('plane'),
  'preliminary:planeAnchoring:alignment': uniformToken('horizontal'),
};

export async function writeUsdz(
  { parts, animation, binds, offset, wall }: ArScene,
  images: ArImages,
  losses: Losses,
): Promise<Usdz> {
  const files = new Map<ArImage, string>();
  const fileOf = (image: ArImage): string =>
    files.getOrInsert(image, `textures/${files.size}.${image.type === 'png' ? 'png' : 'jpg'}`);
  const looks = [...new Set(parts.map(({ look }) => look))];
  const materialPath = (at: number): string => `${ROOT}/Materials/Material${at}`;
  const encoded = await mapImages(looks, (look) => imagesFor(look, images));
  const materials = looks.map((look, at) => materialPrim(materialPath(at), look, encoded[at]!, fileOf));
  for (const look of looks.filter(({ unlit }) => unlit))
    losses.add(look.name ? lossMessages.unlit({ material: materialLabel(look) }) : lossMessages.unnamedUnlit(), 'ios');

  const motion = animation && sampleMotion(animation);
  const skeleton = motion && binds.size ? skeletonPrim(motion, binds, SKELETON) : undefined;
  const drawn: Surface[] = [];
  const still: Prim[] = [];
  const skinned: Prim[] = [];
  const moving = new Map<Node, ReturnType<typeof anchorMotion> & { children: Prim[] }>();

  for (const [at, { mesh: source, look }] of parts.entries()) {
    const { anchor, skin } = source;
    if (anchor && !moving.has(anchor)) moving.set(anchor, { ...anchorMotion(motion!, anchor), children: [] });
    const mover = anchor && moving.get(anchor);
    const mesh = mover ? transformed(source, mover.unmirror) : source;
    const back = look.doubleSided ? backFaces(mesh, look.alphaMode === 'OPAQUE') : undefined;
    const sides = { [`Part${at}`]: mesh, ...(back && { [`Part${at}Back`]: back }) };
    const prims = Object.entries(sides).map(([name, side]) =>
      meshPrim(name, side, materialPath(looks.indexOf(look)), skin && skeleton?.firstJoint(skin)),
    );
    drawn.push(...Object.values(sides));
    (mover?.children ?? (skin ? skinned : still)).push(...prims);
  }

  const model: Prim = {
    name: 'Model',
    type: 'Xform',
    attributes: {
      'xformOp:translate': { type: 'double3', value: offset },
      xformOpOrder: { type: 'token[]', uniform: true, value: ['xformOp:translate'] },
    },
    children: [
      ...still,
      ...[...moving.values()].map(({ attributes, children }, at) => ({
        name: `Moving${at}`,
        type: 'Xform',
        attributes,
        children,
      })),
      ...(skeleton ? [{ name: 'Skinned', type: 'SkelRoot', children: [skeleton.prim, ...skinned] }] : []),
    ],
  };
  const root: Prim = {
    name: ROOT.slice(1),
    type: 'Xform',
    kind: 'component',
    attributes: wall ? {} : ON_THE_FLOOR,
    children: [{ name: 'Materials', type: 'Scope', children: materials }, model],
  };
  const layer = writeCrate({ root, animation: motion?.timing });
  const usdz = packUsdz([['model.usdc', layer], ...[...files].map(([{ content }, name]) => [name, content] as const)]);
  // The layer also holds the animation, and compresses some of these arrays.
  const arrays = drawn.flatMap((mesh) => [mesh.indices, ...attributesOf(mesh).map(([, values]) => values)]);
  const arrayBytes = arrays.reduce((sum, { byteLength }) => sum + byteLength, 0);
  return {
    usdz,
    figures: {
      bytes: usdz.length,
      triangles: triangleCount(drawn),
      drawCalls: drawn.length,
      materials: looks.length,
      geometryBytes: Math.min(layer.length, arrayBytes),
      ...textureFigures([...files.keys()]),
    },
  };
}
