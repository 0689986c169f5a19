import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  EXTMeshoptCompression,
  KHRDracoMeshCompression,
  KHRMaterialsPBRSpecularGlossiness,
} from '@gltf-transform/extensions';
import { NodeIO } from '@gltf-transform/core';
import draco from 'draco3dgltf';
import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { factsOf } from '../../../src/pipeline/audit/facts';
import { exportWeb } from '../../../src/pipeline/export/web';
import { looksOf } from '../../../src/pipeline/images/look';
import { writeGlb } from '../../../src/pipeline/io';
import { Refusal } from '../../../src/pipeline/refusal';
import { hasShared, SEEDED, SHARED } from '../../support/files';
import { addTexture, boxGlb, boxGltf, modelOf, texturedModel } from '../../support/models';
import { importFiles, rounded } from '../../support/pipeline';

async function dracoGltf() {
  const { document } = modelOf();
  document.createExtension(KHRDracoMeshCompression).setRequired(true);
  const io = new NodeIO()
    .registerExtensions([KHRDracoMeshCompression])
    .registerDependencies({ 'draco3d.encoder': await draco.createEncoderModule() });
  return io.writeJSON(document);
}

describe('glTF', () => {
  it('reads Draco, and meshopt with quantisation and AVIF or WebP', async () => {
    const { json, resources } = await dracoGltf();
    const packed = { 'a.glb': (await exportWeb((await texturedModel()).document)).glb };
    for (const files of [{ 'a.gltf': JSON.stringify(json), ...resources }, packed]) {
      const { document, conversion } = await importFiles(files);
      expect([rounded(factsOf(document).size, 2), conversion.warnings]).toEqual([[1, 0.5, 0.25], []]);
      expect(
        document
          .getRoot()
          .listExtensionsUsed()
          .filter(({ extensionName }) => /draco|meshopt/.test(extensionName)),
      ).toEqual([]);
    }
  });

  it.skipIf(!hasShared)('reads KTX2 textures', async () => {
    const { document } = await importFiles({
      'watch.glb': readFileSync(join(SHARED, 'corpus/gltf/meshopt-pocket-watch/watch.glb')),
    });
    expect(
      document
        .getRoot()
        .listTextures()
        .map((texture) => texture.getMimeType()),
    ).toEqual(Array(3).fill('image/png'));
  });

  it('turns specular-glossiness into metallic-roughness', async () => {
    const { document, material } = modelOf();
    const specular = document
      .createExtension(KHRMaterialsPBRSpecularGlossiness)
      .createPBRSpecularGlossiness()
      .setDiffuseFactor([1, 0, 0, 1])
      .setGlossinessFactor(0.25);
    material.setExtension('KHR_materials_pbrSpecularGlossiness', specular);
    const [read] = (await importFiles({ 'a.glb': await writeGlb(document) })).document.getRoot().listMaterials();
    expect([read.getBaseColorFactor(), read.getRoughnessFactor()]).toEqual([[1, 0, 0, 1], 0.75]);
  });

  it.each([false, true])('shows a specular-glossiness metal as a metal in AR (textured: %s)', async (textured) => {
    const { document, material } = modelOf();
    const gold = document
      .createExtension(KHRMaterialsPBRSpecularGlossiness)
      .createPBRSpecularGlossiness()
      .setDiffuseFactor([0, 0, 0, 1])
      .setSpecularFactor([1, 0.8, 0.3]);
    material.setExtension(
      'KHR_materials_pbrSpecularGlossiness',
      gold.setSpecularGlossinessTexture(
        textured ? await addTexture(document, (u) => [255, 255, u < 0.5 ? 255 : 200]) : null,
      ),
    );
    const read = (await importFiles({ 'a.glb': await writeGlb(document) })).document;
    const [look] = (await looksOf(read.getRoot().listMaterials())).values();
    const metalness = look.metalness * (look.maps.metalRough?.mean[2] ?? 1);
    const green = look.colour[1] * (look.maps.colour?.mean[1] ?? 1);
    expect(rounded([metalness, green], 1)).toEqual([1, 0.8]);
  });

  it('leaves out a hidden part, and says so', async () => {
    const files = await boxGltf((json) => {
      json.extensionsUsed = ['KHR_node_visibility'];
      json.scenes[0].nodes.push(
        json.nodes.push({
          name: 'Backdrop',
          mesh: 0,
          scale: [9, 9, 9],
          extensions: { KHR_node_visibility: { visible: false } },
        }) - 1,
      );
    });
    const { document, conversion } = await importFiles(files);
    expect([factsOf(document).size, conversion.warnings]).toEqual([
      [1, 0.5, 0.25],
      ['Objects that the file hides are left out: Backdrop.'],
    ]);
    expect(factsOf((await importFiles(files, { ignore: ['hidden'] })).document).size).toEqual([9, 4.5, 2.25]);
  });

  it('reads meshopt under its Khronos name', async () => {
    const { document } = modelOf();
    document.createExtension(EXTMeshoptCompression).setRequired(true);
    const glb = Buffer.from(await writeGlb(document)).toString('latin1');
    const renamed = Buffer.from(glb.replaceAll('EXT_meshopt', 'KHR_meshopt'), 'latin1');
    const read = await importFiles({ 'a.glb': renamed });
    expect([factsOf(read.document).size, read.conversion.warnings]).toEqual([[1, 0.5, 0.25], []]);
  });

  it.each([
    [{ scale: [null, 1, 1] }, 'the part "Body" has no valid position, rotation or scale'],
    [{ translation: [0, 0] }, 'the part "Body" has no valid'],
    [{ scale: null }, 'the part "Body" has no valid'],
    [{ name: '', matrix: Array(16).fill(null) }, 'the part "nodes[0]" has no valid'],
    [{ mesh: 7 }, 'nodes[0] refers to meshes[7], which does not exist'],
  ])('refuses a node with %j', async (fields, cause) => {
    const files = await boxGltf((json) => {
      json.scenes[0].nodes.push(json.nodes.push({ mesh: 0 }) - 1);
      Object.assign(json.nodes[0], fields);
    });
    await expect(importFiles(files)).rejects.toThrow(cause);
  });

  it('keeps equal materials apart, and UVs that nothing uses yet', async () => {
    const { document, node, primitive, material } = modelOf();
    node.getMesh().addPrimitive(primitive.clone().setMaterial(material.clone().setName('Trim')));
    const read = (await importFiles({ 'a.glb': await writeGlb(document) })).document;
    expect(factsOf(read).materials.map(({ name }) => name)).toEqual(['Paint', 'Trim']);
    expect(read.getRoot().listMeshes()[0].listPrimitives()[0].getAttribute('TEXCOORD_0')).not.toBeNull();
  });

  it('goes by content, with a byte order mark or under the wrong ending', async () => {
    const files = await boxGltf();
    for (const each of [
      { ...files, 'model.gltf': `\uFEFF${files['model.gltf']}` },
      { 'a.gltf': await boxGlb() },
      { 'a.obj': await boxGlb() },
    ]) {
      expect(factsOf((await importFiles(each)).document)).toMatchObject({ triangles: 12, textures: 1 });
    }
  });

  it('warns of a missing texture by name, and never fetches one', async () => {
    const { 'paint.png': _, ...files } = await boxGltf(
      (json) => (json.images[0].uri = 'https://example.com/maps/oak%20top.png'),
    );
    const { document, conversion } = await importFiles(files);
    expect([factsOf(document).textures, conversion.missing]).toEqual([0, ['oak top.png']]);
  });
});

