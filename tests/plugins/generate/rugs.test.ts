import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { convert } from '../../../src/pipeline/convert';
import { measureGlb } from '../../../src/pipeline/audit/measure';
import { findingsOf } from '../../../src/pipeline/audit/findings';
import { traitsOf } from '../../../src/pipeline/audit/traits';
import { boundsOf, modelBounds, sizeOf, surfacesOf } from '../../../src/pipeline/geometry/surfaces';
import { pixelsOf, rawPixels } from '../../../src/pipeline/images/pixels';
import { readGlb, writeGlb } from '../../../src/pipeline/io';
import { render } from '../../../src/pipeline/poster/render';
import * as details from '../../../src/plugins/details/model';
import { optionsOf } from '../../../src/plugins/generate/contract/generation';
import { designOf } from '../../../src/plugins/generate/pipeline/design';
import { conversionOf } from '../../../src/plugins/generate/pipeline/generate';
import { layOut } from '../../../src/plugins/generate/pipeline/layout';
import { readPhoto } from '../../../src/plugins/generate/pipeline/photo';
import { rugs } from '../../../src/plugins/generate/pipeline/rug';
import { fitStated } from '../../../src/plugins/transform/model';
import { INKS, photo } from '../../support/photos';
import { measureSurface, readUsdz, rounded } from '../../support/pipeline';
import { workshop } from '../../support/workshop';

const SCENE = { width: 240, height: 360, margin: 40 };

async function make(scene, sizes, options = {}) {
  const image = photo({ ...SCENE, ...scene });
  const bytes = await (scene.background === 'none' ? image.png() : image.jpeg({ quality: 90 })).toBuffer();
  const wanted = sizes.map(([width, length, shape]) => ({ width, length, shape }));
  return rugs(await readPhoto({ name: 'photo', bytes }, 1000), wanted, optionsOf(options), 1000);
}

const partsOf = (document, ...names) =>
  [...surfacesOf(document)].filter(({ material }) => names.includes(material.getName()));
const doubts = ({ notes }) => notes.map(({ about }) => about).filter((about) => about !== 'coarse');

/** What lies at a place, seen from above: the ink of the pile, the name of another part, or nothing. */
async function topViewOf(document) {
  const surfaces = await Promise.all(
    partsOf(document, 'Binding', 'Pile', 'Fringe').map(async (surface) => ({
      ...surface,
      pixels: await pixelsOf(surface.material.getBaseColorTexture()),
    })),
  );
  return (x, z) => {
    for (const { indices, attributes, material, pixels } of surfaces) {
      for (let at = 0; at < indices.length; at += 3) {
        const corners = [...indices.subarray(at, at + 3)];
        const to = corners.map((each) => [attributes.POSITION[each * 3] - x, attributes.POSITION[each * 3 + 2] - z]);
        const areas = [1, 2, 0].map(
          (each) => to[each][1] * to[(each + 1) % 3][0] - to[each][0] * to[(each + 1) % 3][1],
        );
        const whole = areas[0] + areas[1] + areas[2];
        if (whole < 1e-9 || areas.some((area) => area < 0)) continue;
        if (material.getName() === 'Binding') return 'Binding';
        const [u, v] = [pixels.width, pixels.height].map((count, axis) => {
          const share = corners.reduce((sum, each, k) => sum + attributes.TEXCOORD_0[each * 2 + axis] * areas[k], 0);
          return Math.min(count - 1, Math.floor((share / whole) * count));
        });
        const pixel = pixels.data.subarray((v * pixels.width + u) * 4);
        if (pixel[3] < 128) continue;
        if (material.getName() === 'Fringe') return 'Fringe';
        const distance = ([, ink]) => Math.hypot(...ink.map((value, channel) => value - pixel[channel]));
        return Object.entries({ ...INKS, white: [255, 255, 255] }).toSorted((a, b) => distance(a) - distance(b))[0][0];
      }
    }
    return 'nothing';
  };
}

