// A shop's own spreadsheet, and the exports of its store.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { recipeSchema } from '../../../src/plugins/generate/contract/generation';
import { readPhotoTable } from '../../../src/plugins/generate/contract/table/photo-table';
import { guessType } from '../../../src/plugins/generate/contract/table/product-types';
import { SEEDED, SHARED } from '../../support/files';
import { SHOP_PHOTOS, shopifyExport, STOCK_LIST, wooExport } from '../../support/shop-sheets';

const read = (text, photos = [], options = {}) => readPhotoTable(Buffer.from(text), photos, options);
const rugs = (text, photos, options = {}) => read(text, photos, { kind: 'rug', unit: 'cm', ...options });
const meanings = ({ columns }) => columns.map(({ meaning }) => meaning ?? '-').join(' ');

/** A line for each product: its name, photo, options and sizes, or its faults. */
const described = ({ products }) =>
  products.map(({ name, photo, candidates, recipe, faults }) => {
    if (!recipe) return `${name} | ${faults.map(({ code }) => code)}`;
    const { sizes, ...options } = recipeSchema.parse(recipe);
    const each = sizes.map((size) => [size.sku, size.name, size.photo].filter(Boolean).join(' '));
    return [name, photo ?? `?${candidates}`, Object.values(options).toSorted().join(' '), each.join('; ')].join(' | ');
  });
const photosOf = ({ products }) => products.map(({ photo, candidates }) => photo ?? candidates);

const IVORY = 'Luna Rug, Ivory | shop/LUNA-IVY_1.jpg | rug | LUNA-IVY-120 120 × 170 cm; LUNA-IVY-160 160 × 230 cm';
const GREY = 'Luna Rug, Grey | shop/LUNA-GRY_1.jpg | rug | LUNA-GRY-120 120 × 170 cm';
const DUNES = 'Dunes | shop/DUNES_1.jpg | poster wall-art | DUNES-5070 50 × 70 cm; DUNES-A2 A2';
const OWL = 'Owl | shop/OWL-FR_1.jpg | framed wall-art | OWL-FR-3040 30 × 40 cm';
const REED = 'shop/REED-RND_1.jpg | round rug | REED-RND-090 Ø 90 cm';
const anyCross = (lines) => lines.map((line) => line.replaceAll(' x ', ' × '));

it('reads a stock list with no mapping, and names what it does not use', async () => {
  const table = await read(STOCK_LIST, [...SHOP_PHOTOS, 'shop/logo.png']);
  expect(described(table)).toEqual([
    IVORY,
    GREY,
    `Reed Circle | ${REED}`,
    'Hall Stripe | shop/HALL-RUN_1.jpg | rug runner | HALL-RUN-300 80 × 300 cm',
    DUNES,
    OWL,
  ]);
  expect(table).toMatchObject({ unused: ['Price', 'Stock'], unusedPhotos: ['shop/logo.png'], warnings: [] });
  expect(table.columns[0]).toMatchObject({
    header: 'Item Code',
    sample: 'LUNA-IVY-120',
    meaning: 'sku',
    guessed: true,
  });
});

it('gives the same products and recipes without photos, for an update', async () => {
  const [bare, whole] = await Promise.all([read(STOCK_LIST), read(STOCK_LIST, SHOP_PHOTOS)]);
  const recipes = ({ products }) => products.map(({ key, name, recipe }) => ({ key, name, recipe }));
  expect(recipes(bare)).toEqual(recipes(whole));
  expect(bare.products[0]).toMatchObject({ faults: [], photoFault: { code: 'photoTable.noPhoto' } });
  expect(Object.keys(bare.products[0].recipe)).toEqual(['kind', 'sizes']);
});