describe('a refusal', () => {
  const chain = (length) => Array.from({ length }, (_, at) => (at < length - 1 ? { children: [at + 1] } : { mesh: 0 }));

  it.each([
    ['an old version', (json) => (json.asset.version = '1.0'), /glTF version 1\.0/],
    ['an unknown extension', (json) => (json.extensionsRequired = ['VENDOR_secret']), /VENDOR_secret/],
    ['an accessor past its data', (json) => (json.accessors[0].count += 1000), /longer than its data/],
    [
      'an accessor with no data and a huge count',
      (json) => json.accessors.push({ count: 2e9, type: 'VEC3', componentType: 5126 }),
      /bytes of data once unpacked/,
    ],
    [
      'too many instances',
      (json) =>
        (json.nodes[0].extensions = {
          EXT_mesh_gpu_instancing: {
            attributes: { TRANSLATION: json.accessors.push({ count: 2e6, type: 'VEC3', componentType: 5126 }) - 1 },
          },
        }),
      /parts and instances/,
    ],
    [
      'too many triangles',
      (json) =>
        (json.meshes[0].primitives[0].indices =
          json.accessors.push({ count: 18e6, type: 'SCALAR', componentType: 5125 }) - 1),
      /6,000,000 triangles/,
    ],
    ['nesting too deep', (json) => (json.nodes = chain(300)), /levels of nested parts/],
    ['a part inside itself', (json) => (json.nodes[0].children = [0]), /contains itself/],
    ['nothing to show', (json) => delete json.nodes[0].mesh, /no surfaces/],
  ])('names %s', async (_, change, message) => {
    await expect(importFiles(await boxGltf(change))).rejects.toThrow(new RegExp(`^model\\.gltf: .*${message.source}`));
  });

  it('names a Draco stream that holds more than its accessors say', async () => {
    const { json, resources } = await dracoGltf();
    const [name, stream] = Object.entries(resources)[0];
    // After the 11-byte header and the traversal type come the counts of vertices and of faces, as varints.
    resources[name] = Buffer.concat([stream.subarray(0, 13), Buffer.of(0xff, 0xff, 0xff, 0x7f), stream.subarray(14)]);
    await expect(importFiles({ 'a.gltf': JSON.stringify(json), ...resources })).rejects.toThrow(
      /268,435,455 triangles/,
    );
  });

  it.each([
    ['', /empty/],
    ['<!DOCTYPE html><p>Sign in', /web page/],
    ['version https://git-lfs.github.com/spec/v1', /Git LFS/],
    ['{"asset": {"vers', /cut short/],
    ['{"name": "chair"}', /not a glTF model/],
  ])('names what %j is', async (content, message) => {
    await expect(importFiles({ 'chair.glb': content })).rejects.toThrow(
      new RegExp(`^chair\\.glb: .*${message.source}`),
    );
  });

  it('is all that a GLB cut short or with any byte changed can cause', async () => {
    const glb = Buffer.from(await boxGlb());
    const property = fc.property(fc.integer({ min: 4, max: glb.length - 1 }), fc.nat(255), async (at, byte) => {
      await expect(importFiles({ 'a.glb': glb.subarray(0, at) })).rejects.toThrow(/cut short/);
      const outcome = await importFiles({ 'a.glb': Buffer.from(glb).fill(byte, at, at + 1) }).catch((error) => error);
      expect(outcome instanceof Refusal || factsOf(outcome.document).size.every(Number.isFinite)).toBe(true);
    });
    await fc.assert(property, SEEDED);
  });
});