/** The runs of one thing along a line, as [thing, metres]. Those of under 12 mm are a binding or a blurred edge. */
function runsAlong(length, thingAt, step = 0.004) {
  const runs = [];
  for (let at = -length / 2 + step / 2; at < length / 2; at += step) {
    const thing = thingAt(at);
    if (runs.at(-1)?.[0] === thing) runs.at(-1)[1] += step;
    else runs.push([thing, step]);
  }
  return runs.filter(([, metres]) => metres > 3.5 * step);
}
const things = (runs) => runs.map(([thing]) => thing);
const lengthsOf = (runs, wanted) => runs.filter(([thing]) => thing === wanted).map(([, metres]) => metres);
const spreadOf = (lengths) => Math.max(...lengths) / Math.min(...lengths);

async function crossOf({ document }, [width, length]) {
  const at = await topViewOf(document);
  return [runsAlong(width, (x) => at(x, 0.001)), runsAlong(length, (z) => at(0.001, z))];
}

describe('a rug of other proportions than its photo', () => {
  const SIZES = [
    [2.4, 3],
    [0.8, 1.5],
    [0.8, 3],
    [2, 2],
    [3, 1.6],
  ];

  it.each([
    ['on white', {}, {}],
    ['that fills its photo', { margin: 0 }, { background: 'keep' }],
  ])('%s has an even border on four sides, and one round medallion', async (_, scene, options) => {
    const made = await make({ design: 'disc', ...scene }, SIZES, options);
    for (const [at, size] of SIZES.entries()) {
      const cross = await crossOf(made[at], size);
      for (const runs of cross) expect(things(runs)).toEqual(['blue', 'red', 'green', 'red', 'blue']);
      expect(spreadOf(lengthsOf(cross.flat(), 'blue'))).toBeLessThan(1.1);
      expect(spreadOf(lengthsOf(cross.flat(), 'green'))).toBeLessThan(1.05);
      expect(doubts(made[at])).toEqual(size[1] > 3 * size[0] ? ['proportions'] : []);
    }
  });

  it('repeats its pattern around the medallion, from one texture', async () => {
    const [own, runner] = await make({ design: 'dottedDisc' }, [
      [1.6, 2.4],
      [0.8, 3],
    ]);
    const at = await topViewOf(runner.document);
    const [across, along] = await crossOf(runner, [0.8, 3]);
    expect(spreadOf(lengthsOf([...across, ...along], 'green'))).toBeLessThan(1.1);
    expect(lengthsOf(along, 'green')).toHaveLength(1);
    // The outer column of dots is half a repeat within the field.
    const field = 0.4 - lengthsOf(across, 'blue')[0] - 0.009;
    const dots = lengthsOf(
      runsAlong(3, (z) => at((field * 5) / 6, z)),
      'yellow',
    );
    expect(dots.length).toBeGreaterThan(22);
    expect(spreadOf([...dots, field / 6])).toBeLessThan(1.3);
    // However well it repeats, a real runner has a design of its own.
    expect(doubts(runner)).toEqual(['proportions']);
    const [first, second] = [own, runner].map(({ document }) => document.getRoot().listTextures()[0].getImage());
    expect(second).toBe(first);
  });

  it('drops whole repeats to be shorter', async () => {
    const [short] = await make({ design: 'dotted', width: 144, height: 504 }, [[0.8, 1.2]]);
    const at = await topViewOf(short.document);
    const field = 0.4 - lengthsOf((await crossOf(short, [0.8, 1.2]))[0], 'blue')[0] - 0.009;
    const dots = lengthsOf(
      runsAlong(1.2, (z) => at(field / 6, z)),
      'yellow',
    );
    expect(spreadOf([...dots, field / 6])).toBeLessThan(1.3);
    expect(doubts(short)).toEqual(['proportions']);
  });

  it('is in doubt when a design that does not repeat is stretched far', async () => {
    const [near, far] = await make({ design: 'sunset' }, [
      [0.8, 1.5],
      [0.8, 3],
    ]);
    expect(doubts(near)).toEqual([]);
    expect(far.notes).toContainEqual({ about: 'proportions', size: '80 × 300 cm', percent: expect.closeTo(150, -1) });
  });

  it('keeps a rectangle’s border round an oval, without gaps or folds', async () => {
    const [oval] = await make({ design: 'disc' }, [[1.6, 2, 'oval']]);
    const cross = await crossOf(oval, [1.6, 2]);
    for (const runs of cross) expect(things(runs)).toEqual(['blue', 'red', 'green', 'red', 'blue']);
    expect(spreadOf(lengthsOf(cross.flat(), 'blue'))).toBeLessThan(1.1);
    expect(measureSurface(partsOf(oval.document, 'Pile')).area).toBeCloseTo(Math.PI * 0.791 * 0.991, 2);
  });

  it('is covered from edge to edge, and shows both edges of the picture, at any size', async () => {
    const designs = await Promise.all(
      ['dottedDisc', 'dotted', 'medallion', 'stripes', 'cream'].map(async (design) =>
        designOf(await rawPixels(photo({ design })), false),
      ),
    );
    const side = fc.integer({ min: 10, max: 1000 }).map((centimetres) => centimetres / 100);
    const covers = fc.property(fc.constantFrom(...designs), side, side, (design, width, length) => {
      const { field, edge, distortion } = layOut(design, [width, length], true);
      expect(distortion).toBeGreaterThanOrEqual(1);
      for (const spans of [...field, ...edge]) {
        expect([spans[0].picture[0], spans.at(-1).picture[1]]).toEqual([0, 1]);
        expect([...spans.map(({ rug }) => rug[0]), 1]).toEqual([0, ...spans.map(({ rug }) => rug[1])]);
        expect(spans.filter(({ picture }) => !(picture[1] > picture[0]))).toEqual([]);
      }
    });
    await fc.assert(covers, { seed: 11, numRuns: 150 });
  });
});

