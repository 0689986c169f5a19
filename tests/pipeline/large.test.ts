import { validateBytes } from 'gltf-validator';
import { describe, expect, it } from 'vitest';
import { factsOf, trianglesDrawn } from '../../src/pipeline/audit/facts';
import { limitTriangles } from '../../src/pipeline/audit/remedies';
import { editorCopyOf } from '../../src/pipeline/export/editor-copy';
import { createAccessor, readTriangles } from '../../src/pipeline/geometry/primitives';
import { joinedCorners, shellsOf } from '../../src/pipeline/geometry/shells';
import { modelBounds } from '../../src/pipeline/geometry/surfaces';
import { concatenate, triangleCount, unweld, withFlatNormals } from '../../src/pipeline/geometry/triangles';
import { glbPiecesOf, readInPlace } from '../../src/pipeline/glb-pieces';
import { DecodedImages } from '../../src/pipeline/images/decoded-images';
import { lookSideOf } from '../../src/pipeline/images/look-side';
import { makeEditable } from '../../src/pipeline/import/make-editable';
import { readGlb, writeGlb } from '../../src/pipeline/io';
import { copyForWeb, withFewerTriangles } from '../../src/pipeline/optimise/lighten';
import { simplify } from '../../src/pipeline/optimise/simplify';
import { HARD_MODELS, skinnedModel } from '../support/hard-models';
import {
  box,
  crumpled,
  instancedModel,
  modelOf,
  picture,
  pngOfSize,
  quarters,
  sheet,
  texturedModel,
} from '../support/models';
import { lookDifference, texelAt } from '../support/pipeline';

const wave = (u, v) => 0.05 * Math.sin(u * 9) * Math.sin(v * 7);
const meshOf = (document) => readTriangles(document.getRoot().listMeshes()[0].listPrimitives()[0]);

describe('a source in pieces', () => {
  async function withOddAccessors() {
    const { document, primitive } = await texturedModel();
    const offsets = new Float32Array(72).fill(0.5, 0, 3);
    const colours = createAccessor(document, 3, new Uint8Array(72).fill(99)).setNormalized(true);
    const target = document.createPrimitiveTarget();
    primitive.setAttribute('COLOR_0', colours);
    primitive.addTarget(target.setAttribute('POSITION', createAccessor(document, 3, offsets).setSparse(true)));
    return document;
  }

  it.each([
    ...Object.entries(HARD_MODELS),
    ['a skin', skinnedModel],
    ['sparse and padded accessors', withOddAccessors],
  ])('is the model that glTF-Transform would write, for %s', async (_, make) => {
    const document = await make();
    const glb = Buffer.concat([...(await glbPiecesOf(document))]);
    const usual = await writeGlb(document);
    expect((await validateBytes(glb)).issues.numErrors).toBe((await validateBytes(usual)).issues.numErrors);
    const read = await readInPlace(glb);
    const expected = await readGlb(usual);
    for (const list of ['listNodes', 'listMaterials', 'listAnimations']) {
      const others = expected.getRoot()[list]();
      expect(
        read
          .getRoot()
          [list]()
          .map((each, at) => each.equals(others[at])),
      ).toEqual(others.map(() => true));
    }
  });

  it('is written and read without a copy of a large array', async () => {
    const mesh = sheet(300);
    const pieces = [...(await glbPiecesOf(modelOf(mesh).document))];
    expect(pieces.map(({ buffer }) => buffer)).toContain(mesh.attributes.POSITION.buffer);
    const glb = Buffer.concat(pieces);
    expect(meshOf(await readInPlace(glb)).attributes.POSITION.buffer).toBe(glb.buffer);
  });
});

it('simplifies a large mesh in patches that stay joined', async () => {
  const source = sheet(370, wave);
  const simple = await simplify(source, { distance: 1e-4, weights: {}, flags: ['LockBorder'] });
  const corners = joinedCorners(simple);
  const edges = Array.from(corners, (from, at) => [from, corners[at % 3 === 2 ? at - 2 : at + 1]]);
  const walked = new Set(edges.map(String));
  expect(edges.filter(([from, to]) => !walked.has(String([to, from]))).length).toBe(4 * 370);
  expect(triangleCount([simple])).toBeLessThan(triangleCount([source]) / 10);
});

