// A sync after the store, or the staff, changed something.
import { afterAll, afterEach, beforeAll, expect, it } from 'vitest';
import { macroOf, runBatch } from '../../support/batches';
import { photo } from '../../support/photos';
import { rounded } from '../../support/pipeline';
import { startServer } from '../../support/server';
import { merchantOf, modelWithSkus, paidCredits, smallPhoto } from '../../support/shopify/merchant';
import { startShopify } from '../../support/shopify/stand-in';
import { modelAt } from '../../support/staff';
import { editDocument } from '../../support/viewer';

let server;
let shopify;
beforeAll(async () => {
  shopify = await startShopify();
  server = await startServer({ ...shopify.settings, ...paidCredits(shopify, 1000) });
});
afterEach(() => {
  if (shopify.mistakes.length) throw new Error(`Shopify would have refused: ${shopify.mistakes.splice(0)}`);
});
afterAll(() => Promise.all([server.remove(), shopify.close()]));

/** A store with one rug, which has been synced. */
async function synced(sizes) {
  const store = shopify.open();
  const merchant = await merchantOf(server, store);
  await merchant.setUp();
  await merchant.connect();
  await merchant.settled();
  const rug = store.add('Heriz', { photo: await smallPhoto(), sizes });
  await merchant.sync();
  const model = modelAt(server, merchant, (await merchant.products()).Heriz.model.id);
  let photos = 0;
  return {
    store,
    merchant,
    rug,
    model,
    newPhoto: async () => store.change(rug, { images: [store.image(await smallPhoto(++photos))] }),
    /** The width of what each of the store's variants shows. */
    widths: () =>
      Promise.all(
        rug.variants.map(async ({ number }) => {
          const { variant } = await merchant.find({ product: number });
          const shown = (await model.release()).variants.find(({ index }) => index === variant);
          return shown && rounded(shown.size)[0];
        }),
      ),
  };
}

it('publishes neither a colleague’s draft nor a model that was unpublished', async () => {
  const { store, merchant, rug, model, newPhoto } = await synced({ '80x115': 'H-S' });
  const live = await model.release();
  await model.edit({ altText: 'Half done' });
  await newPhoto();
  await merchant.sync();
  expect([await model.release(), (await merchant.products()).Heriz.notes]).toEqual([
    live,
    expect.arrayContaining([expect.stringContaining('Someone has unpublished changes')]),
  ]);

  await model.call('POST', '/unpublish');
  await newPhoto();
  await store.deliver('products/update', { id: rug.number });
  await merchant.settled();
  expect([await model.release(), (await merchant.products()).Heriz.notes]).toEqual([
    undefined,
    expect.arrayContaining([expect.stringContaining('updated as a draft')]),
  ]);
  // Two syncs were a member's, and the webhook's was automatic.
  const jobs = (await merchant.api('GET', '/notifications')).body.items.filter(({ kind }) => kind === 'generate');
  expect(jobs.map(({ actor }) => actor.type)).toEqual(['plinth', 'member', 'member']);
});

it('holds a doubtful photo back, says why, and keeps the corners that someone then set', async () => {
  const { store, merchant, rug, model, widths } = await synced({ '80x115': 'H-S' });
  const live = await model.release();
  store.change(rug, { images: [store.image(await photo().jpeg().toBuffer())] });
  await merchant.sync();
  expect([await model.release(), (await merchant.products()).Heriz.notes]).toEqual([
    live,
    expect.arrayContaining([
      expect.stringContaining('No plain background'),
      expect.stringContaining('waits as a draft'),
    ]),
  ]);

  const corners = [
    [0, 0],
    [1, 0],
    [1, 0.9],
    [0, 0.9],
  ];
  const recipeOf = ({ slices }) => slices.photo.value.madeFrom;
  await editDocument(merchant, model.id, ({ variants }) => void (recipeOf(variants[0]).options.corners = corners));
  await merchant.publish(model.id);
  store.change(rug, { variants: [...rug.variants, store.variant('160x230', 'H-M')] });
  await merchant.sync();
  const { variants } = (await model.call('GET', '/scene')).body.document;
  expect([await widths(), variants.map((each) => recipeOf(each).options.corners)]).toEqual([
    [0.8, 1.6],
    [corners, corners],
  ]);
});

