// What a sheet's rows come to, without a server.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { z } from 'zod';
import { parseMessage } from '../../../src/contracts/message';
import { CATEGORY_NAMES } from '../../../src/plugins/batch/server/catalogue/category-names';
import { CATEGORIES } from '../../../src/contracts/model';
import { readSide, readSku } from '../../../src/plugins/batch/server/catalogue/cells';
import { workbookOf } from '../../../src/plugins/batch/server/catalogue/export';
import { planImport } from '../../../src/plugins/batch/server/catalogue/import-plan';
import { pluginColumnsOf } from '../../../src/plugins/batch/server/catalogue/plugin-columns';
import { readSheet, writeHeader, writeRows } from '../../../src/plugins/batch/server/catalogue/sheet';
import { SEEDED } from '../../support/files';
import { ROOT } from '../../support/plinth-process';
import { shopifyExport, STOCK_LIST, wooExport } from '../../support/shop-sheets';
import { workbook } from '../../support/tables';

const details = { categories: [], productUrl: '', altText: 'Old' };
const stated = { statedWidth: 0.5, statedHeight: 0, statedDepth: 0 };
const entry = (id, name, ...skus) => ({
  id,
  revision: 3,
  details: { ...details, name },
  variants: skus.map((sku, index) => ({ index, sku, variantName: '', ...stated })),
  oneSize: id !== 'e',
});
const ENTRIES = [
  entry('a', 'Chair', 'C-1', 'C-2'),
  entry('b', 'Lamp', '007'),
  entry('c', 'Rug', ''),
  entry('d', 'rug', ''),
  entry('e', 'Kilim', 'KİLİM-02', '3-10'),
];

/** Each model's edits, or its error. */
const planned = async (file, entries = ENTRIES, columns = []) =>
  planImport(await readSheet(Buffer.from(file), undefined, columns), entries, { columns }).map(({ own, error }) =>
    error ? parseMessage(error).message : JSON.parse(own).steps.map(({ args }) => args),
  );

