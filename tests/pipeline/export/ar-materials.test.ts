import { readFileSync } from 'node:fs';
import {
  KHRMaterialsDiffuseTransmission,
  KHRMaterialsIridescence,
  KHRMaterialsSpecular,
  KHRMaterialsTransmission,
  KHRMaterialsVolume,
} from '@gltf-transform/extensions';
import { describe, expect, it } from 'vitest';
import { exportAr } from '../../../src/pipeline/export/ar/export-ar';
import { filmReflectance } from '../../../src/pipeline/images/thin-film';
import { KNOWN_EXTENSIONS, readGlb, writeGlb } from '../../../src/pipeline/io';
import { appearanceAt, linearOf } from '../../support/appearance';
import { addTexture, modelOf, picture, sheet } from '../../support/models';
import { importFiles, readUsdz } from '../../support/pipeline';

function panel(colour = [1, 1, 1]) {
  const { document, material, node } = modelOf(sheet());
  material.setBaseColorFactor([...colour, 1]);
  const add = (Extension, name) => {
    const layer = document.createExtension(Extension)[`create${name}`]();
    material.setExtension(layer.extensionName, layer);
    return layer;
  };
  return { document, material, node, add };
}

function pane(colour?) {
  const model = panel(colour);
  return { ...model, glass: model.add(KHRMaterialsTransmission, 'Transmission').setTransmissionFactor(1) };
}

/** The left and the right half on Android, and the plain values on iOS. */
async function inAr({ document }) {
  const { android, ios } = await exportAr(document);
  const model = await readGlb(android);
  const { prims, value } = readUsdz(ios.usdz);
  const surface = prims('Shader').find((path) => path.endsWith('/Surface'));
  return {
    left: await appearanceAt(model, [-0.25, 0.4]),
    right: await appearanceAt(model, [0.25, 0.4]),
    ios: { opacity: value(`${surface}.inputs:opacity`), colour: value(`${surface}.inputs:diffuseColor`) },
  };
}

describe('glass in AR', () => {
  it.each([
    ['clear', [1, 1, 1], 0.25],
    ['grey', [0.4, 0.4, 0.4], 0.7],
    ['deep blue', [0, 0, 1], 0.95],
    ['smoked', [0.013, 0.013, 0.013], 0.99],
  ])('stops the light that a %s tint stops', async (_, tint, opacity) => {
    const { left, ios } = await inAr(pane(tint));
    expect(left.opacity).toBe(opacity);
    expect(ios.opacity).toBeCloseTo(opacity);
  });

  it.each([
    ['grey', [170, 170, 170], 1],
    ['bronze', [170, 140, 110], 1],
    ['pale green', [215, 240, 225], 1],
    ['half frosted', [150, 170, 190], 0.5],
  ])('shows a white wall behind it in its %s tint, and no milkier', async (_, tint, transmission) => {
    const plain = pane(linearOf(tint));
    const mapped = pane();
    mapped.material.setBaseColorTexture(await addTexture(mapped.document, (u) => (u < 0.5 ? tint : [0, 0, 0])));
    for (const model of [plain, mapped]) {
      model.glass.setTransmissionFactor(transmission);
      const { colour, opacity } = (await inAr(model)).left;
      const errors = colour.map((byte, at) => Math.abs(byte * opacity + 255 * (1 - opacity) - tint[at]));
      expect(Math.max(...errors)).toBeLessThan(3);
    }
  });

  it('takes the tint of its volume, over its true thickness', async () => {
    const model = pane();
    model
      .add(KHRMaterialsVolume, 'Volume')
      .setThicknessFactor(0.01)
      .setAttenuationDistance(0.01)
      .setAttenuationColor([1, 0.5, 0]);
    model.node.setScale([2, 2, 2]);
    expect((await inAr(model)).left).toMatchObject({ colour: [255, 88, 0], opacity: 0.71 });
  });

  it.each([
    ['colour', [0, 0, 0], [255, 255, 255], ({ material }, texture) => material.setBaseColorTexture(texture)],
    ['transmission', [0, 0, 0], [255, 0, 0], ({ glass }, texture) => glass.setTransmissionTexture(texture)],
    [
      'thickness',
      [0, 255, 0],
      [0, 0, 0],
      ({ add }, texture) =>
        add(KHRMaterialsVolume, 'Volume')
          .setThicknessFactor(1)
          .setThicknessTexture(texture)
          .setAttenuationDistance(0.1)
          .setAttenuationColor([0.5, 0.5, 0.5]),
    ],
  ])('follows a %s map from place to place', async (_, solid, clear, attach) => {
    const model = pane();
    attach(model, await addTexture(model.document, (u) => (u < 0.5 ? solid : clear)));
    const { left, right } = await inAr(model);
    expect([left.opacity, right.opacity]).toEqual([1, 0.25]);
  });
});

