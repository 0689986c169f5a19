import { stringify } from 'csv-stringify/sync';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { readTable } from '../../src/contracts/read-table';
import { isErrorValue } from '../../src/contracts/table';
import { samplesOf } from '../../src/contracts/text';
import { inCodePage, withMarkup, workbook } from '../support/tables';

const COLUMNS = { names: { name: ['title'], productUrl: [], size: [] } };
const CLEAN = 'name,product url,size\nCafé’s rug,,"1,6 x 2,3 m"\n';
const read = (file, encoding?) => readTable(Buffer.from(file), COLUMNS, { encoding });
const cellsOf = async (file, encoding?) => (await read(file, encoding)).rows.map(({ cells }) => cells);

test.each(
  Object.entries({
    'a byte order mark': Buffer.from(`\uFEFF${CLEAN}`),
    'UTF-16 with tabs': Buffer.from('\uFEFFname\tsize\r\nCafé’s rug\t1,6 x 2,3 m\r\n', 'utf16le'),
    'a workbook whose table is on its second sheet': await workbook(
      [['Notes']],
      [['Rugs, spring'], [], ['Title', 'Size'], ['Café’s rug', '1,6 x 2,3 m']],
    ),
    'semicolons and a hint': 'sep=;\r\nname;size\r\nCafé’s rug;1,6 x 2,3 m',
    'a title, blank rows and loose headers':
      'Rugs, spring\n;;\n TITLE ;Product_URL; Size ;;\n\n Café’s rug ;; "1,6 x 2,3 m" ;;\n;;\n',
    'old Mac line ends and decomposed accents': CLEAN.replaceAll('\n', '\r').normalize('NFD'),
  }),
)('%s', async (_, file) =>
  expect(await cellsOf(file)).toEqual([{ name: 'Café’s rug', productUrl: '', size: '1,6 x 2,3 m' }]),
);

test.each([
  ['windows-1252', 'Café’s rug, 20 €'],
  ['windows-1254', 'Köşe İğne'],
  ['windows-1256', 'سجادة'],
])('reads %s only when it is named', async (encoding, name) => {
  const file = inCodePage(`name;size\r\n${name};1`, encoding);
  await expect(cellsOf(file)).rejects.toThrow(/not Unicode.*windows-1254/);
  expect(await cellsOf(file, encoding)).toMatchObject([{ name }]);
  expect(await cellsOf(`\uFEFFname;size\n${name};1`, encoding)).toMatchObject([{ name }]);
});

test('keeps a workbook’s text as text, and reads its numbers, dates and failed formulas', async () => {
  const file = await workbook([
    ['name', 'size'],
    ['3-10', 1.5],
    ['007', new Date('2027-03-10')],
    ['=A1', '#N/A'],
  ]);
  expect((await cellsOf(file)).map(({ name, size }) => [name, size])).toEqual([
    ['3-10', '1.5'],
    ['007', '2027-03-10'],
    ['=A1', '#N/A'],
  ]);
});

test('reads a workbook as it shows: merged cells, leading zeros, and no blank for a formula without a result', async () => {
  const file = await workbook([
    ['name', 'size'],
    [
      { value: 'Heriz', rowSpan: 2 },
      { value: 456, format: '00000' },
    ],
    [null, 777],
  ]);
  const cells = await cellsOf(withMarkup(file, ['<v>777</v>', '<f>B2</f><v></v>']));
  expect(cells.map(({ name, size }) => [name, size])).toEqual([
    ['Heriz', '00456'],
    ['Heriz', expect.toSatisfy(isErrorValue)],
  ]);
});

test('refuses two sheets with the same columns, unless one is hidden', async () => {
  const file = await workbook([['name'], ['Old']], [['name'], ['New']]);
  await expect(cellsOf(file)).rejects.toThrow('The sheets S0 and S1 have the same columns');
  expect(await cellsOf(withMarkup(file, ['name="S0"', 'name="S0" state="hidden"']))).toMatchObject([{ name: 'New' }]);
});

test('previews every letter that an encoding may get wrong', () => {
  const file = inCodePage(`Name,SKU\n${'Yün kilim,1\n'.repeat(20)}Köşe takımı,2`, 'windows-1254');
  expect(samplesOf(file, 'windows-1252')).toEqual(['Yün kilim', 'Köþe takýmý']);
});

test.each([
  ['a zip that is no workbook', 'PK\u0003\u0004'],
  ['a workbook that is cut short', (await workbook([['name'], ['a']])).subarray(0, 900)],
  ['Excel’s old format', Uint8Array.of(0xd0, 0xcf, 0x11, 0xe0, 0)],
])('refuses %s', (_, file) => expect(cellsOf(file)).rejects.toThrow(/Save As and then .xlsx/));

test('numbers rows as a spreadsheet does, and takes bare inch marks', async () => {
  expect(await read('name,size,price\n\n"A\nB",x\nC,24" x 36"')).toMatchObject({
    columns: ['name', 'size'],
    ignored: ['price'],
    rows: [{ row: 3 }, { row: 4, cells: { size: '24" x 36"' } }],
  });
});

test.each([
  ['', /empty/],
  ['a,160 x 230\nb,200 x 290', /no header row/],
  ['name,size\nA,1,6 x 2,3 m', /Row 2 has more cells/],
  ['name,size\nA,1\n"B,2', /Row 3 .* never closed/],
])('refuses %j', (file, cause) => expect(read(file)).rejects.toThrow(cause));

test('asks which of two columns that mean the same is meant', async () => {
  const file = Buffer.from('name,title\n1,2');
  expect((await read(file)).problem.message).toMatch(/name and title mean the same/);
  const answered = await readTable(file, COLUMNS, { mapping: { columns: { Title: 'name' } } });
  expect(answered).toMatchObject({ problem: undefined, ignored: ['name'], rows: [{ cells: { name: '2' } }] });
});

test('reads back any cells, whatever the delimiter', async () => {
  const cell = fc.string({ unit: fc.constantFrom(...'aé,;\t"\n |') }).map((text) => `<${text}>`);
  const rows = fc.array(fc.record({ name: cell, productUrl: cell, size: cell }), { minLength: 1 });
  await fc.assert(
    fc.property(rows, fc.constantFrom(',', ';', '\t'), async (cells, delimiter) => {
      expect(await cellsOf(stringify(cells, { header: true, delimiter }))).toEqual(cells);
    }),
    { seed: 7 },
  );
});
