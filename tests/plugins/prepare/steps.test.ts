import * as fc from 'fast-check';
import { validateBytes } from 'gltf-validator';
import { describe, expect, it } from 'vitest';
import { factsOf } from '../../../src/pipeline/audit/facts';
import { createAccessor } from '../../../src/pipeline/geometry/primitives';
import { surfacesOf } from '../../../src/pipeline/geometry/surfaces';
import { concatenate } from '../../../src/pipeline/geometry/triangles';
import { makeEditable } from '../../../src/pipeline/import/make-editable';
import { readGlb, writeGlb } from '../../../src/pipeline/io';
import { Refusal } from '../../../src/pipeline/refusal';
import { MAX_PIECES } from '../../../src/plugins/prepare/contract/step';
import { applyStep } from '../../../src/plugins/prepare/pipeline/steps';
import { applyRevisions } from '../../../src/server/domain/models/revisions';
import { SEEDED } from '../../support/files';
import { animate, HARD_MODELS, skinnedModel } from '../../support/hard-models';
import { modelOf, sheet } from '../../support/models';
import { importFiles, lookDifference, rounded, surfaceOf } from '../../support/pipeline';
import { seenAlong } from '../../support/rays';
import { boxAt, FEET, ON_CUSHION, sofa, sofaMesh, SPLIT_FEET } from '../../support/sofa';
import { stool } from '../../support/stool';

const SPLIT_ALL = { action: 'splitAll', part: 0, by: 'pieces', name: 'Piece' };
const FLIP = { action: 'flip', part: 0, by: 'pieces' };

/** As it is after it was stored. It must be a valid file. */
async function stored(document) {
  const glb = await writeGlb(document);
  const { issues } = await validateBytes(glb);
  expect(issues.messages.filter(({ severity }) => severity === 0)).toEqual([]);
  return readGlb(glb);
}

async function after(document, ...steps) {
  for (const step of steps) await applyStep(document, step);
  return stored(document);
}

const partsOf = (document) => factsOf(document).parts.map(({ name, triangles }) => [name, triangles]);
const sourceOf = async (document) => {
  makeEditable(document);
  return readGlb(await writeGlb(document));
};