describe('a fringe', () => {
  const fringe = { length: 24, spacing: 6 };

  it.each([
    ['at both ends', {}, [0, 1], []],
    ['with a shadow, askew on grey', { shadow: true, lean: 3, background: '#ccc' }, [0, 1], []],
    ['of white on white', { fringe: { ...fringe, colour: '#f3f3f3' } }, [0, 1], ['paleBorder']],
    ['in a transparent picture', { background: 'none', fringe: { ...fringe, colour: '#fff' } }, [0, 1], []],
    ['of a few black tassels', { fringe: { length: 24, spacing: 30, thickness: 8, colour: '#222' } }, [0, 1], []],
    ['on four sides', { fringe: { ...fringe, sides: [0, 1, 2, 3] } }, [1, 1], []],
    ['round an oval', { outline: 'ellipse' }, [1, 1], []],
    ['in a landscape photo', { width: 360, height: 240, fringe: { ...fringe, sides: [1, 3] } }, [0, 1], []],
  ])('%s is cut out beyond the stated size', async (_, scene, axes, notes) => {
    const [made] = await make({ design: 'bordered', fringe, ...scene }, [[1.6, 2.4]]);
    const { document } = made;
    expect(rounded(sizeOf(boundsOf(partsOf(document, 'Pile', 'Binding'))))).toEqual([1.6, 0.01, 2.4]);
    const [width, , length] = sizeOf(modelBounds(document));
    // 24 pixels are 16 cm.
    expect([width - 1.6, length - 2.4]).toEqual(axes.map((has) => expect.closeTo(0.34 * has, has ? 1 : 4)));
    const at = await topViewOf(document);
    for (const end of [-1, 1]) {
      const strands = runsAlong(0.6, (x) => at(x, end * 1.27), 0.002);
      expect(new Set(things(strands))).toEqual(new Set(['Fringe', 'nothing']));
      expect(strands.length).toBeGreaterThan(5);
      expect([at(0.001, end * 1.197) === 'Binding', at(0.001, end * 1.17)]).toEqual([false, 'blue']);
    }
    expect([at(0.796, 0.001) === 'Binding', doubts(made)]).toEqual([!axes[0], notes]);
  });

  it('stays a cut-out in every file and in the poster', async () => {
    const [made] = await make({ design: 'bordered', fringe: { length: 36, spacing: 24, thickness: 8 } }, [[1.6, 2.4]]);
    const { files } = await convert({ document: made.document, conversion: conversionOf(made) }, {});
    for (const name of ['scene.glb', 'scene.ar.glb']) {
      const document = await readGlb(files[name]);
      const at = await topViewOf(document);
      expect(partsOf(document, 'Fringe')[0].material.getAlphaMode()).toBe('MASK');
      expect(new Set(things(runsAlong(1.6, (x) => at(x, 1.3))))).toEqual(new Set(['Fringe', 'nothing']));
    }
    const { specs, value } = readUsdz(files['scene.usdz']);
    expect(
      Object.keys(specs)
        .filter((path) => path.endsWith('opacityThreshold'))
        .map(value),
    ).toEqual([0.5]);
    const { data, width } = await render(made.document, { side: 128, direction: [0, 1, 0.001], shadowOpacity: 0 });
    const rows = Array.from({ length: width }, (_, row) =>
      runsAlong(width, (x) => data[(row * width + Math.floor(x + width / 2)) * 4 + 2] < 235, 0.25),
    );
    expect(Math.max(...rows.map(({ length }) => length))).toBeGreaterThanOrEqual(21);
  });

  it('does not count against the stated size', async () => {
    const [made] = await make({ design: 'bordered', fringe }, [[1.6, 2.4]]);
    const figures = measureGlb(await writeGlb(made.document));
    const subject = {
      traits: await traitsOf(made.document),
      conversion: conversionOf(made),
      web: figures,
      android: figures,
    };
    const isFlagged = (stated) => findingsOf({ ...subject, stated }).some(({ rule }) => rule === 'stated-size');
    expect([isFlagged([1.6, 0, 2.4]), isFlagged([1.6, 0, 2.7])]).toEqual([false, true]);
    const shop = await workshop(made.document);
    shop.run(details.set, { statedWidth: 0.8, statedDepth: 1.2 });
    shop.run(fitStated);
    expect(rounded((await traitsOf(await shop.baked())).bodySize)).toEqual([0.8, 0.005, 1.2]);
  });
});