it.each([
  ['SKU,Alt text\nc-2,New', [[{ altText: 'New' }, { sku: 'c-2', variant: 1 }]]],
  ['Name,Alt text\nLamp,', [[{ altText: '' }]]],
  ['Name,Alt text\nLamp,"Two\nlines"', [[{ altText: 'Two lines' }]]],
  ['Name,SKU,Categories\nLamp,7,"kitchen and dining, LIVING"', [[{ categories: ['Kitchen & Dining', 'living'] }]]],
  ['Name\tHeight (in)\tWidth\nLamp\t10\t1,2 m', [[{ statedWidth: 1.2, statedHeight: 0.254, variant: 0 }]]],
  ['Model ID,Variant ID,Name,Alt text\na,0,Seat,Old\na,1,,', [[{ name: 'Seat' }]]],
  ['Model ID,Variant ID,Name,Revision\na,0,Chair,3\na,1,Seat,3', [[{ name: 'Seat' }]]],
  ['Model ID,Variant ID,Name\na,0,Chair\na,1,Seat', ['Rows 2 and 3 are one model, and differ in Name.']],
  ['Name,SKU\nLamp,1\nLamp,2', [expect.stringMatching(/^Rows 2 and 3 are one variant/)]],
  ['Name,SKU\nChair,C-9', [expect.stringMatching(/^Row 2: it does not say which of 2 variants/)]],
  ['Name,Alt text\nRug,Red', [expect.stringMatching(/^Row 2: 2 models have the name "Rug"/)]],
  ['SKU,Name\nX-1,Sofa', ['Row 2: no model has the SKU X-1 or the name "Sofa".']],
  ['Name,Category\nLamp,Lighting', [expect.stringMatching(/^Row 2: "Lighting" is not a category/)]],
  ['Name,Width\nLamp,40', [expect.stringMatching(/^Row 2: 40 has no unit/)]],
  ['Name,Categories\nLamp,"Baby & Kids; Ofis; الحمّام"', [[{ categories: ['Kids', 'Office', 'Bathroom'] }]]],
  ['SKU,Alt text\nkilim-02,New', [[{ altText: 'New' }, { sku: 'kilim-02', variant: 0 }]]],
  // The stated size is each variant's own.
  ['SKU,Width (cm)\n3-10,80', [[{ statedWidth: 0.8, variant: 1 }]]],
  ['Name,Width (cm)\nKilim,80', [expect.stringMatching(/^Row 2: it does not say which of 2 variants/)]],
  ['Name,Width (cm)\nChair,80', [[0, 1].map((variant) => ({ statedWidth: 0.8, variant }))]],
  // A cell that is cleared on one row counts, and a row that is cut short says nothing about the rest.
  ['Model ID,Variant ID,Alt text,Revision\na,0,Old,3\na,1,,3', [[{ altText: '' }]]],
  ['Model ID,Name,Alt text,SKU,Width (cm)\nb,Light', [[{ name: 'Light' }]]],
  ['Name,Alt text\nLamp,#N/A', [expect.stringMatching(/^Row 2: a formula failed and left #N\/A/)]],
  ['Name,SKU\nLamp,#BAŞV!', [expect.stringMatching(/^Row 2: a formula failed/)]],
  ['Model ID,Variant ID,Alt text\na,0,\na,1,Old', ['Rows 3 and 2 are one model, and differ in Alt text.']],
  ...['10-Mar', '10-MAR', '3/10/27', '03.10.27'].map((date) => [`Model ID,Variant ID,SKU\ne,1,${date}`, [[]]]),
  ['Model ID,Variant ID,SKU\ne,1,3-10-12', [[{ sku: '3-10-12', variant: 1 }]]],
  ['Name,Alt text\nLamp,Err:502', [expect.stringMatching(/^Row 2: a formula failed/)]],
  [
    'Name,SKU\nLamp,C-1',
    [expect.stringMatching(/^Row 2: the SKU C-1 is that of "Chair", and another model has the name "Lamp"/)],
  ],
  ['Model ID,Variant ID,SKU\ne,1,11-Apr', [expect.stringMatching(/into the date 11-Apr/)]],
])('plans %j', async (text, expected) => {
  expect(await planned(text)).toEqual(expected);
});

it('takes a workbook’s text as it is, and not its failed formulas', async () => {
  const file = await workbook([
    ['Model ID', 'SKU', 'Alt text'],
    ['b', '10-Mar', 'Old'],
    ['c', 'R', '#N/A'],
  ]);
  expect(await planned(file)).toEqual([
    [{ sku: '10-Mar', variant: 0 }],
    expect.stringMatching(/^Row 3: a formula failed/),
  ]);
});

it('names the other holder of a SKU that the file gives', async () => {
  const [{ own }] = planImport(await readSheet(Buffer.from('Model ID,SKU\nb,kilim-02')), ENTRIES);
  expect(JSON.parse(own).notes).toMatchObject([
    { message: expect.stringContaining('“Kilim” has the SKU kilim-02 too') },
  ]);
});

it.each(['en', 'tr', 'ar'])('knows each category by the name that the library shows in %s', (language) => {
  const texts = JSON.parse(readFileSync(join(ROOT, `src/plugins/library/locales/${language}.json`), 'utf8'));
  for (const category of CATEGORIES)
    expect(CATEGORY_NAMES[category]).toContain(texts[`library.field.categories.${category}`]);
});

it.each([
  ['123', '00123', '00123'],
  ['00123', '123', '00123'],
  ['5,06E+12', '5060123456789', '5060123456789'],
  ['1.5', '1.50', '1.50'],
  ['124', '00123', '124'],
  ['10-Mar', '3-10', '3-10'],
  ['3.Eki', '3-10', '3-10'],
  ['10/03/2027', '3-10', '3-10'],
  ['12-MAR', 'A', '12-MAR'],
])('reads the SKU %s, where it is %s, as %s', (cell, now, expected) => {
  expect(readSku(cell, now)).toBe(expected);
});

it('stores a row’s fault with its code, and cuts short one that quotes a huge cell', async () => {
  const sheet = await readSheet(Buffer.from(`Name,Width,Category\nLamp,40,\nChair,,${'x'.repeat(5000)}`));
  const [short, long] = planImport(sheet, ENTRIES).map(({ error }) => parseMessage(error));
  expect(short).toMatchObject({
    code: 'catalogueRow.failed',
    values: { row: 2, cause: { code: 'length.noUnit' } },
  });
  expect(long).toEqual({ code: 'text', values: {}, message: 'Row 3: "'.padEnd(1000, 'x') });
});

it('refuses what a spreadsheet has made ambiguous', () => {
  expect(() => readSku('5.06E+12', 'A-1')).toThrow(/Format its column as text/);
  expect(() => readSide('1,200', 0, 'cm')).toThrow(/1200 cm or 1.2 cm/);
  expect(() => readSide('-4', 0, 'cm')).toThrow(/not a length/);
  expect(['1,200', '1 200', '1,200.0', '١٢٠٠', '1.2 m', '1.2E+03'].map((cell) => readSide(cell, 0, 'mm'))).toEqual(
    Array(6).fill(1.2),
  );
});

it('finds nothing to change in what it wrote', async () => {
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
    }),
    variants: fc
      .array(fc.record({ sku: text, variantName: text, statedWidth: side, statedHeight: side, statedDepth: side }), {
        minLength: 1,
        maxLength: 3,
      })
      .map((list) => list.map((label, index) => ({ ...label, index }))),
  });
  const property = fc.property(
    fc.uniqueArray(models, { minLength: 1, maxLength: 3, selector: ({ id }) => id }),
    async (entries) => {
      const xlsx = Buffer.from(
        await workbookOf([JSON.stringify(entries)], { plugins: async () => ({ columns: [] }) }),
        'base64',
      );
      for (const file of [writeHeader() + writeRows(entries), xlsx])
        expect(await planned(file, entries)).toEqual(entries.map(() => []));
    },
  );
  await fc.assert(property, SEEDED);
});