describe('a split', () => {
  it('makes a part with its own material, and leaves every other key as it was', async () => {
    const { parts, materials } = factsOf(await after(sofa().document, SPLIT_FEET));
    expect(parts).toMatchObject([
      { key: 0, name: 'Sofa', triangles: 36, materials: [[0]] },
      { key: 1, name: 'Feet', triangles: 48, materials: [[1]], splitFrom: 0 },
    ]);
    expect(materials).toMatchObject([
      { key: 0, name: 'Cloth' },
      { key: 1, name: 'Feet', splitFrom: 0, surface: materials[0].surface },
    ]);
  });

  it('never gives a name twice, in any letter case', async () => {
    const again = { ...SPLIT_FEET, picks: ON_CUSHION, name: 'FEET' };
    const { parts, materials } = factsOf(await after(sofa().document, SPLIT_FEET, again));
    expect([parts, materials].map((all) => all.at(-1).name)).toEqual(['FEET 2', 'FEET 2']);
  });

  it('into all pieces leaves the largest in the part', async () => {
    const document = await after(sofa().document, SPLIT_ALL);
    expect(partsOf(document)).toEqual(['Sofa', 2, 3, 4, 5, 6, 7].map((at) => [at === 'Sofa' ? at : `Piece ${at}`, 12]));
    expect(factsOf(document).materials).toHaveLength(7);
  });

  it('leaves another part with the same mesh whole', async () => {
    const document = await stool({ backdrop: false });
    const { key } = factsOf(document).parts.find(({ name }) => name === 'Left leg');
    const step = { action: 'split', part: key, by: 'islands', picks: [{ point: [-0.2, 0.1, 0.15] }], name: 'Front' };
    const triangles = Object.fromEntries(partsOf(await after(document, step)));
    expect([triangles.Front + triangles['Left leg'], triangles['Right leg']]).toEqual([12, 12]);
  });

  it('has a material of its own in each of the upload’s variants', async () => {
    const document = await stool({ backdrop: false });
    const { key } = factsOf(document).parts.find(({ name }) => name === 'Seat');
    const step = { action: 'split', part: key, by: 'islands', picks: [{ point: [0, 0.4, 0.15] }], name: 'Front' };
    const { parts, materials } = factsOf(await after(document, step));
    const worn = (name) => parts.find((part) => part.name === name).materials.map(([each]) => materials[each].name);
    expect([worn('Seat'), worn('Front')]).toEqual([
      ['Cloth', 'Cloth', 'Plum cloth'],
      ['Front (Cloth)', 'Front (Cloth)', 'Front (Plum cloth)'],
    ]);
  });

  it.each(
    Object.entries({ ...HARD_MODELS, 'a skin': skinnedModel }).filter(
      ([name]) => !/UV|cut-out|tiles|normal map/.test(name),
    ),
  )('does not change the picture of %s', async (_, make) => {
    const source = await sourceOf(await make());
    const [{ key, triangles }] = factsOf(source).parts;
    const split = await after(await stored(source), { ...SPLIT_ALL, part: key, by: 'islands' });
    const { parts } = factsOf(split);
    expect([parts.length > 1, parts.reduce((sum, part) => sum + part.triangles, 0)]).toEqual([true, triangles]);
    expect(await lookDifference(source, split)).toBeLessThan(0.05);
  });

  it('goes on moving and morphing with its part', async () => {
    const { document, node, primitive } = sofa();
    const offsets = new Float32Array(primitive.getAttribute('POSITION').getCount() * 3).fill(0.1);
    primitive.addTarget(
      document.createPrimitiveTarget().setAttribute('POSITION', createAccessor(document, 3, offsets)),
    );
    animate(document, node);
    const times = createAccessor(document, 1, Float32Array.of(0, 1));
    const sampler = document.createAnimationSampler().setInput(times).setOutput(times.clone());
    const channel = document.createAnimationChannel().setSampler(sampler).setTargetNode(node).setTargetPath('weights');
    document.createAnimation('Swell').addSampler(sampler).addChannel(channel);

    const root = (await after(document, SPLIT_FEET)).getRoot();
    const [body, feet] = root.listNodes();
    const morphed = root
      .listAnimations()[1]
      .listChannels()
      .map((each) => each.getTargetNode().getName());
    expect([feet.getParentNode() === body, morphed]).toEqual([true, ['Sofa', 'Feet']]);
    expect(feet.getMesh().listPrimitives()[0].listTargets()[0].getAttribute('POSITION').getCount()).toBe(96);
  });

  it.each([
    ['a part that is not there', sofa, { ...SPLIT_FEET, part: 7 }, 'no part with the key 7'],
    ['a point in the air', sofa, { ...SPLIT_FEET, picks: [{ point: [9, 9, 9] }] }, 'No piece'],
    ['all of a part', sofa, { ...SPLIT_FEET, picks: [{ planes: [[0, 1, 0, 1]] }] }, 'the whole part'],
    ['a part that is one piece', modelOf, SPLIT_ALL, 'Try its UV islands'],
    ['a part that is one island', () => modelOf(sheet()), { ...SPLIT_ALL, by: 'islands' }, 'all one UV island'],
    [
      'too many pieces',
      () => modelOf(concatenate(Array.from({ length: MAX_PIECES + 1 }, (_, at) => boxAt([1, 1, 1], [at * 2, 0, 0])))),
      SPLIT_ALL,
      'has 51 pieces',
    ],
  ])('refuses %s', async (_, make, step, text) => {
    await expect(applyStep(make().document, step)).rejects.toThrow(text);
  });
});

describe('a flip', () => {
  it('shows a face from its other side, with its normals', async () => {
    const document = await after(modelOf(sheet()).document, FLIP);
    expect(seenAlong(document, [0.3, 0.6], 'front')).toEqual([]);
    expect(seenAlong(document, [0.3, 0.6], 'back')).toMatchObject([{ normal: [0, 0, -1] }]);
  });

  it('keeps normals that were right while the faces were not', async () => {
    const mesh = sheet();
    mesh.indices.reverse();
    const document = await after(modelOf(mesh).document, FLIP);
    expect(seenAlong(document, [0.3, 0.6], 'front')).toMatchObject([{ normal: [0, 0, 1] }]);
  });

  it('turns only the chosen pieces', async () => {
    const { volume } = surfaceOf(sofa().document);
    const flipped = await after(sofa().document, { ...FLIP, picks: ON_CUSHION });
    expect(surfaceOf(flipped).volume).toBeCloseTo(volume - 2 * 0.6 * 0.1 * 0.5, 5);
  });
});

