import { KHRMaterialsSheen, KHRMaterialsTransmission, KHRMaterialsVariants } from '@gltf-transform/extensions';
import { validateBytes } from 'gltf-validator';
import { describe, expect, it } from 'vitest';
import { factsOf } from '../../../src/pipeline/audit/facts';
import { measureGlb } from '../../../src/pipeline/audit/measure';
import { exportAr } from '../../../src/pipeline/export/ar/export-ar';
import { exportWeb } from '../../../src/pipeline/export/web';
import { playerOf } from '../../../src/pipeline/geometry/pose';
import { createAccessor, createPrimitive } from '../../../src/pipeline/geometry/primitives';
import { pixelsOf } from '../../../src/pipeline/images/pixels';
import { readGlb } from '../../../src/pipeline/io';
import { usageOf } from '../../../src/pipeline/optimise/texture-usage';
import { animate, HARD_MODELS, skinnedModel } from '../../support/hard-models';
import { addTexture, modelOf, noise, sheet, texturedModel } from '../../support/models';
import { lookDifference, measureSurface, readUsdz, rounded, surfaceOf } from '../../support/pipeline';

const textOf = (messages) => messages.map(({ message }) => message).join(' ');

/** This validator predates AVIF in glTF. */
const errorsIn = async (glb) =>
  (await validateBytes(glb)).issues.messages.filter(
    ({ severity, message }) => severity === 0 && !message.includes('image/avif'),
  );

describe.each(Object.entries(HARD_MODELS))('%s', (_, make) => {
  it('looks the same on the web', async () => {
    const source = await make();
    const { glb } = await exportWeb(source);
    expect(await errorsIn(glb)).toEqual([]);
    expect(await lookDifference(source, await readGlb(glb))).toBeLessThan(1);
  });

  it('looks the same on Android with nothing that Scene Viewer lacks, and has the same surface on iOS', async () => {
    const source = await make();
    const { android, ios } = await exportAr(source);
    const read = await readGlb(android);
    const semantics = read
      .getRoot()
      .listMeshes()
      .flatMap((mesh) => mesh.listPrimitives())
      .flatMap((primitive) => primitive.listSemantics());
    expect([await errorsIn(android), read.getRoot().listExtensionsUsed(), semantics.toSorted()]).toEqual([
      [],
      [],
      ['NORMAL', 'POSITION', 'TEXCOORD_0'],
    ]);
    expect(await lookDifference(source, read)).toBeLessThan(1.5);
    expect(rounded(Object.values(measureSurface(readUsdz(ios.usdz).meshes)))).toEqual(
      rounded(Object.values(surfaceOf(source))),
    );
  });
});