describe('a file that was not written for Plinth', () => {
  const made = (name, sizes) => ({
    ...entry(name, name),
    details: { name, categories: ['Hallway'], productUrl: 'https://shop.example/a', altText: 'Old' },
    variants: Object.entries(sizes).map(([variantName, sku], index) => ({ index, sku, variantName, ...stated })),
    oneSize: false,
  });
  const ivory = made('Luna Rug, Ivory', { '120 × 170 cm': 'LUNA-IVY-120', '160 × 230 cm': 'LUNA-IVY-160' });
  const FILES = {
    'a stock list': STOCK_LIST,
    Shopify: shopifyExport(),
    'Shopify’s new headers': shopifyExport('new'),
    WooCommerce: wooExport(),
  };
  const edits = async (file, entries) => (await planned(file, entries)).filter((item) => !/no model has/.test(item));

  it.each(Object.entries(FILES))('changes no name, size, link or text from %s', async (name, file) => {
    const dunes = made('My dunes', { Large: 'DUNES-5070', A2: 'DUNES-A2' });
    const added = name === 'WooCommerce' ? [{ categories: ['Hallway', 'Bedroom'] }] : [];
    expect(await edits(file, [ivory, dunes])).toEqual([added, []]);
  });

  it.each(Object.entries(FILES))('gives each size the SKU that it lacks, from %s', async (_, file) =>
    expect(await edits(file, [made('Dunes', { A2: '', '50 × 70 cm': '' })])).toEqual([
      [
        { sku: 'DUNES-5070', variant: 1 },
        { sku: 'DUNES-A2', variant: 0 },
      ],
    ]),
  );

  it('replaces no SKU, and names those that it passes over', async () => {
    const items = planImport(await readSheet(Buffer.from(STOCK_LIST)), [made('Dunes', { '50 × 70 cm': 'OLD' })]);
    expect(JSON.parse(items.at(-1).own)).toMatchObject({
      steps: [],
      notes: [{ values: { skus: ['DUNES-5070', 'DUNES-A2'] } }],
    });
  });

  it('says which columns it reads', async () => {
    const { readings } = await readSheet(Buffer.from(STOCK_LIST));
    expect(readings.map(({ meaning = '-' }) => meaning).join(' ')).toBe('sku name - - variantName - -');
  });

  it('does not change how Plinth’s own export is read', async () => {
    const remembered = { columns: { Name: null, SKU: 'altText' }, values: {}, photos: {} };
    expect((await readSheet(Buffer.from(writeHeader() + writeRows(ENTRIES)), { remembered })).ignored).toEqual([]);
  });
});

