import { expect, it } from 'vitest';
import { formatSize } from '../../../src/plugins/generate/contract/dimensions';
import { readPhotoTable } from '../../../src/plugins/generate/contract/table/photo-table';

const PHOTOS = [
  'shop/rugs/Kilim.JPG',
  'shop/rugs/Café.png'.normalize('NFD'),
  'shop/a/same.jpg',
  'shop/b/same.jpg',
  'shop/SKU-1.webp',
  'shop/._Kilim.JPG',
];
const table = (lines, defaults = { kind: 'rug' }) => readPhotoTable(Buffer.from(lines.join('\n')), PHOTOS, defaults);
const read = async (lines, defaults?) => (await table(lines, defaults)).products;
const sizesOf = ({ recipe }) => recipe.sizes.map(({ size, name, sku }) => [formatSize(size), name, sku]);

it('joins the rows of a product, wherever they stand', async () => {
  const [kilim, print, ...others] = await read([
    'Title;Image;Type;Size;Variant SKU;Frame;Mat',
    'Kilim;kilim.jpg;Area rug;160x230;K1',
    `;;;5'3" x 7'7";K2`,
    'Café;café;Framed print;"A3; 50x70 cm";;Natural oak;FALSE',
    'KILIM;Kilim.jpg;;Ø 1,2 m;K3',
  ]);
  expect([kilim.photo, others]).toEqual([PHOTOS[0], []]);
  expect(sizesOf(kilim)).toEqual([
    ['160 × 230 cm', '160 × 230 cm', 'K1'],
    ['160 × 231.1 cm', `5'3" x 7'7"`, 'K2'],
    ['Ø 120 cm', 'Ø 1,2 m', 'K3'],
  ]);
  expect(print).toMatchObject({
    photo: PHOTOS[1],
    recipe: { kind: 'wall-art', style: 'framed', frame: 'oak', mat: false, sizes: { length: 2 } },
  });
});

it.each([
  ['C:\\Users\\me\\shop\\b\\same.jpg', 'shop/b/same.jpg'],
  ['a/same.jpg', 'shop/a/same.jpg'],
  ['https://cdn.example/files/Kilim.jpg?v=3', 'shop/rugs/Kilim.JPG'],
  ['', 'shop/SKU-1.webp'],
])('finds the photo %j', async (cell, photo) =>
  expect(await read(['photo,sku,size', `${cell},sku-1,1x2 m`])).toMatchObject([{ photo, faults: [] }]),
);

it('reads sides from their own columns, in the row’s unit or the default', async () => {
  const [product] = await read(['photo,width,length,unit', 'kilim,5,8,Feet', 'kilim,60,90,'], {
    kind: 'rug',
    unit: 'cm',
  });
  expect(sizesOf(product).map(([size]) => size)).toEqual(['152.4 × 243.8 cm', '60 × 90 cm']);
});

it('names the row and the cause of each fault, and keeps the other products', async () => {
  const products = await read(
    [
      'name,photo,kind,size,sku,url',
      'A,lost.jpg,rug,1x2 m,S',
      'B,same.jpg,rug,5x8,s',
      'C,kilim,lamp,1x2 m|2x3 m,C,shop.example',
      'D,kilim,,',
      'E,kilim,furniture,1x2 m',
      'E,kilim,rug,1x2x1 m',
      'F,kilim,rug,1x2 m',
    ],
    {},
  );
  expect(
    products.map(({ faults, photoFault }) =>
      [photoFault ?? [], faults].flat().map(({ row, code }) => `${row} ${code}`),
    ),
  ).toEqual([
    ['2 photoTable.noPhoto'],
    ['3 photoTable.severalPhotos', '3 photoTable.skuInRow', '3 size.noUnit'],
    ['4 photoTable.unknownChoice', '4 photoTable.invalidUrl', '4 photoTable.skuForSeveralSizes'],
    ['5 photoTable.noKind', '5 photoTable.noSize'],
    ['7 photoTable.rowsDiffer', '6 size.needsHeight'],
    [],
  ]);
  expect(products.filter(({ recipe }) => recipe).map(({ name }) => name)).toEqual(['A', 'F']);
  expect((await table(['name,photo', 'A,kilim'])).problem.message).toMatch(/no column for size/);
});

it('refuses a failed formula, and one SKU in two letter cases', async () => {
  const products = await read(['name,photo,size,sku', '#REF!,kilim,1x2 m,KİLİM-02', 'B,café,1x2 m,kilim-02']);
  expect(products.map(({ faults }) => faults.map(({ code }) => code))).toEqual([
    ['csv.errorValue'],
    ['photoTable.skuInRow'],
  ]);
});

it('refuses a SKU that a spreadsheet has turned into a date or cut short', async () => {
  const products = await read(['name,photo,size,sku', 'A,kilim,1x2 m,10-Mar', 'B,kilim,1x2 m,5.06E+12']);
  expect(products.map(({ faults }) => faults[0].code)).toEqual(['csv.turnedIntoDate', 'csv.skuCutShort']);
});