it('is not put off by a heading, a total or full-width brackets', async () => {
  const text = `${STOCK_LIST.replace('(cm)', '（cm）').replace('DUNES-5070', 'WALL ART,,,,,,\nDUNES-5070')}Total,,,,,£900,90`;
  const clean = described(await read(STOCK_LIST, SHOP_PHOTOS));
  const heading = 'WALL ART | photoTable.noKind,photoTable.noSize';
  expect(described(await read(text, SHOP_PHOTOS))).toEqual(clean.toSpliced(4, 0, heading));
});

const SHOP = join(SHARED, 'photos/shop');
it.skipIf(!existsSync(SHOP))('finds the ten products of the shared shop', async () => {
  const { products } = await readPhotoTable(readFileSync(join(SHOP, 'stock list.csv')), readdirSync(SHOP));
  expect(products.map(({ recipe }) => recipe.sizes.length)).toEqual([3, 3, 2, 2, 1, 1, 1, 3, 1, 1]);
  for (const { photo, skus } of products) for (const sku of skus) expect(sku).toMatch(photo.replace('_1.jpg', '-'));
  expect(products.slice(7).map(({ recipe }) => recipe.style)).toEqual(['poster', 'canvas', 'framed']);
});

describe('a store’s export', () => {
  it.each(['old', 'new'])('is read with Shopify’s %s headers', async (headers) => {
    const table = await read(shopifyExport(headers), [...SHOP_PHOTOS, 'shop/room.jpg']);
    expect(anyCross(described(table))).toEqual([IVORY, GREY, `Reed Circle Ø 90 cm | ${REED}`, DUNES]);
    expect(table.warnings).toMatchObject([{ code: 'photoTable.leftOut', values: { values: ['Rug Pads'] } }]);
  });

  it('is read from WooCommerce', async () => {
    const table = await read(wooExport(), SHOP_PHOTOS);
    expect(anyCross(described(table))).toEqual([`Reed Circle | ${REED}`, OWL, IVORY, GREY, DUNES]);
    expect(table).toMatchObject({ store: 'woocommerce', warnings: [] });
  });

  it('does not take a rolled rug’s parcel for its size', async () => {
    const table = await read('Type,Name,Length (cm),Width (cm),Height (cm),Categories\nsimple,Luna,170,25,25,Rugs');
    expect(described(table)).toEqual(['Luna | photoTable.noSize']);
  });

  const header = 'Handle,Title,Type,Option1 Name,Option1 Value,Option2 Name,Option2 Value,Image Src';
  it('asks which of a gallery’s photos shows a colour', async () => {
    const rows = [
      'a,Luna,Rugs,Size,2x3 m,Color,Red,https://a.example/x.jpg',
      'a,,,,2x3 m,,Blue,https://a.example/y.jpg',
    ];
    const both = ['x.jpg', 'y.jpg'];
    expect(photosOf(await read([header, ...rows].join('\n'), both))).toEqual([both, both]);
  });

  it('makes a product of each frame, from one picture', async () => {
    const rows = ['a,Owl,Prints,Size,A3,Frame,Unframed,https://a.example/my%20x.jpg', 'a,,,,A3,,Oak frame,'];
    expect(described(await read([header, ...rows].join('\n'), ['my x.jpg']))).toEqual([
      'Owl, Unframed | my x.jpg | poster wall-art | A3',
      'Owl, Oak frame | my x.jpg | framed oak wall-art | A3',
    ]);
  });
});

