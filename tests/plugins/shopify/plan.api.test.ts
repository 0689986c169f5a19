// How a store's words become a plan. Nothing here needs a server.
import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { DEFAULT_STORE_SETTINGS, prefixSchema, shopOf } from '../../../src/plugins/shopify/contract/shopify';
import { typedPrefix } from '../../../src/plugins/shopify/prefix';
import { urlKey } from '../../../src/server/platform/database/product-keys';
import { planFor } from '../../../src/plugins/shopify/server/plan';
import { categoryOf, wallArtOptions } from '../../../src/plugins/shopify/server/recipe';

const variantsOf = (...all) =>
  all.map(({ image, ...options }, at) => ({
    id: String(at),
    sku: `S${at}`,
    image,
    title: Object.values(options).join(' / '),
    options: Object.entries(options).map(([name, value]) => ({ name, value })),
  }));
const listing = (fields = {}) => ({
  id: 1,
  title: 'Heriz',
  handle: 'heriz',
  onSale: true,
  category: '',
  productType: 'Rug',
  tags: [],
  photo: { id: 'marked', url: 'https://cdn.shopify.com/a.jpg?v=1' },
  variants: variantsOf({ Size: '160x230' }),
  ...fields,
});
const plan = (fields, settings = {}) =>
  planFor(
    listing(fields),
    { link: null, modelId: null },
    {
      settings: { ...DEFAULT_STORE_SETTINGS, rugs: true, wallart: true, furniture: true, ...settings },
      models: new Map(),
      bySku: new Map(),
      priceOf: () => 50,
    },
  );
const sidesOf = ({ order }) => order.recipe.sizes.map(({ size }) => [size.width, size.length]);

