import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { parseSize } from '../../../src/plugins/generate/contract/dimensions';
import { readPhotoTable } from '../../../src/plugins/generate/contract/table/photo-table';
import {
  appliesByDefault,
  differencesOf,
  importedFacts,
  withDifferences,
} from '../../../src/plugins/generate/many/differences';
import { Item } from '../../../src/plugins/generate/many/item';
import { readSheet, withoutRivals } from '../../../src/plugins/generate/many/library';
import { fuzzing } from '../../support/fuzz';

const size = (text, sku = '', more = {}) => ({ size: parseSize(text, 'cm').size, name: `${text} cm`, sku, ...more });
const S = size('120x170', 'A-S');
const M = size('160x230', 'A-M');
const L = size('200x290', 'A-L');
const facts = (sizes, options = {}, more = {}) => ({
  name: 'Alba',
  photo: '10:aa',
  recipe: { kind: 'rug', sizes, ...options },
  ...more,
});
const inLibrary = (held, imported = held, more = {}) => ({
  modelId: 'id',
  revision: 1,
  matchedBy: 'sku',
  name: held.name,
  status: 'live',
  facts: held,
  paths: {},
  imported,
  ...more,
});
const FILES = new Map(['10:aa', '11:bb'].map((id) => [id, { path: 'alba.jpg', file: id }]));
const itemOf = (sheet, library?) => new Item({ product: { row: 2 }, sheet, files: FILES, library, skipped: false });
const said = ({ differences }) => differences.map(({ about, edited }) => (edited ? `${about}, edited` : about));
const skusOf = ({ plan }) => plan.recipe.sizes.map(({ sku }) => sku);

