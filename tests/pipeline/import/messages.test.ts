// What a refusal or a warning says: the file, the part of it that is at fault, and the cause.
import { describe, expect, it } from 'vitest';
import { Dictionary } from '../../../src/contracts/dictionary';
import { convert } from '../../../src/pipeline/convert';
import { uploadedTexture } from '../../../src/pipeline/import/images/prepare-image';
import { posterOfImage } from '../../../src/pipeline/poster/pictures';
import { fbxBinary, fbxFile, meshRecords } from '../../support/fbx';
import { box, boxGltf, pngOfSize } from '../../support/models';
import { importFiles } from '../../support/pipeline';
import { TEXTS } from '../../support/texts';

const dictionary = new Dictionary(TEXTS);
const WIDE = await pngOfSize(20_000, 4000);
const DAMAGED = (await pngOfSize(8, 8)).subarray(0, 40);

const refusalOf = (work) => work.then(expect.unreachable, ({ detail }) => detail);

/** A glTF whose one image is embedded and has no name. */
const embedding = (image, change = (_json) => {}) =>
  boxGltf((json) => {
    json.images = [{ uri: `data:image/png;base64,${image.toString('base64')}` }];
    change(json);
  });

describe('a texture with no name', () => {
  it.each([
    ['in the colour slot of the material "Paint"', () => {}],
    ['in the colour slot of material number 1', (json) => delete json.materials[0].name],
    ['number 1, which no material uses,', (json) => delete json.materials[0].pbrMetallicRoughness],
  ])('that is too wide is refused as the texture %s', async (label, change) => {
    expect(await refusalOf(importFiles(await embedding(WIDE, change)))).toMatchObject({
      code: 'import.textureTooLarge',
      message:
        `model.gltf: the texture ${label} is 20,000 × 4,000 pixels (80,000,000 pixels in all), ` +
        'and the limit is 67,108,864 (8,192 × 8,192). Make the texture smaller, and try again.',
    });
  });

  it('is named in the user’s language', async () => {
    expect(dictionary.translate('tr', await refusalOf(importFiles(await embedding(WIDE))))).toMatch(
      /^model\.gltf: "Paint" malzemesinin renk dokusu 20\.000 × 4\.000 piksel/,
    );
  });

  it('that is damaged is a warning, and no file for the user to supply', async () => {
    expect((await importFiles(await embedding(DAMAGED))).conversion).toMatchObject({
      missing: [],
      warnings: [
        'The texture in the colour slot of the material "Paint" is left out: it is damaged. Save it as PNG or JPEG.',
      ],
      warningDetails: [{ code: 'importWarning.textureUnusable', values: { cause: { code: 'image.damaged' } } }],
    });
  });

  it('is named by its slot in an FBX too', async () => {
    const objects = [
      ['Model', [1n, 'Model::Body', 'Mesh'], []],
      ['Geometry', [2n, 'Geometry::', 'Mesh'], meshRecords(box())],
      ['Material', [3n, 'Material::Oak', ''], []],
      ['Texture', [4n, 'Texture::', ''], []],
      ['Video', [5n, 'Video::', 'Clip'], [['Content', [WIDE]]]],
    ];
    const connections = [
      [2n, 1n],
      [3n, 1n],
      [4n, 3n, 'DiffuseColor'],
      [5n, 4n],
    ];
    await expect(importFiles({ 'a.fbx': fbxBinary(fbxFile({ objects, connections })) })).rejects.toThrow(
      /^a\.fbx: the texture in the colour slot of the material "Oak" is 20,000 × 4,000 pixels/,
    );
  });
});

it.each([
  ['texture', uploadedTexture],
  ['poster', posterOfImage],
])('refuses an uploaded %s that is too large for its size, and not as unreadable', async (_, read) => {
  expect(await refusalOf(read('photos/wide.png', WIDE))).toMatchObject({
    code: 'image.tooLarge',
    message: expect.stringMatching(/^wide\.png: it is 20,000 × 4,000 pixels .* the limit is 67,108,864/),
  });
});

it.each([
  ['scenes[0] refers to nodes[7], which does not exist', (json) => json.scenes[0].nodes.push(7)],
  ['nodes[0] refers to nodes[7], which does not exist', (json) => (json.nodes[0].children = [7])],
  ['materials[0] refers to textures[0], which does not exist', (json) => (json.textures = [])],
  ['images[0] has no data', (json) => (json.images = [{}])],
  ['meshes[0] has no data', (json) => delete json.meshes[0].primitives],
  ['it cannot be read as glTF', (json) => (json.scenes = 7)],
])('gives the cause of a damaged glTF as: %s', async (cause, change) => {
  expect(await refusalOf(importFiles(await boxGltf(change)))).toMatchObject({
    code: 'refusal.damaged',
    message: `model.gltf: the file is damaged: ${cause}. Export it again.`,
  });
});

it('reports warnings and AR losses as English texts, with their messages beside them', async () => {
  const files = await boxGltf((json) => {
    json.extensionsUsed = ['KHR_materials_clearcoat', 'X_future'];
    json.materials[0].extensions = { KHR_materials_clearcoat: { clearcoatFactor: 1 } };
  });
  expect((await convert(await importFiles(files))).report).toMatchObject({
    source: {
      warnings: ['The extension X_future is not supported, and is left out.'],
      warningDetails: [{ code: 'importWarning.unknownExtension', values: { extension: 'X_future' } }],
    },
    losses: { android: ['The clear coat on "Paint" is not shown.'], ios: [] },
    lossDetails: { android: [{ code: 'arLoss.clearcoat' }], ios: [] },
  });
});