describe('a copy with fewer triangles', () => {
  const specks = () =>
    concatenate(
      Array.from({ length: 1000 }, (_, at) => {
        const mesh = box([0.01, 0.01, 0.01]);
        mesh.attributes.POSITION.forEach(
          (value, index, all) => (all[index] = value + (Math.floor(at / 10 ** (index % 3)) % 10) / 50),
        );
        return mesh;
      }),
    );

  it.each([
    ['no normals', () => crumpled(70)],
    ['flat normals', () => withFlatNormals(crumpled(70))],
    ['no shared vertices', () => unweld(crumpled(70))],
    ['loose specks', specks],
  ])('has the same size and leaves the source whole, for a mesh with %s', async (_, make) => {
    const { document } = modelOf(make());
    const light = await withFewerTriangles(document, 2000);
    expect(trianglesDrawn(light)).toBeLessThanOrEqual(2000);
    expect(trianglesDrawn(light)).toBeGreaterThan(500);
    expect(modelBounds(light)).toEqual(modelBounds(document));
    expect(meshOf(document)).toEqual(make());
  });

  it('keeps its UV islands and its look', async () => {
    const halves = [0, 1].map((half) => {
      const mesh = sheet(40, (u, v) => wave(u + half, v));
      mesh.attributes.POSITION.forEach((value, at, all) => (all[at] = at % 3 ? value : value + half));
      return mesh;
    });
    const { document } = await texturedModel(concatenate(halves));
    const light = await withFewerTriangles(document, 1500);
    const mesh = meshOf(light);
    expect(triangleCount([mesh])).toBeLessThanOrEqual(1500);
    expect([shellsOf(mesh).count, shellsOf(mesh, mesh.indices).count]).toEqual([1, 2]);
    expect(await lookDifference(document, light)).toBeLessThan(1);
  });

  it('is made for the web only past its limit in bytes, in which instances do not count', async () => {
    const document = instancedModel();
    expect(trianglesDrawn(await copyForWeb(document))).toBe(trianglesDrawn(document));
    const share = trianglesDrawn(await copyForWeb(document, 90_000)) / trianglesDrawn(document);
    expect(share).toBeCloseTo(0.25, 1);
  });
});

it("brings a heavy model under the audit's limit on triangles", async () => {
  const document = instancedModel();
  await limitTriangles(document, 100_000);
  expect(trianglesDrawn(document)).toBeLessThanOrEqual(100_000);
  expect(trianglesDrawn(document)).toBeGreaterThan(50_000);
});

describe("the editor's copy", () => {
  it('is not made of a light model', async () => {
    expect(await editorCopyOf((await texturedModel()).document)).toBeUndefined();
  });

  it('has the same parts, materials and size, and half the triangles', async () => {
    const document = instancedModel();
    makeEditable(document);
    const [full, light] = [document, await editorCopyOf(document)].map(factsOf);
    const outline = ({ parts, materials, bounds }) => [
      parts.map(({ key, name }) => [key, name]),
      materials.length,
      bounds,
    ];
    expect(outline(light)).toEqual(outline(full));
    expect([full.triangles, light.triangles <= 500_000]).toEqual([1_010_000, true]);
  });

  it('has smaller textures, which keep their alpha', async () => {
    const { document } = modelOf();
    const image = picture((u, v) => [...quarters(u, v), u < 0.5 ? 255 : 100]);
    const png = await image.resize(4096, 4096, { kernel: 'nearest' }).png({ compressionLevel: 1 }).toBuffer();
    for (let count = 0; count < 6; count++) document.createTexture().setImage(png).setMimeType('image/png');
    const [texture] = (await editorCopyOf(document)).getRoot().listTextures();
    expect([texture.getSize(), (await texelAt(texture, 0.75, 0.25))[3]]).toEqual([[2048, 2048], 100]);
    expect(document.getRoot().listTextures()[0].getImage()).toBe(png);
  });
});

describe('many large textures', () => {
  it.each([
    [16, 8192, 2048],
    [17, 2048, 1024],
    [250, 1000, 512],
  ])('are held at a smaller size for the poster and AR: %i of %i px at %i', async (count, side, held) => {
    const { document } = modelOf();
    const png = await pngOfSize(side, side);
    for (let made = 0; made < count; made++) document.createTexture().setImage(png).setMimeType('image/png');
    expect(lookSideOf(document)).toBe(held);
  });

  it('are decoded once while they are in use, even when they are no longer the recent ones', async () => {
    const images = new DecodedImages(8);
    const files = Array.from({ length: 4 }, () => new Uint8Array());
    let decoded = 0;
    const get = (file) => images.get(file, 1, async () => ({ data: new Uint8Array(4), width: 1, height: ++decoded }));
    const asked = files.map(get);
    const inUse = await Promise.all(asked);
    expect(files.map((file, at) => get(file) === asked[at])).toEqual([false, false, true, true]);
    expect([await get(files[0]), decoded]).toEqual([inUse[0], 4]);
  });
});