describe('columns', () => {
  it.each([
    ['Article no.,Item,Width (in),Height (in),Notes', 'A1-B,Dunes at dusk,24,36,x', 'sku name width height -'],
    ['Ref,Description,Dimensions [mm],Group', '1001,Luna,1600x2300,Rugs', 'sku name size kind'],
    ['Ürün Kodu,Ürün İsmi,Kategori,Renk,Ölçü (cm)', 'L-1,Luna,Halılar,Gri,160x230', 'sku name kind colour size'],
    ['رمز المنتج,اسم المنتج,الفئة,اللون,المقاس (سم)', 'L-1,لونا,سجاد,رمادي,١٦٠×٢٣٠', 'sku name kind colour size'],
    ['Nr,Wat,Soort,Maat', 'LUNA-160,Luna wool rug,Rugs,160x230', 'sku name kind size'],
    ['Beeld,Maat', 'a.jpg,160x230', 'photo size'],
    ['Name,Box size,Barcode,,Category', 'Luna,30x30x170,AB-12,160x230,Vintage', 'name - - size -'],
    ['Code,SKU,Size', 'X-1,Y-1,160x230', '- sku size'],
    ['Photo,Size,Notes', 'a.jpg,160x230,Ask the supplier', 'photo size -'],
  ])('are guessed in %s', async (header, row, expected) =>
    expect(meanings(await read(`${header}\n${row}`))).toBe(expected),
  );

  it.each([
    ['Name,Size (in)\nA,24x36', [0.6096, 0.9144]],
    ['Name,Size (in)\nA,50x70 cm', [0.5, 0.7]],
    ['Name,Width (in),Length (ft)\nA,24,3', [0.6096, 0.9144]],
    ['Name,width_mm,height_mm,depth_mm\nA,500,700,30', [0.5, 0.7]],
  ])('give their unit in %j', async (text, [width, length]) => {
    const { products } = await read(text, [], { kind: 'wall-art', unit: 'm' });
    expect(products[0].recipe.sizes[0].size).toMatchObject({ width, length });
  });

  it('come back when no size is found, and follow the mapping', async () => {
    const text = 'Nr,Wat,Maat,constructor\n7,Luna,160 op 230,1 x 2';
    const mapping = { columns: { Constructor: null } };
    expect(await rugs(text, [], { mapping })).toMatchObject({
      products: [],
      problem: { code: 'photoTable.noSizeColumn' },
      warnings: [{ code: 'photoTable.noSkuColumn' }],
      unused: ['Nr', 'Wat', 'Maat', 'constructor'],
    });
    const columns = { Maat: 'size', NR: 'sku', wat: 'name', constructor: 'size' };
    expect(described(await rugs(text, [], { unit: 'm', mapping: { columns } }))).toEqual([
      'Luna | ? | rug | 7 100 × 200 cm',
    ]);
  });
});

describe('kinds', () => {
  it.each(
    Object.entries({
      'Home > Decor > Rugs': 'rug',
      'Rugs & Runners': 'rug',
      'Rugs > Oval': 'oval-rug',
      'Yuvarlak Halılar': 'round-rug',
      'سجاد دائري': 'round-rug',
      'Kanvas Tablo': 'canvas',
      'Çerçeveli Poster': 'framed',
      'لوحات بإطار': 'framed',
      'Canvas Prints': 'canvas',
      'Unframed Prints': 'poster',
      'Wall Art, Wall Art > Canvas': 'canvas',
      'Animal Print Rugs': 'rug',
      'Table Runners': 'skip',
      'Rugs > Underlay': 'skip',
      'Rugs, Prints': undefined,
      Sale: undefined,
    }),
  )('reads %s as %s', (value, type) => expect(guessType(value)).toBe(type));

  it('asks about a value that says nothing, and follows the answer', async () => {
    const text = 'Name,Type,Size\nA,Vintage,2x3 m\nB Rug,Sale,2x3 m\nC,Prints,A2\nD,Gifts,A2';
    expect((await read(text)).values.map(({ meaning }) => meaning)).toEqual([undefined, 'rug', 'poster', undefined]);
    const values = { VINTAGE: 'runner', prints: 'canvas', Gifts: 'skip' };
    expect(described(await read(text, [], { mapping: { values } }))).toEqual([
      'A | ? | rug runner | 2x3 m',
      'B Rug | ? | rug | 2x3 m',
      'C | ? | canvas wall-art | A2',
    ]);
  });

  it('takes a colour for the frame only where one photo stands for several', async () => {
    const text = 'SKU,Name,Type,Colour,Size\nOWL-BK-A3,Owl,Framed,Black,A3\nOWL-OK-A3,Owl,Framed,Oak,A3';
    const frames = async (photos) => (await read(text, photos)).products.map(({ recipe }) => recipe.frame);
    expect(await frames(['OWL_1.jpg'])).toEqual(['black', 'oak']);
    expect(await frames(['OWL-BK.jpg', 'OWL-OK.jpg'])).toEqual([undefined, undefined]);
  });
});