describe('a coating in AR', () => {
  it('reflects what the optics of a thin film say', () => {
    const glass = [0.04, 0.04, 0.04];
    for (const value of filmReflectance(2, [0], glass)) expect(value).toBeCloseTo(0.04, 4);
    // A quarter of green's wavelength thick: a lens's anti-reflection coating, which looks purple.
    const [red, green, blue] = filmReflectance(Math.sqrt(1.5), [550 / 4 / Math.sqrt(1.5)], glass);
    expect(green).toBeLessThan(Math.min(0.002, red, blue));
  });

  it.each([
    ['a dark lens', () => pane([0.02, 0.02, 0.02])],
    ['black paint', () => panel([0, 0, 0])],
    [
      'steel',
      () => {
        const model = panel([0.5, 0.5, 0.5]);
        model.material.setMetallicFactor(1);
        return model;
      },
    ],
  ])('gives %s the colour of its film', async (name, make) => {
    const model = make();
    // Blue is reflected most: by a film denser than glass at three quarters of its wavelength, and on metal at a whole one.
    const thickness = (450 * (name === 'steel' ? 1 : 0.75)) / 2;
    model
      .add(KHRMaterialsIridescence, 'Iridescence')
      .setIridescenceFactor(1)
      .setIridescenceIOR(2)
      .setIridescenceThicknessMaximum(thickness);
    const { left, ios } = await inAr(model);
    expect(left.colour[2]).toBeGreaterThan(left.colour[1] + 30);
    expect(ios.colour[2]).toBeGreaterThan(ios.colour[1] * 1.5);
  });

  it('gives silk the colour of its reflection, and leaves an ordinary one alone', async () => {
    const colourWith = async (tint) => {
      const model = panel([0, 0, 0]);
      model.add(KHRMaterialsSpecular, 'Specular').setSpecularColorFactor(tint);
      return (await inAr(model)).left.colour;
    };
    expect(await colourWith([10, 0.6, 0])).toEqual([162, 0, 0]);
    expect(await colourWith([1, 1, 1])).toEqual([0, 0, 0]);
  });
});

describe('a JPEG on Android', () => {
  it.each([
    ['a tint', 'BaseColor', (material) => material.setBaseColorFactor([0.8, 0.5, 0.2, 1])],
    ['an opacity', 'BaseColor', (material) => material.setAlphaMode('BLEND').setAlpha(0.5)],
    ['a strength', 'Normal', (material) => material.setNormalScale(0.5)],
    ['a roughness', 'MetallicRoughness', (material) => material.setRoughnessFactor(0.5).setMetallicFactor(0.25)],
  ])('does not grow under %s', async (_, slot, change) => {
    const { document, material } = panel();
    const jpeg = await picture((u, v) => [100 + 60 * u, 100 + 60 * v, 230], 128)
      .jpeg({ quality: 30 })
      .toBuffer();
    change(material[`set${slot}Texture`](document.createTexture().setImage(jpeg).setMimeType('image/jpeg')));
    const android = await readGlb((await exportAr(document)).android);
    expect(android.getRoot().listTextures()[0].getImage().length).toBeLessThanOrEqual(jpeg.length);
    expect(await appearanceAt(android, [-0.2, 0.4])).toEqual(await appearanceAt(document, [0.3, 0.4]));
  });
});

describe('the web viewer', () => {
  it('does not show diffuse transmission, which the import says', async () => {
    const { document, add } = panel();
    add(KHRMaterialsDiffuseTransmission, 'DiffuseTransmission').setDiffuseTransmissionFactor(0.5);
    const { conversion } = await importFiles({ 'shade.glb': await writeGlb(document) });
    expect(conversion.warnings).toEqual([expect.stringMatching(/through the material "Paint".*not shown on the web/)]);
  });

  it('shows every other material extension that the import keeps', () => {
    const loader = readFileSync(new URL(import.meta.resolve('three/addons/loaders/GLTFLoader.js')), 'utf8');
    const ignored = [...KNOWN_EXTENSIONS].filter((name) => /_materials_/.test(name) && !loader.includes(`'${name}'`));
    // The last two are converted.
    expect(ignored.toSorted()).toEqual([
      'KHR_materials_diffuse_transmission',
      'KHR_materials_pbrSpecularGlossiness',
      'KHR_materials_variants',
    ]);
  });
});