it('keeps each size with its variant in the store, in the order that was set, and a held-back one back', async () => {
  const { store, merchant, rug, model, newPhoto, widths } = await synced({
    '80x150': null,
    '200x300': null,
    '120x170': null,
  });
  await editDocument(merchant, model.id, (document) => {
    document.variants.reverse();
    for (const { index, slices } of document.variants) slices.variant.value.variantName = `Mine ${index}`;
  });
  await model.publish();
  await model.edit({ variant: 1, exposure: 2 });
  await model.publish({ variants: [0, 2] });
  const before = await model.live('parts');

  store.change(rug, { variants: [store.variant('60x90'), ...rug.variants.toReversed()] });
  await newPhoto();
  await merchant.sync();
  expect(await widths()).toEqual([0.6, 1.2, 2, 0.8]);
  expect((await model.live('name')).slice(0, 3)).toEqual(['Mine 2', 'Mine 1', 'Mine 0']);
  const after = await model.live('parts');
  expect(before.map(({ poster }, at) => poster.file === after[at].poster.file)).toEqual([false, true, false]);
});

it('shows no other size under the number of one that is no longer sold', async () => {
  const { store, merchant, rug, model, widths } = await synced({ '80x150': 'H-S', '200x300': 'H-L' });
  store.change(rug, { variants: [rug.variants[1], store.variant('120x170', 'H-M')] });
  await merchant.sync();
  expect([(await model.live('index')).toSorted(), await widths(), await merchant.find({ sku: 'H-S' })]).toEqual([
    [1, 2],
    [2, 1.2],
    { model: null },
  ]);
  const macro = macroOf([['lighting.set', { exposure: 2 }]]);
  expect((await runBatch(merchant, { macro, models: [model.id] })).results).toMatchObject([
    { changes: [{ variant: 2 }], notes: [{ message: 'Left as they were: 200x300.' }] },
  ]);
});

it('shows nothing for a variant that became another size, while the update waits', async () => {
  const { store, merchant, rug, model } = await synced({ '80x150': 'H-S', '200x300': 'H-L' });
  await model.edit({ altText: 'Half done' });
  const [small, { id, number }] = rug.variants;
  store.change(rug, { variants: [small, { ...store.variant('120x170', 'H-M'), id, number }] });
  await merchant.sync();
  const found = () => Promise.all([merchant.find({ product: number }), merchant.find({ sku: 'H-M' })]);
  expect([await found(), await model.live()]).toEqual([Array(2).fill({ model: null }), ['H-S', 'H-L']]);

  await model.publish();
  const { variants } = await model.release();
  expect([await found(), rounded(variants[1].size)[0]]).toEqual([Array(2).fill({ model: model.id, variant: 2 }), 1.2]);
  expect(String((await merchant.products()).Heriz.notes)).not.toContain('unpublished changes');
});

it('does not bring back a size that was deleted', async () => {
  const { merchant, model, newPhoto } = await synced({ '80x150': 'H-S', '200x300': 'H-L' });
  await model.call('DELETE', '/1');
  await model.publish();
  for (const _ of [1, 2]) {
    await newPhoto();
    await merchant.sync();
  }
  expect([await model.live(), (await model.record()).variants]).toEqual([['H-S'], 1]);
});

it('follows a new SKU and handle for nothing, and gives a product that takes the old SKU its own rug', async () => {
  const { store, merchant, rug, model } = await synced({ '80x115': 'H-1' });
  store.change(rug, { handle: 'heriz-red', variants: [{ ...rug.variants[0], sku: 'H-2' }] });
  const heir = store.add('Tabriz', { photo: await smallPhoto(3), sizes: { '80x115': 'H-1' } });
  await merchant.sync();
  const { id } = (await merchant.products()).Tabriz.model;
  expect(await merchant.ledger()).toEqual(['spend -50 Heriz', 'spend -50 Tabriz']);
  expect([await model.live(), (await model.release()).slices.details.value.productUrl]).toEqual([
    ['H-2'],
    `https://${store.domain}/products/heriz-red`,
  ]);
  expect([await merchant.find({ sku: 'H-1' }), await merchant.find({ product: heir.variants[0].number })]).toEqual(
    Array(2).fill({ model: id, variant: 0 }),
  );
  expect([id === model.id, (await model.record()).unpublishedChanges]).toEqual([false, false]);
});

it('charges nothing after the store’s address is typed again, or for a SKU in another letter case', async () => {
  const { store, merchant, rug, model } = await synced({ '80x115': null });
  const kilim = await modelWithSkus(merchant, 'Kilim', ['KİLİM-02']);
  store.add('Kilim', { photo: await smallPhoto(4), sizes: { '80x115': 'kilim-02' } });
  await merchant.must('PUT', '/shopifyStoreUrl', { shopifyStoreUrl: 'a-typo.myshopify.com' });
  await merchant.setUp();
  await merchant.connect();
  await merchant.settled();
  await merchant.sync();
  expect([
    await merchant.ledger(),
    (await merchant.products()).Kilim.model.id,
    await merchant.find({ product: rug.variants[0].number }),
  ]).toEqual([['spend -50 Heriz'], kilim, { model: model.id, variant: 0 }]);
});
