import * as fc from 'fast-check';
import rhino3dm from 'rhino3dm';
import { describe, expect, it } from 'vitest';
import { factsOf } from '../../../src/pipeline/audit/facts';
import { appearanceAt, BLUE, coloursAlong, GOLD, GREEN, png, RED } from '../../support/appearance';
import { SEEDED } from '../../support/files';
import { quarters, QUARTERS } from '../../support/models';
import { importFiles, rounded } from '../../support/pipeline';

const rhino = await rhino3dm();
const { ObjectColorSource: colourFrom, ObjectMaterialSource: materialFrom } = rhino;
const BLACK = [0, 0, 0];
const WHITE = [255, 255, 255];

const sphere = () => new rhino.Sphere([0, 0, 0], 1).toBrep();
const colourOf = ([r, g, b], white = 255) => ({
  r: (r * white) / 255,
  g: (g * white) / 255,
  b: (b * white) / 255,
  a: white,
});
const attributes = (values = {}) => Object.assign(new rhino.ObjectAttributes(), values);
const painted = (colour) => ({ colorSource: colourFrom.ColorFromObject, objectColor: colourOf(colour) });
const sizeOf = ({ document }) => rounded(factsOf(document).size);

/** A square that faces the front. */
function sheet(left = 0, side = 1) {
  const mesh = new rhino.Mesh();
  mesh.vertices().useDoublePrecisionVertices = true;
  for (const corner of [0, 1, 2, 3]) {
    const u = Number(corner === 1 || corner === 2);
    const v = corner >> 1;
    mesh.vertices().addPoint3d(left + u * side, 0, v * side);
    mesh.textureCoordinates().add(u, v);
  }
  mesh.faces().addQuadFace(0, 1, 2, 3);
  return mesh;
}

function rhinoFile(fill, unit = 'Meters') {
  const file = new rhino.File3dm();
  file.settings().modelUnitSystem = rhino.UnitSystem[unit];
  file.layers().add(new rhino.Layer());
  fill(file);
  return { 'shelf.3dm': file.toByteArray() };
}

/** Defines a block, and returns a function that makes an instance of it. */
function block(file, geometry, values?) {
  const definitions = file.instanceDefinitions();
  const at = definitions.add(`Block ${definitions.count}`, '', '', '', [0, 0, 0], [geometry], [attributes(values)]);
  return (x) => new rhino.InstanceReference(definitions.get(at).id, rhino.Transform.translationXYZ(x, 0, 0));
}

function addMaterial(file, values, change = (_material) => {}) {
  const material = new rhino.Material();
  for (const [name, value] of Object.entries(values)) material[name] = Array.isArray(value) ? colourOf(value) : value;
  change(material);
  file.materials().add(material);
  return { materialSource: materialFrom.MaterialFromObject, materialIndex: file.materials().count - 1 };
}

async function withMaterial(values, change?, images = {}) {
  const files = rhinoFile((file) => file.objects().add(sheet(), attributes(addMaterial(file, values, change))));
  return (await importFiles({ ...files, ...images })).document;
}

