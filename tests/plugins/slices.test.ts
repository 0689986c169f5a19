// What the slices that ship give to the rest of Plinth, and that nothing else reads them by name.
import { describe, expect, it } from 'vitest';
import { z } from 'zod';
import { assetSchema } from '../../src/contracts/model';
import {
  declaredFiles,
  defineSlice,
  emptyDocument,
  filesOfDocument,
  readListing,
  readSlice,
  updateSlice,
  writeListing,
  writeSettings,
  writeSlice,
} from '../../src/core';
import { defineSlice as defineOutsideSlice } from '../../src/plugin-api';
import { setFinish } from '../../src/plugins/finishes/model';
import { transform } from '../../src/plugins/transform/model';
import { labelsOf } from '../../src/server/domain/models/search-text';
import { filesOfRelease } from '../../src/server/domain/parts/release-files';
import { SHIPPED_SLICES } from '../../src/server/platform/plugins/shipped-models';
import { arOptionsFor, posterOptionsFor } from '../support/outputs';

const file = (digit, extension) => `${digit.repeat(24)}.${extension}`;
const documentWith = (settings) => writeSettings(emptyDocument(), SHIPPED_SLICES, 0, settings);

// A stored build is found by this JSON, so any change to it makes every shop's files again.
describe('the options of a build', () => {
  const neutral =
    '"light":{"environment":"plinth-studio","rotation":0,"ambient":1,"ambientColour":"ffffff","direct":1,"directColour":"ffffff","exposure":1,"toneMapping":"neutral"}';

  it('stay as they are for the poster', () => {
    const json = (settings, slices?) => JSON.stringify(posterOptionsFor(settings, [0, 1, 0], slices));
    expect(json({}, [])).toBe(`{"lens":{"fov":60,"minDistance":0},${neutral},"wall":false}`);
    expect(json({})).toBe(
      `{"lens":{"fov":60,"minDistance":0},"background":"ffffff",${neutral},"shadowOpacity":0.2,"shadowSoftness":1,"wall":false}`,
    );
    const view = { fov: 30, minDistance: 2, cameraPositionX: 3, cameraPositionY: 1, cameraPositionZ: 4 };
    const light = { hdrEnv: 'custom', hdrFile: file('a', 'env'), ambientIntensity: 2, directIntensity: 2.2 };
    expect(json({ ...view, ...light, backgroundColor: '102030', shadowOpacity: 0, verticalPlacement: true })).toBe(
      `{"direction":[3,0,4],"lens":{"fov":30,"distance":5,"minDistance":2},"background":"102030","light":{"environment":"${light.hdrFile}","rotation":0,"ambient":2,"ambientColour":"ffffff","direct":0.5,"directColour":"ffffff","exposure":1,"toneMapping":"neutral"},"shadowOpacity":0,"shadowSoftness":1,"wall":true}`,
    );
  });

  it('stay as they are for the AR files, in any order of the plugins', () => {
    const settings = { verticalPlacement: true, animationKey: 1, animationSpeed: 2 };
    expect(JSON.stringify(arOptionsFor(settings, []))).toBe('{"wall":false,"animation":null}');
    for (const slices of [SHIPPED_SLICES, SHIPPED_SLICES.toReversed()])
      expect(JSON.stringify(arOptionsFor(settings, slices))).toBe('{"wall":true,"animation":1,"speed":2}');
  });
});

describe('the listing', () => {
  const schema = z.object({ code: z.string(), sku: z.string() });
  const definition = { key: 'label', scope: 'variant', schema, defaults: { code: '', sku: 'other' } } as const;

  it('is read and written where a slice says, whatever its fields are called', () => {
    const label = defineSlice({ ...definition, listing: { sku: 'code' } });
    const document = writeListing(emptyDocument(), [label], 0, { sku: 'A-1', name: 'Held by no slice' });
    expect(readSlice(document, label, 0)).toEqual({ code: 'A-1', sku: 'other' });
    expect(readListing(document, [label], 0)).toEqual({ sku: 'A-1' });
  });

  it('takes nothing from an outside slice, and a slice that is off is not written', () => {
    const document = emptyDocument();
    expect(readListing(document, [defineOutsideSlice({ ...definition, listing: { sku: 'code' } })], 0)).toEqual({});
    expect(updateSlice(document, [], transform, 0, { modelScale: [2, 2, 2] })).toBe(document);
  });

  it('gives the search its labels with no plugin on', () => {
    expect(labelsOf(documentWith({ variantName: 'Oak', sku: 'A-1' }))).toEqual([{ index: 0, name: 'Oak', sku: 'A-1' }]);
  });
});

