// Small models, made on the spot.
import { createHash } from 'node:crypto';
import { crc32 } from 'node:zlib';
import sharp from 'sharp';
import { createPrimitive } from '../../src/pipeline/geometry/primitives';
import { sceneOf } from '../../src/pipeline/geometry/surfaces';
import { withFlatNormals } from '../../src/pipeline/geometry/triangles';
import { createDocument, writeGlb, writeJson } from '../../src/pipeline/io';

/** A box on the floor, with each face's UVs from 0 to 1. */
export function box([width, height, depth] = [1, 0.5, 0.25]) {
  const positions = [];
  const uvs = [];
  const indices = [];
  for (const [axis, sign] of [0, 1, 2].flatMap((each) => [
    [each, 1],
    [each, -1],
  ])) {
    indices.push(...[0, 1, 2, 0, 2, 3].map((corner) => corner + positions.length / 3));
    for (const [u, v] of [
      [0, 0],
      [1, 0],
      [1, 1],
      [0, 1],
    ]) {
      const corner = [];
      corner[axis] = sign / 2;
      corner[(axis + 1) % 3] = (u - 0.5) * sign;
      corner[(axis + 2) % 3] = v - 0.5;
      positions.push(corner[0] * width, (corner[1] + 0.5) * height, corner[2] * depth);
      uvs.push(u, 1 - v);
    }
  }
  return withFlatNormals({
    indices: Uint32Array.from(indices),
    attributes: { POSITION: Float32Array.from(positions), TEXCOORD_0: Float32Array.from(uvs) },
  });
}

/** A square that faces +Z, `cells` by `cells`, whose depth may vary. */
export function sheet(cells = 1, depthAt = (_u, _v) => 0) {
  const points = Array.from({ length: (cells + 1) ** 2 }, (_, at) => [
    (at % (cells + 1)) / cells,
    Math.floor(at / (cells + 1)) / cells,
  ]);
  const indices = points.flatMap(([u, v], at) =>
    u < 1 && v < 1 ? [at, at + 1, at + cells + 2, at, at + cells + 2, at + cells + 1] : [],
  );
  return {
    indices: Uint32Array.from(indices),
    attributes: {
      POSITION: Float32Array.from(points.flatMap(([u, v]) => [u, v, depthAt(u, v)])),
      NORMAL: Float32Array.from(points.flatMap(() => [0, 0, 1])),
      TEXCOORD_0: Float32Array.from(points.flatMap(([u, v]) => [u, 1 - v])),
    },
  };
}

/** Such a square with folds and a grain, and with neither normals nor UVs. */
export function crumpled(cells, seed = 0) {
  const depthAt = (u, v) => 0.05 * Math.sin(u * 25 + 3 * Math.sin(v * 9 + seed)) + (0.1 * noise(u, v)) / cells;
  const { indices, attributes } = sheet(cells, depthAt);
  return { indices, attributes: { POSITION: attributes.POSITION } };
}

/** An image whose pixel at (u, v) is `colourAt(u, v)`: three or four bytes. */
export function picture(colourAt, side = 32) {
  const data = new Uint8ClampedArray(side * side * 4).fill(255);
  for (let pixel = 0; pixel < side * side; pixel++)
    data.set(colourAt(((pixel % side) + 0.5) / side, (Math.floor(pixel / side) + 0.5) / side), pixel * 4);
  return sharp(data, { raw: { width: side, height: side, channels: 4 } });
}

/** A small PNG whose header declares this size. */
export async function pngOfSize(width, height) {
  const png = await picture(() => [0, 0, 0])
    .png()
    .toBuffer();
  png.writeUInt32BE(width, 16);
  png.writeUInt32BE(height, 20);
  png.writeUInt32BE(crc32(png.subarray(12, 29)), 29);
  return png;
}

/** The same noise on every run, from 0 to 1. */
export const noise = (u, v) => Math.abs(Math.sin(u * 12_989.8 + v * 78_233) * 43_758.5) % 1;

export const QUARTERS = [
  [220, 30, 30],
  [30, 200, 30],
  [30, 30, 220],
  [230, 220, 40],
];
/** Red, green, blue and yellow, from the top left. */
export const quarters = (u, v) => QUARTERS[Math.floor(u * 2) + 2 * Math.floor(v * 2)];

export async function addTexture(document, colourAt, side?) {
  return document
    .createTexture()
    .setImage(await picture(colourAt, side).png().toBuffer())
    .setMimeType('image/png');
}

export function modelOf(mesh = box()) {
  const document = createDocument();
  const material = document.createMaterial('Paint').setMetallicFactor(0);
  const primitive = createPrimitive(document, mesh, material);
  const node = document.createNode('Body').setMesh(document.createMesh().addPrimitive(primitive));
  sceneOf(document).addChild(node);
  return { document, material, primitive, node };
}

/** Just over a million triangles, from 101 instances of one small mesh. */
export function instancedModel() {
  const { indices, attributes } = crumpled(71);
  const { document, node } = modelOf({ indices: indices.slice(0, 30_000), attributes });
  for (let at = 1; at <= 100; at++)
    sceneOf(document).addChild(
      document
        .createNode(`Slat ${at}`)
        .setMesh(node.getMesh())
        .setTranslation([0, 0, at / 100]),
    );
  return document;
}

export async function texturedModel(mesh?) {
  const model = modelOf(mesh);
  model.material.setBaseColorTexture((await addTexture(model.document, quarters)).setURI('paint.png'));
  return model;
}

export const boxGlb = async () => writeGlb((await texturedModel()).document);

/** The files of a glTF whose buffer is padded with noise, so that it takes several parts to upload. */
export async function paddedGltf(bytes) {
  const files = await boxGltf();
  const padding = createHash('shake256', { outputLength: bytes - files['model.bin'].length }).digest();
  return { ...files, 'model.bin': Buffer.concat([files['model.bin'], padding]) };
}

/** The files of a glTF: `model.gltf`, `model.bin` and `paint.png`. `change` may alter the JSON first. */
export async function boxGltf(change = (_json) => {}) {
  const { document } = await texturedModel();
  document.getRoot().listBuffers()[0].setURI('model.bin');
  const { json, resources } = await writeJson(document);
  change(json);
  return { 'model.gltf': Buffer.from(JSON.stringify(json)), ...resources };
}