describe('a 3DM file', () => {
  it('gives meshes and blocks in its unit, and says what has no render mesh', async () => {
    const files = rhinoFile((file) => {
      file.objects().add(sheet(0, 10), null);
      file.objects().add(sphere(), null);
      const side = block(file, sheet(0, 10));
      for (const x of [15, 30]) file.objects().add(side(x), null);
    }, 'Inches');
    const imported = await importFiles(files);
    expect([sizeOf(imported), factsOf(imported.document).triangles]).toEqual([[1.016, 0.254, 0], 6]);
    expect(imported.document.getRoot().listMeshes()).toHaveLength(2);
    expect(imported.conversion.warnings).toEqual([expect.stringMatching(/no render mesh.*Shaded/)]);
  });

  it('is refused with how to save it if it has only NURBS', async () => {
    await expect(importFiles(rhinoFile((file) => file.objects().add(sphere(), null)))).rejects.toThrow(
      /^shelf\.3dm: .*no render meshes.*Shaded/,
    );
    await expect(importFiles({ 'shelf.3dm': 'notes' })).rejects.toThrow(/^shelf\.3dm: it is not a Rhino model/);
  });

  it('keeps its shape at survey coordinates, in meshes and in blocks', async () => {
    const far = 5_400_000.123;
    const files = rhinoFile((file) => {
      file.objects().add(sheet(far, 0.21), null);
      file.objects().add(block(file, sheet(0, 0.21))(far + 0.4), null);
    });
    expect(sizeOf(await importFiles(files))).toEqual([0.61, 0.21, 0]);
  });

  it.each([
    ['object', (file) => file.objects().add(sheet(2), attributes({ name: 'Spare', visible: false }))],
    ['block', (file) => file.objects().add(block(file, sheet())(2), attributes({ name: 'Spare', visible: false }))],
    [
      'layer, above that of the object',
      (file) => {
        const layers = file.layers();
        const parent = layers.add(Object.assign(new rhino.Layer(), { name: 'Old', visible: false }));
        const child = Object.assign(new rhino.Layer(), { name: 'Spare', parentLayerId: layers.get(parent).id });
        file.objects().add(sheet(2), attributes({ layerIndex: layers.add(child) }));
      },
    ],
  ])('loses a hidden %s, unless the user wants it or it is all there is', async (_, addHidden) => {
    const files = rhinoFile((file) => {
      file.objects().add(sheet(), null);
      addHidden(file);
    });
    const imported = await importFiles(files);
    expect(sizeOf(imported)).toEqual([1, 1, 0]);
    expect(imported.conversion.warnings).toEqual(['Objects that the file hides are left out: Spare.']);
    expect(sizeOf(await importFiles(files, { ignore: ['hidden'] }))).toEqual([3, 1, 0]);
    expect(sizeOf(await importFiles(rhinoFile(addHidden)))).toEqual([1, 1, 0]);
  });

  it('gives a part that goes by its parent the colour or material of each block', async () => {
    const files = rhinoFile((file) => {
      const byParent = { colorSource: colourFrom.ColorFromParent, materialSource: materialFrom.MaterialFromParent };
      const inner = block(file, sheet(), byParent);
      const layerIndex = file.layers().add(Object.assign(new rhino.Layer(), { name: 'Legs', color: colourOf(GREEN) }));
      file.objects().add(inner(0), attributes(painted(RED)));
      file.objects().add(block(file, inner(0), byParent)(1), attributes(painted(BLUE)));
      file.objects().add(inner(2), attributes({ layerIndex }));
      file.objects().add(inner(3), attributes(addMaterial(file, { diffuseColor: GOLD })));
      file.objects().add(block(file, sheet(), { ...byParent, ...painted(BLUE) })(4), attributes(painted(RED)));
    });
    const { document } = await importFiles(files);
    expect(await coloursAlong(document, [0.5, 1.5, 2.5, 3.5, 4.5])).toEqual([RED, BLUE, GREEN, GOLD, BLUE]);
  });

  it('shows painted vertices in their own colours, and ignores a set that is all black', async () => {
    const imported = async (colour) => {
      const mesh = sheet();
      for (let corner = 0; corner < 4; corner++) mesh.vertexColors().add(...colour);
      const { document } = await importFiles(rhinoFile((file) => file.objects().add(mesh, attributes(painted(GOLD)))));
      const tints = document.getRoot().listMeshes()[0].listPrimitives()[0].getAttribute('COLOR_0');
      return [...(await coloursAlong(document, [0.5])), tints?.getElement(0, [])];
    };
    expect(await imported([0, 0, 255])).toEqual([WHITE, [0, 0, 1, 1]]);
    expect(await imported(BLACK)).toEqual([GOLD, undefined]);
  });
});