describe("a document's files", () => {
  const files = {
    hdrFile: file('1', 'env'),
    posterFile: file('2', 'jpeg'),
    usdzFile: file('3', 'usdz'),
    swatchFile: file('4', 'webp'),
  };
  const texture = file('5', 'png');
  const lookalike = file('6', 'png');
  const document = documentWith({
    ...files,
    materialEdits: { 0: { finish: lookalike, textures: { baseColor: texture, normal: null } } },
    altText: lookalike,
    sku: lookalike,
  });

  it('are those that its slices declare, and no text that looks like one', () => {
    expect(filesOfDocument(document, SHIPPED_SLICES).toSorted()).toEqual([...Object.values(files), texture]);
  });

  it('are all kept for a slice that is unknown, of a later version or from outside', () => {
    expect(filesOfDocument(document, []).toSorted()).toEqual([...Object.values(files), texture, lookalike]);
    const definition = { key: 'label', scope: 'model', schema: z.object({ logo: z.string() }), defaults: { logo: '' } };
    const outside = defineOutsideSlice(definition);
    const labelled = writeSlice(emptyDocument(), outside, 0, { logo: texture });
    const later = { ...labelled, slices: { label: { ...labelled.slices.label, version: 2 } } };
    expect(filesOfDocument(labelled, [outside])).toEqual([texture]);
    expect(filesOfDocument(later, [defineSlice(definition)])).toEqual([texture]);
  });

  it('are found in the arguments of an edit, and in any kind of field', () => {
    const finish = { name: lookalike, textures: { normal: texture }, swatchFile: files.swatchFile };
    expect(declaredFiles(setFinish.args, { material: lookalike, finish })).toEqual([texture, files.swatchFile]);
    const nested = z.array(z.tuple([z.string(), z.union([z.number(), assetSchema('png')]).default(0)]));
    expect(declaredFiles(nested, [[lookalike, texture], ['', 1], null])).toEqual([texture]);
  });

  it('are in a release only where it shows them', () => {
    const part = (name) => ({ file: name, bytes: 1 });
    const parts = { web: part('web'), textures: [part('map')], preview: { scene: part('small') }, ios: undefined };
    const releaseWith = (hdrEnv) => ({
      slices: { details: { value: { altText: lookalike } }, removed: { value: { logo: texture } } },
      variants: [{ parts, slices: { lighting: { value: { hdrEnv, hdrFile: files.hdrFile } } } }],
    });
    expect(filesOfRelease(releaseWith('outdoor'))).toEqual([texture, 'web', 'map', 'small']);
    expect(filesOfRelease(releaseWith('custom'))).toContain(files.hdrFile);
  });
});

describe('no file reads a slice by name', () => {
  const sources = Object.entries(
    import.meta.glob<string>('../../src/**/*.{ts,tsx}', { eager: true, query: '?raw', import: 'default' }),
  ).map(([path, text]) => ({ path: path.replace('../../src/', ''), text }));
  const matching = (pattern) => sources.filter(({ text }) => pattern.test(text)).map(({ path }) => path);

  it("through the flat settings, which are for the specification's callers and the palette", () => {
    const flat = /import \{[^}]*\b(read|write)Settings\b[^}]*\} from '[^']*\/core[^']*'/;
    expect(matching(flat)).toEqual([
      'plugin-api/testing.ts',
      'server/domain/models/models-offload.ts',
      'server/domain/models/scene-routes.ts',
      'services/open-model.ts',
    ]);
    const ofOpenModel = /OPEN_MODEL\)\.settings|\bsettings\b[^=\n]*\} = (model|(get|useService)\(OPEN_MODEL\))/;
    expect(matching(ofOpenModel)).toEqual(['plugins/editor/actions.ts', 'workbench/palette/values.ts']);
    expect(matching(/\b(get|post)ModelSetting\b/)).toEqual([
      'contracts/api/models.ts',
      'server/domain/models/scene-routes.ts',
    ]);
  });

  it('through its key or its defaults', () => {
    const keys = SHIPPED_SLICES.map(({ key }) => key).join('|');
    const raw = new RegExp(
      `\\bslices\\??(\\.(${keys})\\b|(\\.)?\\['(${keys})'\\])|key === '(${keys})'| in (\\w+\\.)?defaults\\b`,
    );
    // The release's format types what the viewer reads, and the details take over what release 190e4cd stored.
    const others = matching(raw).filter((path) => !/^viewer\/|\/viewer\.ts$/.test(path));
    expect(others).toEqual(['contracts/release.ts', 'plugins/details/model.ts']);
  });
});