it('keeps every face where it is through any steps, and two flips undo each other', async () => {
  const picks = fc.subarray([...ON_CUSHION, ...FEET.map((point) => ({ point }))], { minLength: 1 });
  const step = fc.record({
    action: fc.constantFrom('split', 'flip', 'splitAll'),
    part: fc.nat(2),
    by: fc.constantFrom('pieces', 'islands'),
    name: fc.constantFrom('Sofa', 'Cloth', 'Feet'),
    picks,
  });
  const cornersOf = (document) =>
    [...surfacesOf(document)]
      .flatMap(({ indices, attributes: { POSITION, NORMAL, TEXCOORD_0 } }) =>
        Array.from(indices, (at) =>
          String(
            rounded(
              [POSITION, NORMAL]
                .flatMap((values) => [...values.subarray(at * 3, at * 3 + 3)])
                .concat(TEXCOORD_0[at * 2]),
            ),
          ),
        ),
      )
      .toSorted();
  await fc.assert(
    fc.property(fc.array(step, { maxLength: 4 }), async (steps) => {
      const { document } = sofa();
      for (const each of steps.flatMap((one) => (one.action === 'flip' ? [one, one] : one)))
        await applyStep(document, each).catch((error) =>
          error instanceof Refusal ? undefined : Promise.reject(error),
        );
      const result = await stored(document);
      expect(cornersOf(result)).toEqual(cornersOf(sofa().document));
      expect(surfaceOf(result).volume).toBeCloseTo(surfaceOf(sofa().document).volume, 5);
      const { parts, materials } = factsOf(result);
      for (const all of [parts, materials]) expect(new Set(all.map(({ name }) => name)).size).toBe(all.length);
    }),
    { ...SEEDED, numRuns: 30 },
  );
});

describe('steps are made again on another conversion', () => {
  const { indices, attributes } = sofaMesh();
  const points = Array.from(indices, (at) => attributes.POSITION.subarray(at * 3, at * 3 + 3).join(' '));
  const faces = Array.from({ length: points.length / 3 }, (_, at) => points.slice(at * 3, at * 3 + 3));
  const facet = (face) =>
    `facet normal 0 0 0\nouter loop\n${face.map((point) => `vertex ${point}\n`).join('')}endloop\nendfacet\n`;
  const FILES = {
    'sofa.glb': () => writeGlb(sofa().document),
    'sofa.obj': () => faces.map((face) => `${face.map((point) => `v ${point}\n`).join('')}f -3 -2 -1\n`).join(''),
    'sofa.stl': () => `solid Sofa\n${faces.map(facet).join('')}endsolid\n`,
  };

  async function recorded(files, steps) {
    const source = await sourceOf((await importFiles(files, { unit: 'm', up: 'y' })).document);
    const [{ key }] = factsOf(source).parts;
    const revisions = [];
    for (const step of steps)
      revisions.push({ plugin: 'prepare', change: await applyStep(source, { ...step, part: key }) });
    return JSON.parse(JSON.stringify(revisions));
  }

  it.each(Object.keys(FILES))('of %s, with another unit and up axis', async (name) => {
    const files = { [name]: await FILES[name]() };
    const revisions = await recorded(files, [SPLIT_FEET, { ...FLIP, picks: ON_CUSHION }]);
    const { document } = await importFiles(files, { unit: 'cm', up: 'z' });
    const { volume } = surfaceOf(document);
    await applyRevisions(document, revisions);
    expect(factsOf(document).parts).toMatchObject([
      { triangles: 36, flipped: true },
      { name: 'Feet', triangles: 48 },
    ]);
    expect((volume - surfaceOf(document).volume) * 1e6).toBeCloseTo(2 * 0.6 * 0.1 * 0.5, 4);
  });

  it('where a convention that was turned back brings in more parts', async () => {
    const { document: delivered, node } = sofa();
    const hull = delivered.createNode('UCX_Sofa').setMesh(node.getMesh().clone().setName('UCX_Sofa'));
    delivered.getRoot().listScenes()[0].removeChild(node).addChild(hull).addChild(node);
    const files = { 'sofa.glb': await writeGlb(delivered) };
    const revisions = await recorded(files, [SPLIT_FEET]);
    const { document } = await importFiles(files, { ignore: ['collisionHulls'] });
    await applyRevisions(document, revisions);
    expect(Object.fromEntries(partsOf(document))).toEqual({ UCX_Sofa: 84, Sofa: 36, Feet: 48 });
  });

  it('except those whose part or pieces are gone', async () => {
    const revisions = await recorded({ 'sofa.glb': await FILES['sofa.glb']() }, [SPLIT_FEET]);
    for (const name of ['Sofa', 'Other']) {
      const { document, node } = modelOf(boxAt([2, 0.3, 0.8], [0, 0.2, 0]));
      node.setName(name);
      await applyRevisions(document, revisions);
      expect(partsOf(document)).toEqual([[name, 12]]);
    }
  });
});