describe('a plan', () => {
  it.each([
    [{ category: 'Home & Garden > Decor > Rugs', productType: 'Art' }, 'rugs'],
    [{ category: 'Home & Garden > Decor > Artwork > Posters, Prints, & Visual Artwork' }, 'wallart'],
    [{ productType: 'AREA RUGS' }, 'rugs'],
    [{ productType: 'El Dokuma HALI' }, 'rugs'],
    [{ productType: 'أثاث' }, 'furniture'],
    [{ tags: ['sale', 'wall-art'] }, 'wallart'],
    [{ title: 'Oak dining table' }, 'furniture'],
    [{ title: 'Canvas armchair' }, undefined],
    [{ title: 'Rugby shirt', productType: 'Party drugget' }, undefined],
  ])('takes %j for %s', (fields, category) =>
    expect(categoryOf(listing({ productType: '', ...fields }))).toBe(category),
  );

  it.each([
    [{ title: 'Dunes, canvas print' }, { style: 'canvas' }],
    [{ productType: 'Posters' }, { style: 'poster' }],
    [{ title: 'Unframed print' }, { style: 'poster' }],
    [{ tags: ['Oak frame'] }, { style: 'framed', frame: 'oak' }],
    [{ title: 'Print', variants: variantsOf({ Finish: 'Framed' }, { Finish: 'Paper' }) }, { style: 'poster' }],
  ])('hangs %j as %j', (fields, options) => expect(wallArtOptions(listing(fields))).toEqual(options));

  it("reads sizes in the store's unit, unless they or their option name another", () => {
    const variants = variantsOf({ Size: '5x8' }, { Size: '1,6 x 2,3 m' }, { 'Size (in)': '24x36' });
    expect(sidesOf(plan({ variants }, { dimensionUnit: 'ft' }))).toEqual([
      [0.6096, 0.9144],
      [1.6, 2.3],
      [1.524, 2.4384],
    ]);
    expect(sidesOf(plan({ title: 'Heriz 80 × 300 cm', variants: variantsOf({ Title: 'Default Title' }) }))).toEqual([
      [0.8, 3],
    ]);
  });

  it('makes one variant of a size, and names what it leaves out', () => {
    const variants = variantsOf(
      { Size: '160x230', Pad: 'No' },
      { Size: '160 × 230 cm', Pad: 'Yes' },
      { Size: 'Sample', Pad: 'No' },
    );
    expect(plan({ variants })).toMatchObject({ action: 'create', sizes: ['160x230'], leftOut: ['Sample / No'] });
  });

  it('does not show the red photo for the blue rug', () => {
    const variants = variantsOf(
      { Colour: 'Red', Size: '80x150', image: 'marked' },
      { Colour: 'Red', Size: '160x230', image: 'in a room' },
      { Colour: 'Blue', Size: '200x300', image: 'blue' },
    );
    expect(plan({ variants })).toMatchObject({ sizes: ['80x150', '160x230'], leftOut: ['Blue / 200x300'] });
  });

  it.each([
    ['inactive', { onSale: false }],
    ['noCategory', { productType: 'Candle' }],
    ['categoryOff', {}, { rugs: false }],
    ['unmarked', { photo: undefined }],
    ['imageNotReady', { photo: { id: 'marked' } }],
    ['noSize', { title: 'Heriz 160x230', variants: variantsOf({ Size: 'Large' }) }],
    ['noSize', { productType: 'Sofa' }],
    ['noSize', { productType: 'Poster', variants: variantsOf({ Size: '24x36' }) }, { dimensionUnit: 'ft' }],
    ['tooManySizes', { variants: variantsOf(...Array.from({ length: 51 }, (_, at) => ({ Size: `80x${100 + at}` }))) }],
  ])('skips as %s, for nothing', (reason, fields, settings?) =>
    expect(plan(fields, settings)).toMatchObject({ action: 'skip', reason, credits: 0 }),
  );

  it('is the same whatever the order, names and SKUs', async () => {
    const variants = variantsOf({ Size: '80x150' }, { Size: '150x80' }, { Size: 'Ø 120' }, { Size: '160x230' });
    const { stamp } = plan({ variants }).order;
    await fc.assert(
      fc.property(fc.shuffledSubarray(variants, { minLength: 4 }), fc.string(), (shuffled, sku) => {
        expect(plan({ title: sku, variants: shuffled.map((each) => ({ ...each, sku })) }).order.stamp).toBe(stamp);
      }),
      { seed: 7, numRuns: 30 },
    );
    expect(plan({ variants: variants.slice(1) }).order.stamp).not.toBe(stamp);
  });
});

describe('addresses', () => {
  it.each([
    'loom',
    ' Loom.MyShopify.com ',
    'https://loom.myshopify.com/admin/products?x=1',
    'https://admin.shopify.com/store/loom/',
  ])('%s is a store', (address) => expect(shopOf(address)).toBe('loom.myshopify.com'));

  it.each([
    'http://loom.myshopify.com',
    'https://loom.example',
    'https://loom.myshopify.com.other.example',
    'https://loom.myshopify.com@other.example',
    'https://other.example/loom.myshopify.com',
    'https://loom.myshopify.com:8443',
    'https://127.0.0.1',
  ])('%s is none', (address) => expect(shopOf(address)).toBeUndefined());

  it('drops the last slashes of a prefix as it is typed, and still lets a path be typed', () => {
    const typed = [...'https://loom.example/en//products//'].reduce(
      ({ prefix, held }, key) => typedPrefix(prefix, prefix + key, held),
      { prefix: '', held: false },
    );
    expect(typed.prefix).toBe('https://loom.example/en/products');
    expect(prefixSchema.parse('https://loom.example/products// ')).toBe('https://loom.example/products');
    expect(prefixSchema.safeParse('javascript:alert(1)').success).toBe(false);
  });

  it.each([
    'http://www.Loom.example/products/halı/',
    'https://loom.example/collections/new/products/hal%C4%B1?variant=1&utm_source=mail#reviews',
  ])('%s is the same page', (address) => {
    expect(urlKey(address)).toEqual(urlKey('https://loom.example/products/halı'));
    expect(urlKey(address)).not.toEqual(urlKey('https://loom.example/products/halı-2'));
  });
});
