import { randomUUID } from 'node:crypto';
import * as fc from 'fast-check';
import { validateBytes } from 'gltf-validator';
import { describe, expect, it } from 'vitest';
import { traitsOf } from '../../../src/pipeline/audit/traits';
import { documentSchema } from '../../../src/contracts/document';
import { slotOfName } from '../../../src/plugins/finishes/contract/finish';
import { presetSchema } from '../../../src/contracts/material';
import { checkDocument } from '../../../src/core';
import { exportWeb } from '../../../src/pipeline/export/web';
import { surfacesOf } from '../../../src/pipeline/geometry/surfaces';
import { mappedUvs, mappingOf } from '../../../src/pipeline/images/sampling';
import { writeGlb } from '../../../src/pipeline/io';
import { hidePart } from '../../../src/plugins/details/model';
import { addVariants, setFinish } from '../../../src/plugins/finishes/model';
import {
  applyPreset,
  clampColours,
  clampNamedColours,
  materials,
  removeTexture,
  reset,
  separate,
  set,
  setTexture,
} from '../../../src/plugins/materials/model';
import { resize } from '../../../src/plugins/transform/model';
import * as variants from '../../../src/plugins/variants/model';
import { SEEDED } from '../../support/files';
import { box, modelOf, picture } from '../../support/models';
import { rounded, texelAt } from '../../support/pipeline';
import { stool } from '../../support/stool';
import { workshop } from '../../support/workshop';

const named = (document, name) =>
  document
    .getRoot()
    .listMaterials()
    .find((material) => material.getName() === name);
const flat = (level) =>
  picture(() => [level, level, level], 8)
    .png()
    .toBuffer();
const finishOf = (shop, name, textures = {}) => ({
  id: randomUUID(),
  name,
  preset: 'fabric',
  color: '336699',
  tileMetres: 0.25,
  textures,
  swatchFile: shop.keep(Buffer.of(), 'webp'),
});

describe('a material', () => {
  it('is found by name in any letter case or by index, and gets every value in a valid file', async () => {
    const shop = await workshop(await stool());
    shop.run(set, {
      material: 'OAK',
      color: '#ff8000',
      metalness: 0.25,
      opacity: 0.5,
      emissive: '#00ff00',
      emissiveIntensity: 3,
      doubleSided: true,
    });
    shop.run(set, {
      material: 1,
      roughness: 0.4,
      sheen: 0.5,
      sheenColor: '#ff0000',
      clearcoat: 0.7,
      transmission: 0.2,
    });
    const baked = await shop.baked();
    const oak = named(baked, 'Oak');
    expect(
      rounded(
        [...oak.getBaseColorFactor(), oak.getMetallicFactor(), oak.getRoughnessFactor(), ...oak.getEmissiveFactor()],
        2,
      ),
    ).toEqual([1, 0.22, 0, 0.5, 0.25, 0.4, 0, 1, 0]);
    expect([oak.getAlphaMode(), oak.getDoubleSided()]).toEqual(['BLEND', true]);
    expect([
      oak.getExtension('KHR_materials_emissive_strength').getEmissiveStrength(),
      oak.getExtension('KHR_materials_sheen').getSheenColorFactor(),
      oak.getExtension('KHR_materials_clearcoat').getClearcoatFactor(),
      oak.getExtension('KHR_materials_transmission').getTransmissionFactor(),
    ]).toEqual([3, [0.5, 0, 0], 0.7, 0.2]);
    expect((await validateBytes(await writeGlb(baked))).issues.numErrors).toBe(0);
    expect(named(await shop.baked(1), 'Oak').getAlphaMode()).toBe('OPAQUE');
  });

  it('names those that there are when asked for another, and is unedited after a reset', async () => {
    const shop = await workshop(await stool());
    const { document } = shop.scene;
    expect(() => shop.run(set, { material: 'Velvet', roughness: 1 })).toThrow(
      'no material "Velvet". It has "Cloth", "Oak", "Paper".',
    );
    shop.run(applyPreset, { material: 'Oak', preset: 'glass' });
    shop.run(reset, { material: 'Oak' });
    expect(shop.scene.document).toEqual(document);
  });

  it('has separate roughness and metalness images packed, and loses only the one that is removed', async () => {
    const shop = await workshop(await stool());
    shop.run(setTexture, { material: 'Oak', slot: 'roughness', file: shop.keep(await flat(60), 'png') });
    shop.run(setTexture, { material: 'Oak', slot: 'metalness', file: shop.keep(await flat(200), 'png') });
    const packed = async () => {
      const oak = named(await shop.baked(), 'Oak');
      return [
        ...(await texelAt(oak.getMetallicRoughnessTexture(), 0.5, 0.5)).slice(1, 3),
        oak.getRoughnessFactor(),
        oak.getMetallicFactor(),
      ];
    };
    expect(await packed()).toEqual([60, 200, 1, 1]);
    shop.run(removeTexture, { material: 'Oak', slot: 'metalness' });
    expect(await packed()).toEqual([60, 255, 1, 0]);
  });

  it('becomes one part’s own, though two parts share their mesh', async () => {
    const shop = await workshop(await stool());
    shop.run(separate, { part: 'Left leg' });
    shop.run(set, { material: 'Oak (Left leg)', color: '#0000ff' });
    const legs = [...surfacesOf(await shop.baked())].filter(({ material }) => material.getName().startsWith('Oak'));
    expect(
      legs.map(({ attributes, material }) => [
        Math.sign(attributes.POSITION[0]),
        rounded(material.getBaseColorFactor())[2],
      ]),
    ).toEqual([
      [-1, 1],
      [1, 0.08],
    ]);
  });

  it('is brought within real colours', async () => {
    const shop = await workshop(await stool());
    shop.run(clampColours);
    expect(shop.scene.read(materials).materialEdits).toEqual({ 2: { color: 'f0f0f0' } });
  });

  it.each([
    ['glass', { transmission: 1 }],
    ['see-through', { opacity: 0.2 }],
  ])('stays white if it is %s', async (_, values) => {
    const shop = await workshop(await stool());
    shop.run(set, { material: 'Paper', ...values });
    const { document } = shop.scene;
    shop.run(clampColours);
    expect([shop.scene.document, (await traitsOf(await shop.baked())).extremeColours]).toEqual([document, []]);
  });

  it('keeps its colour if the audit did not name it', async () => {
    const shop = await workshop(await stool());
    shop.run(set, { material: 'Oak', color: '#000000' });
    shop.run(hidePart, { part: 'Backdrop' });
    shop.run(clampNamedColours, { names: (await traitsOf(await shop.baked())).extremeColours });
    expect(shop.scene.read(materials).materialEdits).toEqual({ 1: { color: '1e1e1e' } });
    expect((await traitsOf(await shop.baked())).extremeColours).toEqual([]);
  });

  it('keeps its edits in a replacement by name, and tells of those that found no place', async () => {
    const shop = await workshop(await stool());
    shop.run(set, { material: 'Oak', roughness: 0.1 });
    shop.run(set, { material: 'Cloth', roughness: 0.2 });
    shop.run(hidePart, { part: 'Backdrop' });
    const losses = await shop.replace(await stool({ oakFirst: true, cloth: 'Linen', backdrop: false }));
    expect(losses.filter(({ variant }) => variant === 0).map(({ name }) => name)).toEqual(['Backdrop', 'Cloth']);
    const baked = await shop.baked();
    expect(['Oak', 'Linen'].map((name) => named(baked, name).getRoughnessFactor())).toEqual([0.1, 1]);
  });
});