describe('a rug’s edge', () => {
  it.each([
    ['on white, with a shadow', { design: 'medallion', shadow: true }, {}, []],
    ['cream on white', { design: 'cream', shadow: true }, {}, []],
    ['ivory on white', { design: 'ivoryBorder', shadow: true }, {}, ['paleBorder']],
    ['white on white, told by its shadow', { design: 'whiteBorder', shadow: true }, {}, ['paleBorder']],
    ['white up to the photo’s edge', { design: 'whiteBorder', margin: 0 }, {}, ['paleBorder']],
    ['in a plain colour up to the photo’s edge', { design: 'bordered', margin: 0 }, {}, ['backgroundKept']],
    ['without a background', { margin: 0 }, {}, ['backgroundKept']],
    ['without a background, as the user says', { margin: 0 }, { background: 'keep' }, []],
    ['of no plain shape, as in a room with dark corners', { outline: 'hide', background: '#111' }, {}, ['ragged']],
    ['of no plain shape, by design', { outline: 'hide' }, { shape: 'irregular' }, []],
    ['at an angle', { outline: 'trapezium' }, {}, ['slanted']],
    ['at an angle, by design', { outline: 'trapezium' }, { shape: 'irregular' }, []],
  ])('%s has its doubts', async (_, scene, options, wanted) => {
    const [made] = await make(scene, [[1.6, 2.4]], options);
    expect(doubts(made)).toEqual(wanted);
  });

  it('that is curved has no fringe of JPEG ripples', async () => {
    for (const margin of [0, 20, 30]) {
      const [{ document }] = await make({ width: 160, height: 230, margin, outline: 'ellipse' }, [[1.6, 2.3]]);
      expect(partsOf(document, 'Fringe')).toEqual([]);
    }
  });

  it('that bows inwards shows no background', async () => {
    const [{ document }] = await make({ design: 'bordered', outline: 'bowed' }, [[1.6, 2.4]]);
    const at = await topViewOf(document);
    for (const x of [-0.785, 0.785]) expect(things(runsAlong(2.4, (z) => at(x, z)))).toEqual(['blue']);
  });
});
