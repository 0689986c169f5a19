import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { writeCrate } from '../../../../src/pipeline/export/usdz/crate';
import { packUsdz } from '../../../../src/pipeline/export/usdz/package';
import { modelBounds } from '../../../../src/pipeline/geometry/surfaces';
import { modelsIn } from '../../../../src/pipeline/import/file-set';
import { Budget } from '../../../../src/pipeline/import/usd/budget';
import { parseCrate } from '../../../../src/pipeline/import/usd/parse-crate';
import { parseText } from '../../../../src/pipeline/import/usd/parse-text';
import { SEEDED } from '../../../support/files';
import { picture, quarters } from '../../../support/models';
import { fileSet, importFiles, lookDifference, rounded } from '../../../support/pipeline';
import { seenAlong } from '../../../support/rays';
import { layer, prim, SHELF, square } from '../../../support/usd';

const OTHERS = { 'a.png': await picture(quarters, 4).png().toBuffer(), 'more.usda': layer('over "Trim" {}') };
const read = (content, name = 'a.usd') => importFiles({ [name]: content, ...OTHERS });

describe('one scene', () => {
  it.each(['text', 'crate'])('has its size, materials, skin and motion as %s', async (format) => {
    const { document, conversion } = await read(SHELF[format]);
    const { min, max } = modelBounds(document);
    expect(rounded([...min, ...max])).toEqual([0, 0, -0.05, 1.5, 1.1, 0.05]);
    expect(
      [0.2, 0.71, 1.2].map((x) => seenAlong(document, [x, 0.43]).map(({ material }) => material.getName())),
    ).toEqual([['Oak'], ['Plain'], ['Paint']]);
    expect(
      document
        .getRoot()
        .listAnimations()[0]
        .listChannels()
        .map((each) => each.getTargetPath()),
    ).toEqual(['scale', 'translation']);
    expect(conversion.warnings).toEqual([expect.stringContaining('oak'), expect.stringContaining('Handle')]);
  });

  it.each([
    ['binary', SHELF.crate],
    ['with a byte order mark and CRLF', `\ufeff${SHELF.text.replaceAll('\n', '\r\n')}`],
    ['with CR', SHELF.text.replaceAll('\n', '\r')],
    ['in UTF-16', Buffer.from(`\ufeff${SHELF.text}`, 'utf16le')],
    ['with comments', SHELF.text.replaceAll('), (', '), /* (1, 2) ] */ // "\n(')],
  ])('looks the same %s', async (_, content) => {
    expect(await lookDifference((await read(content)).document, (await read(SHELF.text)).document)).toBeLessThan(0.01);
  });
});

const valueIn = (parsed, name) => [...parsed.root.children.get('A').properties.get(name).value()];

it('reads any arrays back from the crate writer', async () => {
  const integers = fc.array(
    fc.oneof(
      fc.integer({ min: -3, max: 3 }),
      fc.integer({ min: -40_000, max: 40_000 }),
      fc.integer({ min: -1e9, max: 1e9 }),
    ),
    { maxLength: 100 },
  );
  await fc.assert(
    fc.property(
      integers,
      fc.integer({ min: 1, max: 30 }),
      fc.array(fc.float({ noNaN: true })),
      (run, repeats, floats) => {
        const whole = Array(repeats).fill(run).flat();
        const attributes = { whole: { type: 'int[]', value: whole }, real: { type: 'float[]', value: floats } };
        const parsed = parseCrate(
          'a.usdc',
          writeCrate({ root: { name: 'A', type: 'Scope', attributes } }),
          new Budget('a.usdc'),
        );
        expect([valueIn(parsed, 'whole'), valueIn(parsed, 'real')]).toEqual([whole, floats]);
      },
    ),
    SEEDED,
  );
});

it('reads any numbers and strings from text', async () => {
  await fc.assert(
    fc.property(
      fc.array(fc.float({ noNaN: true, noDefaultInfinity: true }), { maxLength: 40 }),
      fc.array(fc.string()),
      (floats, texts) => {
        const text = layer(
          prim('Scope', 'A', `double[] real = [${floats}]\nstring[] texts = ${JSON.stringify(texts)}`),
        );
        const parsed = parseText('a.usda', Buffer.from(text), new Budget('a.usda'));
        expect(valueIn(parsed, 'real').map((value) => Math.fround(value) + 0)).toEqual(
          floats.map((value) => value + 0),
        );
        expect(valueIn(parsed, 'texts')).toEqual(texts);
      },
    ),
    SEEDED,
  );
});

const USDZ = packUsdz([['shelf.usdc', SHELF.crate]]);
const SHELF_START = SHELF.text.indexOf('def Xform "Shelf"');

it.each([
  ['text', 'a.usda', Buffer.from(SHELF.text.trimEnd()), SHELF_START + 1, /a\.usda: the file is cut short/],
  ['a crate', 'a.usdc', SHELF.crate, 8, /a\.usdc: the file is cut short/],
  ['a USDZ', 'a.usdz', USDZ, 4, /a\.usdz.*damaged/],
])('refuses %s that is cut anywhere', async (_, name, bytes, min, message) => {
  await fc.assert(
    fc.property(fc.noBias(fc.integer({ min, max: bytes.length - 1 })), async (length) => {
      await expect(read(bytes.subarray(0, length), name)).rejects.toThrow(message);
    }),
    SEEDED,
  );
});

const GOOD = layer(square('A'));

it.each([
  ['other text', 'Hello', 'it is not a USD model'],
  ['a zip with no layer', packUsdz([['a.png', OTHERS['a.png']]]), 'it is not a USD model'],
  ['a later version', Buffer.from(SHELF.crate).fill(1, 8, 9), 'binary USD of version 1.'],
  ['a point with two numbers', GOOD.replace('(1, 0, 0)', '(1, 0)'), 'line 11 is not valid USD'],
  ['decimal commas', GOOD.replace('(1, 0, 0)', '(1,5, 0,5, 0,5)'), 'line 11 is not valid USD'],
  ['a word for a number', GOOD.replace('(1, 0, 0)', '(1, zero, 0)'), 'line 11 is not valid USD'],
  ['a position that is no number', GOOD.replace('(1, 0, 0)', '(1, nan, 0)'), 'no valid position'],
  ['two parts of one name', layer(square('A') + square('A')), 'is not valid USD'],
  ['a comment with no end', `${GOOD}/* ${square('B')}`, 'cut short'],
  [
    'a damaged part',
    packUsdz([
      ['a.usda', Buffer.from(layer(square('A') + prim('Xform', 'B', '', 'references = @b.usdc@')))],
      ['b.usdc', SHELF.crate.subarray(0, 900)],
    ]),
    'b.usdc: the file is cut short',
  ],
])('refuses %s', async (_, content, message) => {
  await expect(read(content, 'a.usdz')).rejects.toThrow(message);
});

it('takes only the root of a layered model for a model, in a folder or a zip', async () => {
  const files = {
    ...OTHERS,
    'lamp.usda': layer(prim('Xform', 'A', '', 'payload = @./lamp.usdc@')),
    'lamp.usdc': writeCrate({ root: { name: 'A', type: 'Cube' } }),
    'shelf.usd': SHELF.crate,
    'stool.usdz': USDZ,
    'table.stl': '',
  };
  expect(await modelsIn(fileSet(files))).toEqual(
    ['lamp.usda', 'shelf.usd', 'stool.usdz', 'table.stl'].map((path) => ({ path, spare: false })),
  );
});
