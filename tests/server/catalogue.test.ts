// What a sheet's rows come to, without a server.
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { parseMessage } from '../../src/contracts/message';
import { CATEGORIES } from '../../src/contracts/model';
import { readLength, readSku } from '../../src/server/catalogue/cells';
import { planImport } from '../../src/server/catalogue/import-plan';
import { readSheet, writeHeader, writeRows } from '../../src/server/catalogue/sheet';
import { SEEDED } from '../support/files';

const details = { categories: [], productUrl: '', altText: 'Old', statedWidth: 0.5, statedHeight: 0, statedDepth: 0 };
const entry = (id, name, ...skus) => ({
  id,
  revision: 3,
  details: { ...details, name },
  variants: skus.map((sku, index) => ({ index, sku, variantName: '' })),
});
const ENTRIES = [
  entry('a', 'Chair', 'C-1', 'C-2'),
  entry('b', 'Lamp', '007'),
  entry('c', 'Rug', ''),
  entry('d', 'rug', ''),
];

/** Each model's edits, or its error. */
const planned = (text, entries = ENTRIES) =>
  planImport(readSheet(Buffer.from(text)), entries).map(({ own, error }) =>
    error ? parseMessage(error).message : JSON.parse(own).steps.map(({ args }) => args),
  );

it.each([
  ['SKU,Alt text\nc-2,New', [[{ altText: 'New' }, { sku: 'c-2', variantName: '', variant: 1 }]]],
  ['Name,Alt text\nLamp,', [[{ altText: '' }]]],
  ['Name,Alt text\nLamp,"Two\nlines"', [[{ altText: 'Two lines' }]]],
  ['Name,SKU,Categories\nLamp,7,"kitchen and dining, LIVING"', [[{ categories: ['Kitchen & Dining', 'living'] }]]],
  ['Name\tHeight (in)\tWidth\nLamp\t10\t1,2 m', [[{ statedWidth: 1.2, statedHeight: 0.254 }]]],
  ['Model ID,Variant ID,Name,Alt text\na,0,Seat,Old\na,1,,', [[{ name: 'Seat' }]]],
  ['Model ID,Variant ID,Name,Revision\na,0,Chair,3\na,1,Seat,3', [[{ name: 'Seat' }]]],
  ['Model ID,Variant ID,Name\na,0,Chair\na,1,Seat', ['Rows 2 and 3 are one model, and differ in name.']],
  ['Name,SKU\nLamp,1\nLamp,2', [expect.stringMatching(/^Rows 2 and 3 are one variant/)]],
  ['Name,SKU\nChair,C-9', [expect.stringMatching(/^Row 2: it does not say which of 2 variants/)]],
  ['Name,Alt text\nRug,Red', [expect.stringMatching(/^Row 2: 2 models have the name "Rug"/)]],
  ['SKU,Name\nX-1,Sofa', ['Row 2: no model has the SKU X-1 or the name "Sofa".']],
  ['Name,Category\nLamp,Lighting', [expect.stringMatching(/^Row 2: "Lighting" is not a category/)]],
  ['Name,Width\nLamp,40', [expect.stringMatching(/^Row 2: 40 has no unit/)]],
])('plans %j', (text, expected) => {
  expect(planned(text)).toEqual(expected);
});

it.each([
  ['123', '00123', '00123'],
  ['00123', '123', '00123'],
  ['5,06E+12', '5060123456789', '5060123456789'],
  ['1.5', '1.50', '1.50'],
  ['124', '00123', '124'],
])('reads the SKU %s, where it is %s, as %s', (cell, now, expected) => {
  expect(readSku(cell, now)).toBe(expected);
});

it('stores a row’s fault with its code, and cuts short one that quotes a huge cell', () => {
  const sheet = readSheet(Buffer.from(`Name,Width\nLamp,40\nChair,${'x'.repeat(5000)}`));
  const [short, long] = planImport(sheet, ENTRIES).map(({ error }) => parseMessage(error));
  expect(short).toMatchObject({
    code: 'catalogueRow.failed',
    values: { row: 2, cause: { code: 'catalogueRow.noUnit' } },
  });
  expect(long).toEqual({ code: 'text', values: {}, message: 'Row 3: "'.padEnd(1000, 'x') });
});

it('refuses what a spreadsheet has made ambiguous', () => {
  expect(() => readSku('5.06E+12', 'A-1')).toThrow(/Format its column as text/);
  expect(() => readLength('1,200', 0, 'cm')).toThrow(/may be 1200 or 1 and a fraction/);
  expect(() => readLength('-4', 0, 'cm')).toThrow(/not a length/);
  expect(['1,200', '1 200', '1,200.0', '١٢٠٠', '1.2 m', '1.2E+03'].map((cell) => readLength(cell, 0, 'mm'))).toEqual(
    Array(6).fill(1.2),
  );
});

it('finds nothing to change in what it wrote', () => {
  const pieces = fc.constantFrom(...'ab İé,;"\'=+-@|0١\u00A0'.split(''), 'e\u0301', '1E+5', '  ');
  const text = fc.array(pieces, { maxLength: 8 }).map((parts) => parts.join('').trim());
  const side = fc.double({ min: 0, max: 1000, noNaN: true });
  const models = fc.record({
    id: fc.uuid(),
    revision: fc.nat(),
    details: fc.record({
      name: text.filter(Boolean),
      categories: fc.shuffledSubarray([...CATEGORIES]),
      productUrl: text,
      altText: text,
      statedWidth: side,
      statedHeight: side,
      statedDepth: side,
    }),
    variants: fc
      .array(fc.record({ sku: text, variantName: text }), { minLength: 1, maxLength: 3 })
      .map((list) => list.map((label, index) => ({ ...label, index }))),
  });
  const property = fc.property(
    fc.uniqueArray(models, { minLength: 1, maxLength: 3, selector: ({ id }) => id }),
    (entries) => {
      expect(planned(writeHeader() + writeRows(entries), entries)).toEqual(entries.map(() => []));
    },
  );
  fc.assert(property, SEEDED);
});