describe('a finish', () => {
  it('repeats at its real size on a model without UVs or material, also after a resize', async () => {
    const {
      indices,
      attributes: { POSITION, NORMAL },
    } = box([1, 1, 1]);
    const bare = modelOf({ indices, attributes: { POSITION, NORMAL } });
    bare.material.dispose();
    const shop = await workshop(bare.document);
    shop.run(setFinish, { finish: finishOf(shop, 'Tweed', { baseColor: shop.keep(await flat(90), 'png') }) });
    shop.run(resize, { width: 2 });
    const [surface] = surfacesOf(await shop.baked());
    const across = mappedUvs(surface, mappingOf(surface.material.getBaseColorTextureInfo())).filter(
      (_, at) => at % 2 === 0,
    );
    expect(rounded([Math.max(...across) - Math.min(...across)])).toEqual([8]);
  });

  it('makes twelve variants in one step, which share their geometry and untouched textures with all others', async () => {
    const shop = await workshop(await stool());
    const file = shop.keep(
      await picture((u) => [u * 255, 0, 0])
        .png()
        .toBuffer(),
      'png',
    );
    shop.run(addVariants, {
      material: 'Oak',
      finishes: Array.from({ length: 12 }, (_, at) =>
        finishOf(shop, `Cloth ${at}`, at ? {} : { baseColor: file, normal: file }),
      ),
    });
    expect([
      shop.scene.document.variants.length,
      shop.scene.history.steps.length,
      shop.scene.read(variants.variant).variantName,
    ]).toEqual([14, 1, 'Cloth 0']);
    shop.run(set, { material: 'Cloth', opacity: 0.5, variant: 3 });
    const [first, ...others] = await Promise.all([0, 1, 2, 3].map(async (index) => exportWeb(await shop.baked(index))));
    expect(others.map(({ geometry }) => geometry.file)).toEqual(others.map(() => first.geometry.file));
    expect(others[1].textures.map(({ file: name }) => name)).toContain(first.textures[0].file);
  });

  it.each([
    ['Fabric062_1K_Color.jpg', 'baseColor'],
    ['metal_plate_nor_gl_1k.png', 'normal'],
    ['rough_linen_diff.JPG', 'baseColor'],
    ['oak-ROUGHNESS.tif', 'roughness'],
    ['Kumaş 12.png', 'baseColor'],
    ['oak_disp.png', undefined],
  ])('takes %s for the map %s', (name, slot) => {
    expect(slotOfName(name)).toBe(slot);
  });
});

it('keeps a valid document through any run of edits, and undoes them all', async () => {
  const shop = await workshop(await stool());
  const { scene } = shop;
  const start = scene.document;
  const steps = fc.oneof(
    fc.constantFrom(variants.copy, variants.remove, variants.moveEarlier, variants.moveLater).map((edit) => [edit, {}]),
    fc.nat(5).map((position) => [variants.move, { position }]),
    fc.constantFrom(...presetSchema.options).map((preset) => [applyPreset, { material: 'Oak', preset }]),
    fc.constantFrom('Legs', 'Seat').map((part) => [separate, { part }]),
  );
  await fc.assert(
    fc.property(fc.array(fc.tuple(fc.nat(), steps), { maxLength: 12 }), (run) => {
      for (const [pick, [edit, args]] of run) {
        scene.showVariant(scene.document.variants[pick % scene.document.variants.length].index);
        if (edit !== variants.remove || scene.variant) shop.run(edit, args);
      }
      expect(checkDocument(documentSchema.parse(scene.document), [materials, variants.variant])).toEqual(
        scene.document,
      );
      while (scene.history.canUndo) scene.history.undo();
      expect([scene.document, scene.variant <= 1]).toEqual([start, true]);
    }),
    SEEDED,
  );
});