describe('a spreadsheet that is imported again', () => {
  it('adds a size in its place, and sends no photo and no option', () => {
    const held = facts([S, L], { turn: 90, shape: 'oval' });
    const item = itemOf(facts([S, M, L], {}, { photo: undefined }), inLibrary(held));
    expect([item.status, said(item), skusOf(item)]).toEqual(['changed', ['added'], ['A-S', 'A-M', 'A-L']]);
    expect([item.plan.photos, Object.keys(item.plan.recipe)]).toEqual([[], ['kind', 'sizes']]);
  });

  it.each([['A-160,Alba,Rugs,160 x 230 cm\n'], ['']])(
    'gives a photo that names the new size to that size alone (%#)',
    async (old) => {
      const csv = new TextEncoder().encode(`sku,name,kind,size\n${old}A-300,Alba,Rugs,80 x 300 cm`);
      const [product] = (await readPhotoTable(csv, ['A-300.jpg'])).products;
      const library = inLibrary(facts([size('160 x 230', 'A-160')]));
      const photos = new Map([['A-300.jpg', { path: 'A-300.jpg', file: new Blob(['runner']) }]]);
      const { plan } = new Item({
        product,
        ...(await readSheet(product, photos, library.facts)),
        library,
        skipped: false,
      });
      expect(Object.fromEntries(plan.recipe.sizes.map(({ sku, photo }) => [sku, photo]))).toEqual({
        'A-160': null,
        'A-300': 'A-300.jpg',
      });
    },
  );

  it('keeps the sizes that it leaves out, unless the user removes them', () => {
    const item = itemOf(facts([M]), inLibrary(facts([S, M, L])));
    expect([item.status, said(item)]).toEqual(['unchanged', ['unlisted', 'unlisted']]);
    item.change({ answers: { [item.differences[0].id]: true } });
    expect([item.status, skusOf(item)]).toEqual(['changed', ['A-M', 'A-L']]);
  });

  it('tells a new size for a SKU from a new SKU for a size', () => {
    const item = itemOf(facts([size('120x180', 'a-s'), size('160x230', 'B-M')]), inLibrary(facts([S, M])));
    expect(said(item)).toEqual(['size', 'sku', 'sku']);
    expect(item.plan.recipe.sizes).toMatchObject([size('120x180', 'a-s'), size('160x230', 'B-M')]);
  });

  it('undoes nothing that staff changed since', () => {
    const sheet = facts([S, M, L], { kind: 'wall-art', style: 'poster' });
    const sizes = [{ ...S, name: 'Small' }, size('165x230', 'A-M')];
    const held = facts(sizes, { kind: 'wall-art', style: 'framed' }, { photo: '11:bb' });
    const item = itemOf(sheet, inLibrary(held, sheet, { name: 'Alba, by hand' }));
    expect(item.status).toBe('unchanged');
    expect(said(item)).toEqual(['photo', 'style', 'label', 'size', 'added'].map((about) => `${about}, edited`));
  });

  it('takes a style that has changed in the spreadsheet itself', () => {
    const art = (style) => facts([S], { kind: 'wall-art', style });
    expect(itemOf(art('canvas'), inLibrary(art('framed'), art('poster'))).plan.recipe.style).toBe('canvas');
  });

  it('knows a photo by its content, and drops the corners of the one that it replaces', () => {
    const corners = [
      [0, 0],
      [1, 0],
      [1, 1],
      [0, 1],
    ];
    const library = inLibrary(facts([S], { corners }));
    expect(itemOf(facts([S], {}, { photo: '10:' }), library).status).toBe('unchanged');
    const { plan } = itemOf(facts([S], {}, { photo: '11:bb' }), library);
    expect(plan).toMatchObject({ photos: [{ file: '11:bb' }], recipe: { corners: null } });
  });

  it('leaves out a product that shares only its name', () => {
    const sheet = facts([size('120x170', 'GREY-S')], {}, { photo: '11:bb' });
    const item = itemOf(sheet, inLibrary(facts([S]), undefined, { matchedBy: 'name' }));
    expect(item.group).toBe('leftOut');
    item.change({ separate: true });
    expect([item.status, item.group]).toEqual(['new', 'ready']);
  });

  it('gives a model to one product only', () => {
    const match = (modelId, matchedBy) => ({ product: { modelId, matchedBy, name: modelId } });
    const matches = [match('a', 'name'), match('a', 'sku'), match('b', 'sku'), match('b', 'sku')];
    const shared = { conflict: { about: 'shared', names: ['b'] } };
    expect(withoutRivals(matches)).toEqual([{}, matches[1], shared, shared]);
  });

  it('has nothing more to change the second time, and has lost no size', async () => {
    const sizes = fc
      .tuple(
        fc.shuffledSubarray(['80x150', '120x170', '160x230', '200x290'], { minLength: 1 }),
        fc.shuffledSubarray(['A', 'B', 'C', 'D', '', '']),
      )
      .map(([texts, skus]) => texts.map((text, at) => size(text, skus[at])));
    const product = fc
      .tuple(
        sizes,
        fc.constantFrom({}, { shape: 'oval' }, { kind: 'wall-art', frame: 'oak' }),
        fc.constantFrom('10:aa', '11:bb'),
      )
      .map(([all, options, photo]) => facts(all, options, { photo }));
    const property = fc.property(product, product, product, (sheet, held, earlier) => {
      const accepted = differencesOf(sheet, inLibrary(held, earlier)).filter(appliesByDefault);
      const made = withDifferences(sheet, held, new Set(accepted.map(({ id }) => id)));
      expect(made.recipe.sizes).toHaveLength(
        held.recipe.sizes.length + accepted.filter(({ about }) => about === 'added').length,
      );
      expect(itemOf(sheet, inLibrary(made, importedFacts(sheet, made, earlier))).status).toBe('unchanged');
      const skus = made.recipe.sizes.flatMap(({ sku }) => sku || []);
      expect(new Set(skus).size).toBe(skus.length);
    });
    await fc.assert(property, fuzzing(500));
  });
});

describe('a product of the list', () => {
  it('is no longer checked once its result changes', () => {
    const item = itemOf(facts([S]));
    item.set({ checked: item.look });
    item.reread({ ...item.state, sheet: facts([{ ...S, sku: 'NEW' }], {}, { name: 'Renamed' }) });
    expect(item.isChecked).toBe(true);
    item.change({ mends: { options: { turn: 90 } } });
    expect(item.isChecked).toBe(false);
  });

  it('keeps two photos of one name apart', () => {
    const { plan } = itemOf(facts([S, { ...M, photo: '11:bb' }]));
    expect(plan.photos.map(({ path }) => path)).toEqual(['alba.jpg', '2/alba.jpg']);
    expect(plan.recipe.sizes.map(({ photo }) => photo)).toEqual([null, '2/alba.jpg']);
  });
});
