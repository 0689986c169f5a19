import type { Document, Material } from '@gltf-transform/core';
import { KHRMaterialsSheen } from '@gltf-transform/extensions';
import { mat4, quat } from 'gl-matrix';
import type { Vector } from '../../contracts/facts';
import { createPrimitive } from '../geometry/primitives';
import { identity, sceneOf } from '../geometry/surfaces';
import { concatenate, transformed, type Triangles } from '../geometry/triangles';
import { linearOfHex } from '../images/colour';
import { createDocument } from '../io';
import { roundedBox, turned } from './shapes';
import { walnut, woolColour, woolNormals } from './textures';

/** The side of one repeat of each texture, in metres. */
const WOOD_TILE = 0.4;
const WOOL_TILE = 0.22;
const HALF_WIDTH = 0.345;
const SEAT_TILT = -6;
const BACK_TILT = 72;

function placed(mesh: Triangles, position: Vector, degrees: Vector = [0, 0, 0]): Triangles {
  return transformed(
    mesh,
    mat4.fromRotationTranslation(identity(), quat.fromEuler(quat.create(), ...degrees), position),
  );
}

const bothSides = (make: (side: number) => Triangles[]): Triangles[] => [-1, 1].flatMap(make);

const LEGS = [
  { z: 0.37, lean: -9, length: 0.565 },
  { z: -0.42, lean: 19, length: 0.555 },
];

function frame(): Triangles[] {
  const leg = (length: number): Triangles =>
    turned([
      [0.03, 0.0135],
      [length * 0.55, 0.023],
      [length, 0.016],
    ]);
  return [
    ...bothSides((side) => [
      ...LEGS.map(({ z, lean, length }) => placed(leg(length), [side * HALF_WIDTH, 0.004, z], [lean, 0, 0])),
      placed(roundedBox([0.072, 0.028, 0.68], 0.0135), [side * (HALF_WIDTH + 0.006), 0.552, 0.03], [-3.6, 0, 0]),
      placed(roundedBox([0.026, 0.052, 0.66], 0.008), [side * HALF_WIDTH, 0.272, 0], [SEAT_TILT, 0, 0]),
      placed(roundedBox([0.034, 0.026, 0.58], 0.01), [side * 0.29, 0.51, -0.385], [BACK_TILT, 0, 0]),
    ]),
    placed(roundedBox([0.68, 0.052, 0.026], 0.008), [0, 0.305, 0.318], [SEAT_TILT, 0, 0]),
    placed(roundedBox([0.68, 0.052, 0.026], 0.008), [0, 0.24, -0.305], [SEAT_TILT, 0, 0]),
    placed(roundedBox([0.62, 0.026, 0.05], 0.012), [0, 0.775, -0.471], [BACK_TILT, 0, 0]),
    ...[-0.174, -0.058, 0.058, 0.174].map((x) =>
      placed(roundedBox([0.03, 0.012, 0.54], 0.005), [x, 0.5, -0.382], [BACK_TILT, 0, 0]),
    ),
  ];
}

function ferrules(): Triangles[] {
  const ferrule = turned([
    [0, 0],
    [0, 0.011],
    [0.002, 0.0125],
    [0.045, 0.0146],
    [0.045, 0.012],
  ]);
  return bothSides((side) => LEGS.map(({ z, lean }) => placed(ferrule, [side * HALF_WIDTH, 0.004, z], [lean, 0, 0])));
}

/** The model behind "Try a sample": a walnut lounge chair, true to size. */
export async function armchair(): Promise<Document> {
  const document = createDocument();
  const texture = async (name: string, image: Promise<Uint8Array>) =>
    document
      .createTexture(name)
      .setImage(await image)
      .setMimeType('image/jpeg');
  const material = (name: string, hex: string, roughness: number): Material =>
    document
      .createMaterial(name)
      .setBaseColorFactor([...linearOfHex(hex), 1])
      .setRoughnessFactor(roughness)
      .setMetallicFactor(0);
  const weave = await texture('Weave', woolColour());
  const bumps = await texture('Weave normals', woolNormals());
  const wool = (name: string, hex: string): Material => {
    const sheen = document
      .createExtension(KHRMaterialsSheen)
      .createSheen()
      .setSheenColorFactor(linearOfHex(hex))
      .setSheenRoughnessFactor(0.6);
    return material(name, hex, 0.95)
      .setBaseColorTexture(weave)
      .setNormalTexture(bumps)
      .setExtension('KHR_materials_sheen', sheen);
  };
  const add = (name: string, pieces: Triangles[], finish: Material, tile: number): void => {
    const { indices, attributes } = concatenate(pieces);
    const primitive = createPrimitive(
      document,
      { indices, attributes: { ...attributes, TEXCOORD_0: attributes.TEXCOORD_0!.map((metres) => metres / tile) } },
      finish,
    );
    sceneOf(document).addChild(document.createNode(name).setMesh(document.createMesh(name).addPrimitive(primitive)));
  };

  const upholstery = wool('Wool', '66769f');
  add(
    'Frame',
    frame(),
    material('Walnut', 'ffffff', 0.45).setBaseColorTexture(await texture('Walnut', walnut())),
    WOOD_TILE,
  );
  add('Feet', ferrules(), material('Brass', 'e3bd76', 0.3).setMetallicFactor(1), WOOD_TILE);
  add(
    'Seat cushion',
    [placed(roundedBox([0.63, 0.115, 0.63], 0.042, 0.022), [0, 0.362, 0.035], [SEAT_TILT, 0, 0])],
    upholstery,
    WOOL_TILE,
  );
  add(
    'Back cushion',
    [placed(roundedBox([0.62, 0.11, 0.5], 0.045, 0.024), [0, 0.628, -0.335], [BACK_TILT, 0, 0])],
    upholstery,
    WOOL_TILE,
  );
  add(
    'Pillow',
    [placed(roundedBox([0.4, 0.04, 0.25], 0.0195, 0.045), [0.03, 0.525, -0.15], [60, -5, 0])],
    wool('Rose wool', 'd59b97'),
    WOOL_TILE,
  );
  return document;
}