describe('photos', () => {
  const TWO = 'SKU,Name,Size\nLUNA-IVY-120,Luna Wool Rug,120x170\nLUNA-IVY-160,Luna Wool Rug,160x230';
  const THREE = `${TWO}\nLUNA-GRY-200,Luna Wool Rug,200x290`;

  it.each([
    'luna_ivy.JPG',
    'LUNAIVY (1).png',
    'IMG_LUNA-IVY-front.jpg',
    'LUNA-IVY/01.jpg',
    'Luna Wool Rug.jpg',
    'luna.jpg',
  ])('finds %s', async (photo) => expect(photosOf(await rugs(TWO, [photo]))).toEqual([photo]));

  it.each(['LUNA-GRY_1.jpg', 'LUNA-IVYX.jpg', 'LUNA-IVY-300.jpg', 'Luna Night.jpg', 'rug.jpg', '1.jpg'])(
    'does not take %s',
    async (photo) => expect(photosOf(await rugs(TWO, [photo]))).toEqual([[]]),
  );

  it('parts two colours of one name by their SKUs, and gives neither the other’s', async () => {
    const table = await rugs(THREE, ['LUNA-IVY_1.jpg']);
    expect(table.products.map(({ name }) => name)).toEqual(['Luna Wool Rug, LUNA-IVY', 'Luna Wool Rug, LUNA-GRY']);
    expect(photosOf(table)).toEqual(['LUNA-IVY_1.jpg', []]);
  });

  it('keeps rugs of one name and colour apart if each has its own SKU and photo', async () => {
    const text = 'SKU,Name,Colour,Size\nP101,Heriz,Red,122x178\nP102,Heriz,Red,161x240';
    expect(photosOf(await rugs(text, ['P101_1.jpg', 'P102_1.jpg']))).toEqual(['P101_1.jpg', 'P102_1.jpg']);
    expect(photosOf(await rugs(text, ['Heriz.jpg']))).toEqual(['Heriz.jpg']);
  });

  it('gives a photo that two colours could claim to neither', async () =>
    expect(photosOf(await rugs(THREE, ['LUNA_1.jpg']))).toEqual([[], []]));

  it('does not take another number’s photo for a second one', async () =>
    expect(photosOf(await rugs('SKU,Name,Size\nBER-3,A,120x170', ['BER-7.jpg', 'BER-30.jpg']))).toEqual([[]]));

  it.each(['LUNA-IVY-160_1.jpg', 'LUNA-IVY_160x230.jpg', 'Luna Wool Rug 160 x 230 cm.jpg'])(
    'gives %s to its size',
    async (own) =>
      expect(described(await rugs(TWO, ['LUNA-IVY_1.jpg', own]))).toEqual([
        `Luna Wool Rug | LUNA-IVY_1.jpg | rug | LUNA-IVY-120 120 × 170 cm; LUNA-IVY-160 160 × 230 cm ${own}`,
      ]),
  );

  it('gives a size the photo that its row names', async () => {
    const text = 'SKU,Name,Size,Photo\nL-120,Luna,120x170,a.jpg\nL-160,Luna,160x230,b.jpg';
    expect(described(await rugs(text, ['a.jpg', 'b.jpg']))).toEqual([
      'Luna | a.jpg | rug | L-120 120 × 170 cm; L-160 160 × 230 cm b.jpg',
    ]);
    expect((await rugs(text, ['a.jpg'])).warnings).toMatchObject([
      { code: 'photoTable.noneForSize', values: { row: 3 } },
    ]);
  });

  it('asks where two fit, and keeps the answer in another folder', async () => {
    const photos = ['a/LUNA-IVY_1.jpg', 'a/LUNA-IVY_2.jpg'];
    const [product] = (await rugs(TWO, photos)).products;
    expect(product).toMatchObject({
      photo: undefined,
      candidates: photos,
      photoFault: { code: 'photoTable.severalPhotos' },
    });
    const mapping = { photos: { [product.key]: photos[1] } };
    expect(photosOf(await rugs(TWO, ['b/LUNA-IVY_1.jpg', 'b/LUNA-IVY_2.jpg'], { mapping }))).toEqual([
      'b/LUNA-IVY_2.jpg',
    ]);
  });

  it('gives each product its own photo or none, whatever the order, the spelling and what is missing', async () => {
    const design = fc.constantFrom('AL', 'ALBA', 'ALBANY', 'OSLO', 'OSLO2', 'K7', 'K70', 'İZMİR');
    const product = fc.record({
      design,
      colour: fc.constantFrom('CRM', 'CR', 'GRY', 'GRY2'),
      sizes: fc.subarray(
        [
          [80, 150],
          [120, 170],
          [160, 230],
        ],
        { minLength: 1 },
      ),
      listed: fc.boolean(),
      photographed: fc.boolean(),
      suffix: fc.constantFrom('', '_1', ' (2)', '-front', '_02'),
      separator: fc.constantFrom('-', '_', ' '),
      order: fc.nat(),
    });
    const stemOf = (each) => `${each.design}-${each.colour}`;
    const photoOf = (each) => `${each.design}${each.separator}${each.colour}${each.suffix}.jpg`.toLowerCase();
    // GRY2 cannot be told from a second photo of GRY, unless the sheet has it.
    const isClear = (all) => all.every(({ colour, listed }) => listed || colour !== 'GRY2');
    const shop = fc.uniqueArray(product, { selector: stemOf, minLength: 1, maxLength: 12 });
    await fc.assert(
      fc.property(
        shop.filter((all) => isClear(all) && all.some(({ listed }) => listed)),
        fc.boolean(),
        async (all, coloured) => {
          const listed = all.filter((each) => each.listed);
          const rows = listed
            .flatMap((each) =>
              each.sizes.map(([width, length]) => [
                each.order % width,
                `${stemOf(each)}-${width},${each.design} Rug,${coloured ? each.colour : ''},${width}x${length}`,
              ]),
            )
            .toSorted((a, b) => a[0] - b[0]);
          const { products } = await rugs(
            ['Ref,Name,Colour,Size', ...rows.map(([, row]) => row)].join('\n'),
            all.filter((each) => each.photographed).map(photoOf),
          );
          expect(products.map(({ skus, photo }) => [skus.toSorted(), photo]).toSorted()).toEqual(
            listed
              .map((each) => [
                each.sizes.map(([width]) => `${stemOf(each)}-${width}`).toSorted(),
                each.photographed ? photoOf(each) : undefined,
              ])
              .toSorted(),
          );
        },
      ),
      SEEDED,
    );
  });

  it.each([
    ['a stem for each', (at) => [`RUG-N${at}-160,Rug ${at},160x230,`, `RUG-N${at}_1.jpg`]],
    ['one name for all', (at) => [`RUG-${at + 1000},Persian Rug,160x230,`, `RUG-${at + 1000}.jpg`]],
    ['one file name for all', (at) => [`R${at},Rug ${at},160x230,${at}/main.jpg`, `shop/${at}/main.jpg`]],
  ])('matches 5,000 rows and photos quickly, with %s', async (_, make) => {
    const made = Array.from({ length: 5000 }, (__, at) => make(at));
    const photos = made.map(([, photo]) => photo);
    const before = process.cpuUsage();
    const table = await rugs(['SKU,Name,Size,Photo', ...made.map(([row]) => row)].join('\n'), photos);
    expect(process.cpuUsage(before).user / 1e6).toBeLessThan(10);
    expect(photosOf(table)).toEqual(photos);
  });
});
