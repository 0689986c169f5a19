import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { emptyDocument } from '../../src/core';
import { factsOf, trianglesDrawn } from '../../src/pipeline/audit/facts';
import { findingsOf } from '../../src/pipeline/audit/findings';
import { dropNeedlessAlpha, limitTextures, limitTriangles } from '../../src/pipeline/audit/remedies';
import { traitsOf } from '../../src/pipeline/audit/traits';
import { writeUsdz } from '../../src/pipeline/export/usdz/usdz';
import { modelBounds, sceneOf, sizeOf } from '../../src/pipeline/geometry/surfaces';
import { writeGlb } from '../../src/pipeline/io';
import { DiskFiles } from '../../src/server/platform/files/disk-files';
import { keepDraft } from '../../src/server/domain/models/drafts';
import { work } from '../../src/server/domain/publishing/build-work';
import { addTexture, modelOf, quarters, sheet } from '../support/models';

// No known model makes the USDZ writer fail, so one test makes it.
vi.mock('../../src/pipeline/export/usdz/usdz', { spy: true });
// The poster's lighting comes from a build, which unit tests do not have.
vi.mock('../../src/server/domain/publishing/load-environment', () => ({ loadEnvironment: async () => undefined }));

const conversion = { format: 'glb', metresPerUnit: 1, unitFrom: 'file', up: 'y', missing: [], warnings: [] };
const light = {
  bytes: 1,
  triangles: 1,
  drawCalls: 1,
  materials: 1,
  blendedMaterials: 0,
  textureMemoryBytes: 0,
  largestTexture: 0,
  geometryBytes: 1,
  textures: [],
};
const rulesOf = async (document, more = {}) =>
  findingsOf({ traits: await traitsOf(document), conversion, web: light, android: light, ios: light, ...more }).map(
    ({ rule }) => rule,
  );

describe('the audit', () => {
  it.each([
    [[0, 0, 0], false],
    [[1 / 1.03, 0, 0.25 / 0.97], false],
    [[1 / 1.031, 0, 0], true],
    [[1, 0.5, 0.26], true],
  ])('of a box of 1 × 0.5 × 0.25 m that is stated as %j warns: %s', async (stated, warns) => {
    expect((await rulesOf(modelOf().document, { stated })).includes('stated-size')).toBe(warns);
  });

  it('doubts a guessed unit only until the user gives another size', async () => {
    const guessed = { conversion: { ...conversion, unitFrom: 'guess' } };
    const doubts = async (resized) => (await rulesOf(modelOf().document, { ...guessed, resized })).includes('unit');
    expect([await doubts(false), await doubts(true)]).toEqual([true, false]);
  });

  it('has textures resized to a power of two and to a limit', async () => {
    const { document, material } = modelOf();
    const texture = await addTexture(document, quarters, 600);
    material.setBaseColorTexture(texture);
    expect(await rulesOf(document)).toEqual(['khronos-power-of-two']);
    await limitTextures(document, Infinity, true);
    expect([texture.getSize(), await rulesOf(document)]).toEqual([[512, 512], []]);
    await limitTextures(document, 256, false);
    expect(texture.getSize()).toEqual([256, 256]);
  });

  it('has triangles limited, counting each copy of a mesh, and keeps the size', async () => {
    const { document, node } = modelOf(sheet(40, (u, v) => Math.sin(u * 9) * Math.cos(v * 7) * 0.1));
    sceneOf(document).addChild(document.createNode().setMesh(node.getMesh()).setTranslation([1, 0, 0]));
    await limitTriangles(document, 2000);
    expect(trianglesDrawn(document)).toBeLessThanOrEqual(2000);
    expect(trianglesDrawn(document)).toBeGreaterThan(1000);
    expect(sizeOf(modelBounds(document))).toEqual([2, 1, 0.2].map((side) => expect.closeTo(side, 1)));
  });

  it.each([
    [255, 'OPAQUE'],
    [128, 'BLEND'],
  ])('leaves a blended material whose texture has alpha %d as %s', async (alpha, mode) => {
    const { document, material } = modelOf();
    material.setAlphaMode('BLEND').setBaseColorTexture(await addTexture(document, () => [90, 90, 90, alpha]));
    expect((await rulesOf(document)).includes('needless-alpha')).toBe(mode === 'OPAQUE');
    await dropNeedlessAlpha(document);
    expect(material.getAlphaMode()).toBe(mode);
  });
});

it('builds a release without its USDZ when that fails, says so, and tries again the next time', async () => {
  const PLINTH_DATA = mkdtempSync(join(tmpdir(), 'plinth-test-'));
  onTestFinished(() => rmSync(PLINTH_DATA, { recursive: true }));
  const files = new DiskFiles({ PLINTH_DATA });
  const model = { companyId: 'a', modelId: 'b' };
  const { document } = modelOf();
  const source = {
    file: await keepDraft(files, model, await writeGlb(document), 'glb'),
    facts: factsOf(document),
    conversion,
  };
  const build = () =>
    work({ ...model, name: 'Box', source, document: emptyDocument() }, { files, plugins: [], progress() {} });

  vi.mocked(writeUsdz).mockRejectedValueOnce(new Error('out of luck'));
  const partial = await build();
  expect(partial.release.variants[0].parts).toMatchObject({ ios: undefined, android: { bytes: expect.any(Number) } });
  expect(partial.warnings).toMatchObject([
    { code: 'publish.noUsdz', message: 'The USDZ could not be made: out of luck' },
  ]);
  expect(partial.findings[0]).toMatchObject({ rule: 'no-usdz', severity: 'warning' });
  expect((await build()).release.variants[0].parts.ios.bytes).toBeGreaterThan(0);
});
