// Models at the limits of what an upload may hold. Each writer fills a folder, and is named after the model's file.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { createPrimitive } from '../src/pipeline/geometry/primitives';
import { sceneOf } from '../src/pipeline/geometry/surfaces';
import { unweld, withFlatNormals } from '../src/pipeline/geometry/triangles';
import { glbPiecesOf } from '../src/pipeline/glb-pieces';
import { createDocument } from '../src/pipeline/io';
import { writeLargeFbx, writeLargeTextures } from '../tests/support/large-models';
import { crumpled, noise, sheet } from '../tests/support/models';

/** `meshAt` gives each part's triangles. Parts that get the same object share a mesh. */
function partsOf(count, meshAt) {
  const document = createDocument();
  const material = document.createMaterial('Cloth').setMetallicFactor(0).setDoubleSided(true);
  const meshes = new Map();
  const across = Math.ceil(Math.sqrt(count));
  for (let at = 0; at < count; at++) {
    const mesh = meshes.getOrInsertComputed(meshAt(at), (triangles) =>
      document.createMesh().addPrimitive(createPrimitive(document, triangles, material)),
    );
    const node = document.createNode(`Part ${at}`).setMesh(mesh);
    node.setTranslation([(at % across) / across, Math.floor(at / across) / across, 0]);
    sceneOf(document).addChild(node.setScale([0.9 / across, 0.9 / across, 0.9 / across]));
  }
  return document;
}

const copiesOf = (count, mesh) => partsOf(count, () => mesh);

const glb = (make) => async (path) => writeFileSync(path, Buffer.concat([...(await glbPiecesOf(await make()))]));

/** As many colour maps as fit in the limit, each on a part of its own. */
async function textured(count, side, format) {
  const document = partsOf(count, () => sheet(4));
  const data = Buffer.alloc(side * side * 4, 255);
  for (let at = 0; at < side * side; at++) {
    const shade =
      30 * Math.sin((at % side) / 9) * Math.sin(at / side / 13) + (format === 'png' ? 0 : 12 * noise(at, 1));
    for (let channel = 0; channel < 3; channel++) data[at * 4 + channel] = 170 - 50 * channel + shade;
  }
  for (const [at, node] of document.getRoot().listNodes().entries()) {
    const image = sharp(data, { raw: { width: side, height: side, channels: 4 } }).linear(1 - at / count / 2, 0);
    const texture = document.createTexture().setImage(await image.toFormat(format).toBuffer());
    const material = document.createMaterial().setMetallicFactor(0);
    node
      .getMesh()
      .listPrimitives()[0]
      .setMaterial(material.setBaseColorTexture(texture.setMimeType(`image/${format}`)));
  }
  return document;
}

export const LIMIT_MODELS = {
  'delivery.fbx': async (path) => {
    await writeLargeTextures(join(path, '..'));
    writeLargeFbx(path, { textured: true });
  },
  'instanced.glb': glb(() => copiesOf(100, crumpled(141))),
  'many-instances.glb': glb(() => copiesOf(100_000, crumpled(5))),
  'many-meshes.glb': glb(() => partsOf(25_000, (at) => crumpled(10, at))),
  'one-bare-mesh.glb': glb(() => copiesOf(1, crumpled(1581))),
  'loose-facets.glb': glb(() => copiesOf(1, withFlatNormals(unweld(crumpled(1581))))),
  'many-textures.glb': glb(() => textured(59, 2048, 'jpeg')),
  'huge-textures.glb': glb(() => textured(12, 8192, 'png')),
};