describe('the web file', () => {
  it('keeps variants and animations, and its parts join to it', async () => {
    const { document, primitive, material, node } = await texturedModel();
    const variants = document.createExtension(KHRMaterialsVariants);
    const blue = material.clone().setBaseColorTexture(await addTexture(document, (u) => [0, 0, u * 255]));
    primitive.setExtension(
      'KHR_materials_variants',
      variants
        .createMappingList()
        .addMapping(variants.createMapping().setMaterial(blue).addVariant(variants.createVariant('Blue'))),
    );
    animate(document, node);
    const { glb, scene, textures } = await exportWeb(document);
    expect(factsOf(await readGlb(glb))).toMatchObject({
      materialVariants: ['Blue'],
      animations: [{ name: 'Lift' }],
      textures: 2,
    });
    for (const { file, content } of textures)
      expect([Buffer.from(scene).includes(file), Buffer.from(glb).includes(content)]).toEqual([true, true]);
  });

  it('keeps a skin', async () => {
    const source = await skinnedModel();
    const { glb } = await exportWeb(source);
    expect([await errorsIn(glb), rounded(factsOf(await readGlb(glb)).size, 2)]).toEqual([[], [1, 0.5, 0.25]]);
  });

  it('keeps a rotation that follows a spline', async () => {
    const { document, node } = modelOf();
    animate(document, node);
    const [channel] = document.getRoot().listAnimations()[0].listChannels();
    const keys = Float32Array.from(
      [
        [0, 0, 0, 1],
        [0, 1, 0, 0],
      ].flatMap((turn) => [0, 0, 0, 0, ...turn, 0, 0, 0, 0]),
    );
    channel
      .setTargetPath('rotation')
      .getSampler()
      .setInterpolation('CUBICSPLINE')
      .setOutput(createAccessor(document, 4, keys));
    const turnIn = (model) => {
      const [animation] = model.getRoot().listAnimations();
      return playerOf(animation)(0.5)(animation.listChannels()[0].getTargetNode())[8];
    };
    expect(turnIn(await readGlb((await exportWeb(document)).glb))).toBeCloseTo(turnIn(document), 2);
  });

  it('measures a skinned surface where its joints put it', async () => {
    const document = await skinnedModel();
    const densityIn = () => [...usageOf(document).values()][0].repeatsPerMetre;
    const before = densityIn();
    document
      .getRoot()
      .listNodes()
      .find((node) => node.getSkin())
      .setScale([0.01, 0.01, 0.01]);
    expect(densityIn()).toBe(before);
  });

  it('keeps fine grain, and shrinks a texture that has none', async () => {
    const textureOf = async (colourAt) => {
      const { document, material } = modelOf(sheet());
      material.setBaseColorTexture(await addTexture(document, colourAt, 1024));
      return pixelsOf((await readGlb((await exportWeb(document)).glb)).getRoot().listTextures()[0]);
    };
    const grain = await textureOf((u, v) => Array(3).fill(110 + 24 * noise(u, v)));
    const contrast = Math.sqrt(
      grain.data.reduce((sum, value, at) => sum + (at % 4 === 1 ? (value - 122) ** 2 : 0), 0) / 1024 ** 2,
    );
    expect([grain.width, contrast > 0.8 * (24 / Math.sqrt(12))]).toEqual([1024, true]);
    expect((await textureOf((u, v) => [u * 255, v * 255, 90])).width).toBeLessThan(512);
  });

  it('keeps the bumps of polished metal more exactly than those of a matte surface', async () => {
    const errorOf = async (metalness, roughness) => {
      const { document, material } = modelOf(sheet());
      const bumps = await addTexture(document, (u, v) => [118 + 20 * noise(u, v), 118 + 20 * noise(v, u), 255], 512);
      material.setNormalTexture(bumps).setMetallicFactor(metalness).setRoughnessFactor(roughness);
      const source = await pixelsOf(bumps);
      const { data } = await pixelsOf((await readGlb((await exportWeb(document)).glb)).getRoot().listTextures()[0]);
      return data.reduce((sum, value, at) => sum + (at % 4 < 2 ? (value - source.data[at]) ** 2 : 0), 0);
    };
    expect(await errorOf(1, 0.1)).toBeLessThan(await errorOf(0, 0.9));
  });

  it('drops triangles from a flat mesh, and keeps those that make a shape', async () => {
    const trianglesOf = async (depthAt) =>
      measureGlb((await exportWeb(modelOf(sheet(40, depthAt)).document)).glb).triangles;
    expect(await trianglesOf(() => 0)).toBeLessThan(200);
    expect(await trianglesOf((u, v) => noise(u, v) * 0.05)).toBeGreaterThan(3000);
  });
});