describe('a plugin’s columns', () => {
  const schema = z.object({
    name: z.string().max(9),
    heat: z.number().min(0),
    dry: z.boolean(),
    marks: z.array(z.enum(['a', 'b'])),
  });
  const defaults = { name: '', heat: 30, dry: false, marks: [] };
  const strings = {
    en: { 'tag.field.name': 'Name', 'tag.field.marks.a': 'No bleach' },
    ar: { 'tag.field.dry': 'جاف' },
  };
  const edit = { id: 'tag.set', args: schema.partial() };
  const declared = (scope) => ({
    columns: [{ plugin: 'tag', slice: { key: 'tag', scope, defaults }, edit, fields: Object.keys(defaults), strings }],
  });
  const values = { name: '007', heat: 1 / 3, dry: true, marks: ['b', 'a'] };
  const stored = Object.fromEntries(Object.entries(values).map(([field, value]) => [`column tag.${field}`, value]));
  const entries = ENTRIES.map((each) => ({
    ...each,
    variants: each.variants.map((variant) => ({ ...variant, columns: stored })),
  }));

  it.each([
    ['variant', 'Name,Name (tag.name),heat\nLamp,7,0.333333333333', []],
    ['variant', 'SKU,جاف,marks,heat\nC-2,لا,no bleach,"1,5"', [{ heat: 1.5, dry: false, marks: ['a'], variant: 1 }]],
    ['variant', 'Name,heat,marks\nKilim,,', [0, 1].map((variant) => ({ heat: 30, marks: [], variant }))],
    ['variant', 'Name,heat\nLamp,"1,200"', expect.stringMatching(/^Row 2: heat: "1,200" is not a number/)],
    ['variant', 'Name,heat\nLamp,-1', 'Row 2: heat: Must be at least 0'],
    ['variant', 'Name,dry\nLamp,maybe', 'Row 2: dry: "maybe" is not one of its choices. They are: Yes; No.'],
    ['variant', 'Name,dry\nLamp,yes\nLamp,no', expect.stringMatching(/^Rows 2 and 3 are one variant/)],
    ['model', 'SKU,dry,Revision\nC-1,Yes,3\nC-2,No,3', [{ dry: false }]],
    ['model', 'SKU,heat\nC-1,40\nC-2,60', 'Rows 2 and 3 are one model, and differ in heat.'],
  ])('plans for a %s %j', async (scope, text, expected) => {
    expect(await planned(text, entries, pluginColumnsOf(declared(scope)))).toEqual([expected]);
  });

  it('finds nothing to change in what it wrote', async () => {
    const columns = pluginColumnsOf(declared('variant'));
    const xlsx = await workbookOf([JSON.stringify(entries)], { plugins: async () => declared('variant') });
    expect(writeRows(entries, columns)).toContain('"Yes","b; No bleach"');
    for (const file of [writeHeader(columns) + writeRows(entries, columns), Buffer.from(xlsx, 'base64')])
      expect(await planned(file, entries, columns)).toEqual(entries.map(() => []));
  });
});