describe("Rhino's material", () => {
  const polished = { diffuseColor: BLACK, reflectivity: 1, shine: 255 };

  it.each([
    [
      'Metal',
      { ...polished, reflectionColor: GOLD, reflectionGlossiness: 0.3 },
      { colour: GOLD, metalness: 1, roughness: 0.3 },
    ],
    ['dull metal', { ...polished, reflectivity: 0.8, reflectionColor: GOLD }, { colour: GOLD, metalness: 1 }],
    ['black Plastic', { ...polished, fresnelReflections: true }, { colour: BLACK, metalness: 0 }],
    ['glossy Custom', { diffuseColor: RED, reflectivity: 0.6 }, { colour: RED, metalness: 0 }],
    [
      'Gem',
      { ...polished, fresnelReflections: true, transparency: 1, transparentColor: GREEN },
      { colour: GREEN, metalness: 0, transmission: 1, roughness: 0 },
    ],
    ['see-through Custom', { diffuseColor: BLUE, transparency: 0.6 }, { colour: BLUE, transmission: 0.6 }],
  ])('%s has its look', async (_, values, expected) => {
    expect(await appearanceAt(await withMaterial(values), [0.5, 0.4])).toMatchObject(expected);
  });

  it('has its physically based values', async () => {
    const document = await withMaterial({}, (material) => {
      material.toPhysicallyBased();
      const values = { baseColor: colourOf(RED, 1), emissionColor: colourOf([0, 0, 255], 1) };
      Object.assign(material.physicallyBased(), { ...values, metallic: 0.25, roughness: 0.4, clearcoat: 1 });
    });
    expect(await appearanceAt(document, [0.5, 0.4])).toMatchObject({ colour: RED, metalness: 0.25, roughness: 0.4 });
    const [material] = document.getRoot().listMaterials();
    expect(material.getEmissiveFactor()).toEqual([0, 0, 1]);
    expect(material.getExtension('KHR_materials_clearcoat').getClearcoatFactor()).toBe(1);
  });

  const textured = (values) => (material) =>
    material.setBitmapTexture(Object.assign(new rhino.Texture(), { fileName: 'C:\\maps\\tiles.png', ...values }));

  it.each([
    ['that was unzipped in another code page', 'û╪û┌.png'],
    ['as the one spare image', 'mokume.png'],
  ])('finds a texture with a Japanese name %s', async (_, name) => {
    const document = await withMaterial({}, textured({ fileName: 'C:\\maps\\木目.png' }), {
      [name]: await png(() => RED),
    });
    expect(await coloursAlong(document, [0.5], 0.43)).toEqual([RED]);
  });

  it('repeats, moves and turns a texture as Rhino does', async () => {
    const images = { 'tiles.png': await png(quarters) };
    const whole = fc.integer({ min: 1, max: 5 });
    const quarter = fc.integer({ min: 0, max: 3 });
    await fc.assert(
      fc.property(whole, whole, quarter, quarter, async (across, up, move, turns) => {
        const values = { repeat: [across, up], offset: [move / 4, 0], rotation: turns * 90 };
        const { m00, m01, m03, m10, m11, m13 } = Object.assign(new rhino.Texture(), values).uvwTransform;
        const document = await withMaterial({}, textured(values), images);
        for (const x of [0.03, 0.31, 0.64]) {
          const u = m00 * x + m01 * 0.43 + m03;
          const v = m10 * x + m11 * 0.43 + m13;
          expect(await coloursAlong(document, [x], 0.43)).toEqual([quarters(u - Math.floor(u), Math.ceil(v) - v)]);
        }
      }),
      { ...SEEDED, numRuns: 8 },
    );
    const twice = await withMaterial({}, textured({ repeat: [2, 1] }), images);
    expect(await coloursAlong(twice, [0.1, 0.4, 0.6], 0.9)).toEqual([QUARTERS[0], QUARTERS[1], QUARTERS[0]]);
  });

  it('leaves out a texture that is switched off', async () => {
    const document = await withMaterial({ diffuseColor: GOLD }, textured({ enabled: false }), {
      'tiles.png': await png(RED),
    });
    expect(await coloursAlong(document, [0.5])).toEqual([GOLD]);
  });
});