describe('the AR files', () => {
  it('stand on the floor, with a rug lifted a little, or have their back to the wall', async () => {
    const boundsOf = async (scale, options?) => {
      const { document, node } = modelOf();
      node.setTranslation([5, 5, 5]).setScale(scale);
      return rounded(factsOf(await readGlb((await exportAr(document, options)).android)).bounds.min);
    };
    expect([
      await boundsOf([1, 1, 1]),
      await boundsOf([1, 0.02, 1]),
      await boundsOf([1, 1, 1], { wall: true }),
    ]).toEqual([
      [-0.5, 0, -0.125],
      [-0.5, 0.001, -0.125],
      [-0.5, 0, 0],
    ]);
  });

  it('say what each phone loses', async () => {
    const { document, material, node } = modelOf();
    material.setExtension(
      'KHR_materials_sheen',
      document.createExtension(KHRMaterialsSheen).createSheen().setSheenColorFactor([1, 1, 1]),
    );
    material.setExtension(
      'KHR_materials_transmission',
      document.createExtension(KHRMaterialsTransmission).createTransmission().setTransmissionFactor(1),
    );
    for (const name of ['Open', 'Close']) animate(document, node, name);
    const { android, losses } = await exportAr(document);
    const root = (await readGlb(android)).getRoot();
    expect([root.listAnimations().length, root.listMaterials()[0].getAlphaMode()]).toEqual([1, 'BLEND']);
    for (const phone of ['android', 'ios'])
      expect(textOf(losses[phone])).toMatch(/one of the 2 animations.*Sheen on "Paint".*Glass on "Paint"/);
  });

  it("count each tint of a shared texture against an iPhone's memory", async () => {
    const { document, material, node } = modelOf();
    material.setBaseColorTexture(await addTexture(document, (u, v) => [u * 255, v * 255, 90], 2048));
    for (let tint = 1; tint < 9; tint++)
      node
        .getMesh()
        .addPrimitive(createPrimitive(document, sheet(), material.clone().setBaseColorFactor([tint / 10, 1, 1, 1])));
    expect((await exportAr(document)).ios.figures).toMatchObject({ materials: 9, largestTexture: 1024 });
  });

  it('play the animation that starts from the pose whose size is stated', async () => {
    const { document, node } = modelOf();
    animate(document, node, 'Drop');
    document
      .getRoot()
      .listAnimations()[0]
      .listSamplers()[0]
      .getOutput()
      .setArray(Float32Array.of(0, 1, 0, 0, 0, 0));
    animate(document, node, 'Lift');
    const played = async (options?) =>
      (await readGlb((await exportAr(document, options)).android)).getRoot().listAnimations()[0].getName();
    expect([await played(), await played({ animation: 0 })]).toEqual(['Lift', 'Drop']);
  });

  it('keep a skin and its animation on Android', async () => {
    const { android } = await exportAr(await skinnedModel());
    const root = (await readGlb(android)).getRoot();
    expect([await errorsIn(android), root.listSkins().length, root.listAnimations().length]).toEqual([[], 1, 1]);
  });

  it("are reduced until they fit Scene Viewer's limits", async () => {
    const { document, material, node } = modelOf(sheet(260, (u, v) => noise(u, v) * 0.01));
    for (let layer = 0; layer < 3; layer++) {
      const texture = await addTexture(
        document,
        (u, v) => [0, 1, 2, 3].map((channel) => 255 * noise(u + layer, v + channel)),
        1500,
      );
      node
        .getMesh()
        .addPrimitive(
          createPrimitive(document, sheet(), material.clone().setAlphaMode('BLEND').setBaseColorTexture(texture)),
        );
    }
    const { android, losses } = await exportAr(document);
    const { bytes, triangles } = measureGlb(android);
    expect([bytes <= 15e6, triangles <= 100_000, triangles > 80_000]).toEqual([true, true, true]);
    expect(textOf(losses.android)).toMatch(/reduced from 135,206.*Textures are reduced to 1024/);
  });
});

it('turns a normal map for AR where the mesh has tangents that run against its UVs', async () => {
  const greenFor = async (handedness) => {
    const mesh = sheet();
    const { document, material } = modelOf({
      ...mesh,
      attributes: {
        ...mesh.attributes,
        TANGENT: Float32Array.from({ length: 16 }, (_, at) => [1, 0, 0, handedness][at % 4]),
      },
    });
    material.setNormalTexture(await addTexture(document, (u) => [128, u < 0.5 ? 200 : 128, 230]));
    return (await pixelsOf((await readGlb((await exportAr(document)).android)).getRoot().listTextures()[0])).data[1];
  };
  expect([await greenFor(1), await greenFor(-1)].map((green) => Math.round(green / 10))).toEqual([
    20,
    expect.toSatisfy((tens) => tens === 5 || tens === 6),
  ]);
});

it('publishes the copyright, and nothing else that the author’s program left in the file', async () => {
  const { document, material, node, primitive } = await texturedModel();
  const root = document.getRoot();
  Object.assign(root.getAsset(), { copyright: '© Loom', generator: 'secret tool', extras: { cost: 'secret' } });
  for (const each of [root, material, node, primitive, node.getMesh(), ...root.listScenes(), ...root.listAccessors()])
    each.setExtras({ supplier: 'secret' });
  root.listTextures()[0].setName('secret name').setURI('C:/secret/paint.png');
  const { glb } = await exportWeb(document);
  const { android, ios } = await exportAr(document);
  expect([glb, android, ios.usdz].map((file) => Buffer.from(file).includes('secret'))).toEqual([false, false, false]);
  for (const file of [glb, android]) expect((await readGlb(file)).getRoot().getAsset().copyright).toBe('© Loom');
});
