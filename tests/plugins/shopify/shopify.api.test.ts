import { randomUUID } from 'node:crypto';
import { afterAll, afterEach, beforeAll, describe, expect, it } from 'vitest';
import { admin } from '../../support/admin';
import { startMeshy } from '../../support/meshy';
import { startServer } from '../../support/server';
import { approve, merchantOf, modelWithSkus, paidCredits, smallPhoto, until } from '../../support/shopify/merchant';
import { startShopify } from '../../support/shopify/stand-in';
import { editDocument } from '../../support/viewer';

let server;
let shopify;
let meshy;
let photos;
beforeAll(async () => {
  shopify = await startShopify();
  meshy = await startMeshy();
  server = await startServer({ ...meshy.settings, ...shopify.settings, ...paidCredits(shopify, 250) });
  photos = await Promise.all([0, 1, 2].map(smallPhoto));
});
afterEach(() => {
  if (shopify.mistakes.length) throw new Error(`Shopify would have refused: ${shopify.mistakes.splice(0)}`);
});
afterAll(() => Promise.all([server.remove(), shopify.close(), meshy.close()]));

async function connected(overrides?, settings?) {
  const store = shopify.open(overrides);
  const merchant = await merchantOf(server, store);
  await merchant.setUp(settings);
  await merchant.connect();
  await merchant.settled();
  return { store, merchant };
}

const times = (name, { operations }) => operations.filter((each) => each === name).length;

/** Holds the first request that `fits` until the test lets it go. */
function holdAt(store, fits) {
  let release;
  const gate = new Promise((resolve) => (release = resolve));
  const reached = new Promise((resolve) => {
    store.trouble = (...request) => {
      if (!fits(...request)) return undefined;
      store.trouble = () => undefined;
      resolve();
      return gate;
    };
  });
  return { reached, release: () => release() };
}

const toldTo = async ({ api }) =>
  (await api('GET', '/notifications')).body.items.flatMap(({ title, details }) =>
    title ? [[title.code, details[0].code]] : [],
  );

describe('connecting', () => {
  it("keeps the specification's settings, and refuses an address that is no store's", async () => {
    const merchant = await merchantOf(server, shopify.open());
    expect((await merchant.call('POST', '/shopify/authorization')).body.message).toBe('Enter your store’s URL first.');
    expect(await merchant.call('PUT', '/shopifyStoreUrl', { shopifyStoreUrl: 'https://loom.example' })).toMatchObject({
      status: 400,
      body: { fields: { shopifyStoreUrl: expect.stringContaining('myshopify.com') } },
    });
    await merchant.must('PUT', '/shopifyStoreUrl', { shopifyStoreUrl: 'https://Absent.myshopify.com/' });
    await merchant.must('PUT', '/shopify', {
      productUrlPrefix: 'https://loom.example/products//',
      dimensionUnit: 'ft',
      paint: true,
    });
    expect(await merchant.store()).toMatchObject({
      shopifyUrl: 'absent.myshopify.com',
      productUrlPrefix: 'https://loom.example/products',
      dimensionUnit: 'ft',
      paint: true,
      rugs: false,
    });
    await expect(merchant.connect()).rejects.toThrow('Shopify has no store at absent.myshopify.com.');
    await expect(merchant.must('POST', '/sync', {})).rejects.toThrow('409: The store is not connected.');
  });

  it("takes a custom app's credentials, stores them encrypted, and gives a store to one company", async () => {
    const store = shopify.open({ scopes: ['read_products'], needsHttps: true });
    const merchant = await merchantOf(server, store);
    const rival = await merchantOf(server, store);
    await Promise.all([merchant.setUp(), rival.setUp()]);
    expect(
      await merchant.call('POST', '/shopify/connection', { clientId: store.customApp.id, clientSecret: 'wrong' }),
    ).toMatchObject({
      status: 400,
      body: { fields: { clientSecret: expect.stringMatching(/refused these credentials.*invalid client secret/) } },
    });
    await expect(merchant.connect()).rejects.toThrow('scopes too: write_products, write_files');
    store.scopes = ['write_products', 'write_files'];
    await merchant.connect();
    await merchant.settled();
    const described = await merchant.store();
    expect(described.connection).toMatchObject({
      state: 'connected',
      method: 'credentials',
      name: 'Loom & Frame',
      webhooks: false,
    });
    const stored = await server.sql('select * from shopify_stores');
    expect(JSON.stringify([stored, described, server.output])).not.toMatch(/shp(at|ss)_/);

    await expect(rival.connect()).rejects.toThrow('is connected to another company');
    await expect(merchant.must('POST', '/sync', { shopifyStoreUrl: 'another' })).rejects.toThrow(
      `store is ${store.shop}`,
    );
    await merchant.must('DELETE', '/shopify/connection');
    expect(
      await server.sql(
        `select sealed_secret, sealed_tokens from shopify_stores where company_id = '${merchant.companyId}'`,
      ),
    ).toEqual([{ sealed_secret: null, sealed_tokens: null }]);
    await rival.connect();
    // Such a token cannot be refreshed, so another is asked for.
    store.tokens.clear();
    expect((await rival.sync()).state).toBe('done');
  });

  it('connects by OAuth for the user who asked, and refreshes once however many need a token', async () => {
    const store = shopify.open();
    const merchant = await merchantOf(server, store);
    const rival = await merchantOf(server, store);
    await Promise.all([merchant.setUp(), rival.setUp()]);
    const callback = await merchant.approve();
    const finish = async (who, query) => (await who.call('POST', '/shopify/connection', { callback: query })).status;
    expect([
      await finish(rival, callback),
      await finish(merchant, `${callback}&extra=1`),
      await finish(merchant, ''),
    ]).toEqual([400, 400, 400]);
    expect(store.grants).toEqual([]);
    expect([await finish(merchant, callback), await finish(merchant, callback)]).toEqual([200, 400]);
    const products = ['A', 'B', 'C'].map((title) => store.add(title));
    await merchant.sync();
    expect(store.subscriptions.map(({ topic }) => topic).toSorted()).toEqual([
      'APP_UNINSTALLED',
      'PRODUCTS_CREATE',
      'PRODUCTS_DELETE',
      'PRODUCTS_UPDATE',
    ]);

    store.grants.length = 0;
    store.tokens.clear();
    await Promise.all(products.map(({ number }) => store.deliver('products/update', { id: number })));
    await merchant.settled();
    expect([store.grants, times('OneProduct', store)]).toEqual([['refresh_token'], 3]);

    store.uninstall();
    expect(await merchant.sync()).toMatchObject({
      state: 'stopped',
      message: expect.stringContaining('Connect the store again'),
    });
    expect((await merchant.store()).connection.state).toBe('expired');
  });

  it.each([
    ['foreign', /organisation that owns.*shop_not_permitted: Client credentials cannot be performed on this shop\.$/],
    ['absent', /is not installed on.*app_not_installed$/],
  ])('passes on why Shopify refuses an app that is %s', async (fault, message) => {
    const store = shopify.open();
    store.customApp[fault] = true;
    const merchant = await merchantOf(server, store);
    await merchant.setUp();
    await expect(merchant.connect()).rejects.toThrow(message);
  });

  const byApproval = async (merchant) =>
    merchant.must('POST', '/shopify/connection', { callback: await merchant.approve() });
  const newAlias = () => `alias-${randomUUID().slice(0, 8)}.myshopify.com`;

  it.each([
    ['credentials', (merchant) => merchant.connect()],
    ['approval', byApproval],
  ])('adopts the permanent name of a store whose alias was typed, by %s', async (_, connect) => {
    const store = shopify.open({ alias: newAlias() });
    const merchant = await merchantOf(server, store);
    const rival = await merchantOf(server, store);
    const typed = { shopifyStoreUrl: store.alias };
    await Promise.all([merchant.setUp(typed), rival.setUp()]);
    expect((await connect(merchant)).shopifyUrl).toBe(store.shop);
    await expect(connect(rival)).rejects.toThrow('is connected to another company');

    expect(await merchant.setUp(typed)).toMatchObject({ shopifyUrl: store.shop, connection: { state: 'connected' } });
    expect((await merchant.sync(typed)).state).toBe('done');
    await store.deliver('products/create', { id: store.add('Kilim').number });
    await merchant.settled();
    expect(Object.keys(await merchant.products())).toEqual(['Kilim']);
  });

  it('takes no approval of another store than the one that was typed', async () => {
    const store = shopify.open();
    const other = shopify.open();
    const merchant = await merchantOf(server, store);
    await merchant.setUp();
    const { url } = await merchant.must('POST', '/shopify/authorization');
    const callback = await approve(url.replace(store.shop, other.shop));
    await expect(merchant.must('POST', '/shopify/connection', { callback })).rejects.toThrow(`is for ${other.shop}`);
  });

  it('renews the tokens of an idle store, and mends one that was connected under its alias', async () => {
    const idle = shopify.open({ alias: newAlias() });
    const recent = shopify.open();
    const merchants = await Promise.all([idle, recent].map((store) => merchantOf(server, store)));
    for (const merchant of merchants) {
      await merchant.setUp();
      await byApproval(merchant);
      await merchant.settled();
    }
    for (const store of [idle, recent]) store.tokens.clear();
    await server.sql(
      `update shopify_stores set shop = '${idle.alias}', connected_shop = '${idle.alias}', checked_at = ${Date.now() - 8 * 86_400_000} where shop = '${idle.shop}'`,
    );
    await server.restart();
    await until(async () => expect((await merchants[0].store()).shopifyUrl).toBe(idle.shop));
    expect([idle.grants, recent.grants]).toEqual([['code', 'refresh_token'], ['code']]);
    expect((await merchants[0].sync()).state).toBe('done');
  });

  it('replaces a token before it runs out', async () => {
    const store = shopify.open({ tokenSeconds: 0.001 });
    // Shopify still takes these, so only their stated life can be why another is asked for.
    store.tokens.get = () => Infinity;
    const merchant = await merchantOf(server, store);
    await merchant.setUp();
    await merchant.connect();
    await merchant.settled();
    expect(store.grants.length).toBeGreaterThan(1);
  });
});

describe('a sync', () => {
  let store;
  let merchant;
  let heriz;
  let matched;
  let crate;
  let draft;
  beforeAll(async () => {
    ({ store, merchant } = await connected({ maxCost: 200 }));
    crate = await modelWithSkus(merchant, 'Crate', ['CR-1', 'CR-2']);
    draft = await modelWithSkus(merchant, 'Unfinished', ['DR-1']);
    await merchant.publish(crate);
    heriz = store.add('Heriz', {
      photo: photos[0],
      sizes: { '160x230': 'HZ-L', "2'6\" x 4'": 'HZ-S', Sample: 'HZ-0' },
    });
    heriz.images.unshift(...Array.from({ length: 11 }, () => store.image(photos[1], 'In a room')));
    // The matching SKU is past the first page of variants.
    const sizes = Object.fromEntries(
      Array.from({ length: 25 }, (_, at) => [`80x${100 + at}`, at === 24 ? ' cr-2' : null]),
    );
    matched = store.add('Matched', { photo: photos[1], sizes });
    store.add('Drafted', { photo: photos[1], sizes: { '80x150': 'DR-1' } });
    store.add('Unmarked', { photo: photos[1], alt: null });
    store.add('Broken', { photo: Buffer.from('not a picture') });
    store.add('Elsewhere', { photo: photos[1] }).images[0].image.url = 'https://photos.example/a.jpg';
  });

  it('previews without a change, also when it would cost more than was agreed', async () => {
    for (const how of [{ preview: true }, { maxCredits: 149 }])
      expect((await merchant.sync(how)).state).toBe('previewed');
    expect(await merchant.products()).toMatchObject({
      Heriz: { action: 'create', state: 'planned', credits: 50, sizes: ["2'6\" x 4'", '160x230'], leftOut: ['Sample'] },
      Matched: { action: 'link', credits: 0, status: 'none' },
      Unmarked: { action: 'skip', reason: 'unmarked' },
    });
    await store.deliver('products/update', { id: heriz.number });
    await merchant.settled();
    expect([await merchant.ledger(), await merchant.find({ product: matched.variants[24].number })]).toEqual([
      [],
      { model: null },
    ]);
  });

  it('links by SKU, makes the rest at their sizes, and refunds what fails', async () => {
    expect((await merchant.sync({ maxCredits: 150 })).state).toBe('done');
    const products = await merchant.products();
    expect(products).toMatchObject({
      Heriz: { action: 'create', state: 'done', status: 'linked', link: 'generated', credits: 50 },
      Matched: { state: 'done', status: 'linked', link: 'sku', model: { id: crate } },
      Drafted: { status: 'draft', link: 'sku', model: { id: draft } },
      Broken: { state: 'failed', status: 'none', credits: 0, notes: [expect.stringContaining('.jpg')] },
      Elsewhere: { state: 'failed', notes: ['Plinth does not fetch this from photos.example.'] },
    });
    expect(shopify.hosts).not.toContain('photos.example');
    expect(await merchant.ledger()).toEqual(['spend -50 Heriz', 'spend -50 Broken', 'refund 50 Broken']);
    expect(Object.keys(await merchant.products('filter=none&search=e'))).toEqual(['Broken', 'Elsewhere', 'Unmarked']);

    const model = products.Heriz.model.id;
    const { variants } = await merchant.release(model);
    expect(variants.map(({ sku, size }) => [sku, Math.round(size[0] * 1000), Math.round(size[2] * 1000)])).toEqual([
      ['HZ-S', 762, 1219],
      ['HZ-L', 1600, 2300],
    ]);
    const found = [...heriz.variants, matched.variants[24], matched.variants[0]].map(({ number }) =>
      merchant.find({ product: number }),
    );
    expect(await Promise.all(found)).toEqual([
      { model, variant: 1 },
      { model, variant: 0 },
      { model: null },
      { model: crate, variant: 1 },
      { model: null },
    ]);
    expect(await merchant.find({ url: `https://${store.domain}/products/matched` })).toEqual({
      model: crate,
      variant: null,
    });
  });

  it('makes only what changed, at no charge', async () => {
    store.products.splice(-2);
    const ledger = await merchant.ledger();
    const { model } = (await merchant.products()).Heriz;
    store.change(heriz, { title: 'Heriz red', variants: heriz.variants.toReversed() });
    heriz.images.at(-1).image.url += '2';
    await merchant.sync();
    expect(Object.values(await merchant.products()).map(({ action }) => action)).toEqual([
      'unchanged',
      'unchanged',
      'unchanged',
      'skip',
    ]);
    expect(await merchant.ledger()).toEqual(ledger);

    store.change(heriz, { variants: [heriz.variants[2], store.variant('Ø 120', 'HZ-R')] });
    const id = 'one delivery';
    const before = times('OneProduct', store);
    for (const _ of ['first', 'again']) {
      expect(await store.deliver('products/update', { id: heriz.number }, { id })).toBe(200);
      await merchant.settled();
    }
    expect(times('OneProduct', store)).toBe(before + 1);
    expect((await merchant.products())['Heriz red']).toMatchObject({
      action: 'update',
      state: 'done',
      model: { id: model.id },
    });
    expect(await merchant.ledger()).toEqual(ledger);
    const { variant } = await merchant.find({ product: heriz.variants[1].number });
    const round = (await merchant.release(model.id)).variants.find(({ index }) => index === variant);
    expect([round.sku, Math.round(round.size[0] * 1000)]).toEqual(['HZ-R', 1200]);
  });

  it('links by hand, and keeps to it', async () => {
    const link = (model) => merchant.call('PUT', `/shopify/products/${heriz.number}/link`, { model });
    const shown = async () => (await merchant.find({ product: heriz.variants[0].number })).model;
    const generated = await shown();
    const ledger = await merchant.ledger();
    const { id: foreign } = await (
      await merchantOf(server, store)
    ).upload({ 'a.obj': 'v 0 0 0\nv 1 0 0\nv 0 1 1\nf 1 2 3' });
    expect((await link(foreign)).status).toBe(404);
    for (const [model, expected] of [
      [crate, crate],
      ['none', null],
      ['auto', generated],
    ]) {
      await link(model);
      await merchant.sync();
      expect(await shown()).toBe(expected);
    }
    await merchant.api('DELETE', `/model/${generated}/ALL`);
    await merchant.sync();
    expect((await merchant.products())['Heriz red']).toMatchObject({ status: 'none', reason: 'modelDeleted' });
    await merchant.api('POST', `/deleted-model/${generated}/restore`);
    expect([await shown(), await merchant.ledger()]).toEqual([generated, ledger]);
  });

  it('attaches 3D media, which follows republish, roll back and delete without a duplicate', async () => {
    const attach = (product, attached = true) =>
      merchant.must('PUT', `/shopify/products/${product.number}/media`, { attached });
    const media = async () => (await merchant.settled(), (await merchant.products()).Matched.media);
    async function expectLive() {
      expect(await media()).toEqual({ state: 'attached' });
      const live = await fetch(`${server.url}/cdn/${merchant.companyId}/${crate}/1/glb/scene.ar.glb`);
      expect([...store.files.values()]).toEqual(store.modelsOf(matched));
      expect(store.modelsOf(matched).map(({ bytes }) => bytes)).toEqual([Buffer.from(await live.arrayBuffer())]);
      return store.modelsOf(matched)[0].filename;
    }
    await expect(attach(store.products[2])).rejects.toThrow('published model first');
    store.trouble = (name) => name === 'CreateFile' && times(name, store) === 1 && 'lost';
    await attach(matched);
    const first = await expectLive();
    await attach(matched);
    await expectLive();
    expect(times('CreateFile', store)).toBe(1);

    const [{ id: release }] = (await merchant.api('GET', `/model/${crate}/releases`)).body.items;
    await editDocument(merchant, crate, (scene, slice) => {
      scene.variants[1].slices.materials = slice({ materialEdits: { 0: { color: '#0000ff' } } }, { baked: true });
    });
    store.failsProcessing = true;
    await merchant.publish(crate);
    expect(await media()).toEqual({
      state: 'failed',
      code: 'shopify.processingFailed',
      values: { cause: 'Model failed validation.' },
      message: expect.stringContaining('Model failed validation.'),
    });
    expect([...store.files.values()].map(({ filename, products }) => [filename, products.size])).toEqual([[first, 1]]);
    store.failsProcessing = false;
    await merchant.sync();
    expect(await expectLive()).not.toBe(first);
    expect((await merchant.api('POST', `/model/${crate}/rollBack`, { release })).status).toBe(200);
    expect(await expectLive()).toBe(first);

    await merchant.api('DELETE', `/model/${crate}/ALL`);
    expect([await media(), store.files.size]).toEqual([{ state: 'absent' }, 0]);
    store.uploadHost = 'uploads.example';
    await merchant.api('POST', `/deleted-model/${crate}/restore`);
    expect((await media()).message).toContain('uploads.example');
    store.uploadHost = 'storage.googleapis.com';
    await attach(matched);
    await expectLive();
    store.remove(matched);
    await store.deliver('products/delete', { id: matched.number });
    await merchant.settled();
    expect([store.files.size, store.mostModels, (await merchant.products()).Matched]).toEqual([0, 1, undefined]);
    expect(await merchant.find({ product: matched.variants[24].number })).toEqual({ model: null });
  });

  it('verifies webhooks, and forgets the store after an uninstall and its redaction', async () => {
    const uninstalled = { id: 1, myshopify_domain: store.shop };
    const redact = { shop_id: 1, shop_domain: store.shop };
    const state = async () => (await merchant.store()).connection?.state;
    for (const topic of ['app/uninstalled', 'customers/data_request', 'customers/redact', 'shop/redact'])
      expect(await store.deliver(topic, { ...uninstalled, ...redact }, { secret: 'another' })).toBe(401);
    for (const topic of ['customers/data_request', 'customers/redact', 'shop/redact'])
      expect(await store.deliver(topic, redact)).toBe(200);
    await store.deliver('app/uninstalled', uninstalled, { at: new Date(0) });
    await store.deliver('app/uninstalled', { id: heriz.number });
    expect(await state()).toBe('connected');

    await store.deliver('app/uninstalled', uninstalled);
    const kept = () =>
      server.sql(`select shop, sealed_tokens from shopify_stores where company_id = '${merchant.companyId}'`);
    expect([await state(), await kept()]).toEqual(['uninstalled', [{ shop: store.shop, sealed_tokens: null }]]);
    expect(await toldTo(merchant)).toEqual([['shopify.disconnectedTitle', 'shopify.uninstalled']]);
    expect(await store.deliver('shop/redact', redact)).toBe(200);
    expect([await state(), await kept(), await merchant.products()]).toEqual([
      undefined,
      [{ shop: '', sealed_tokens: null }],
      {},
    ]);
    expect((await merchant.find({ sku: 'HZ-L' })).model).not.toBeNull();
  });
});

describe('a sync that is cut short', () => {
  it('stops when credits run out, and goes on from there once there are more', async () => {
    const { store, merchant } = await connected();
    await admin(server, 'credits', merchant.companyId, '--set', '60');
    for (const title of ['First', 'Second']) store.add(title, { photo: photos[0], sizes: { '80x115': null } });
    expect(await merchant.sync()).toMatchObject({ state: 'stopped', message: expect.stringContaining('50') });
    expect(await merchant.products()).toMatchObject({
      First: { status: 'linked' },
      Second: { state: 'stopped', status: 'none' },
    });
    await admin(server, 'credits', merchant.companyId, '--add', '40');
    expect((await merchant.sync()).state).toBe('done');
    expect((await merchant.ledger()).filter((entry) => entry.startsWith('spend'))).toEqual([
      'spend -50 First',
      'spend -50 Second',
    ]);
    expect((await merchant.store()).credits).toBe(0);
    expect(await toldTo(merchant)).toMatchObject([['shopify.syncFailedTitle', expect.any(String)]]);
  });

  it('charges nothing after Stop, and says why when the store refuses', async () => {
    const { store, merchant } = await connected();
    store.add('Late', { photo: photos[0] });
    const photo = holdAt(store, (name) => name.endsWith('.jpg'));
    await merchant.must('POST', '/sync');
    await photo.reached;
    await merchant.must('DELETE', '/sync');
    photo.release();
    expect([(await merchant.settled()).state, await merchant.ledger()]).toEqual(['stopped', []]);
    store.trouble = () => 423;
    expect(await merchant.sync()).toMatchObject({ state: 'failed', message: expect.stringContaining('HTTP 423') });
    expect(await toldTo(merchant)).toEqual([['shopify.syncFailedTitle', 'shopify.accessDenied']]);
  });

  it('sends furniture to the provider, and leaves it as a draft', async () => {
    const { store, merchant } = await connected({}, { furniture: true });
    store.add('Lounge', { productType: 'Armchairs', photo: photos[0], sizes: { '80 x 90 x 75': 'LO-1' } });
    await merchant.sync();
    expect((await merchant.products()).Lounge).toMatchObject({
      state: 'done',
      status: 'draft',
      link: 'generated',
      credits: 50,
    });
    expect(await merchant.find({ sku: 'LO-1' })).toEqual({ model: null });
  });

  it('runs daily, and survives a stop while reading and a crash while making', async () => {
    const { store, merchant } = await connected();
    const quiet = await connected({}, { automatic: false });
    await Promise.all([merchant.sync(), quiet.merchant.sync()]);
    store.add('Early', { photo: photos[0], sizes: { '80x115': null } });
    for (let at = 0; at < 60; at++) store.add(`Candle ${at}`, { productType: 'Candle' });
    const late = store.add('Late', { photo: photos[2], sizes: { '80x115': null } });
    const asked = [];
    const page = holdAt(store, (name, variables) => name === 'Products' && variables.after);
    await server.sql(`update shopify_stores set read_at = 0 where shop in ('${store.shop}', '${quiet.store.shop}')`);
    await server.restart();
    await page.reached;

    await server.stop();
    const photo = holdAt(store, (name, variables) => {
      if (name === 'Products') asked.push(variables.query);
      return late.images[0].image.url.includes(name);
    });
    await server.start();
    await photo.reached;
    expect(await merchant.ledger()).toEqual(['spend -50 Early']);
    await server.stop('SIGKILL');
    await server.sql('update jobs set leased_until = 0');
    await server.start();

    await until(async () => expect((await merchant.store()).sync).toMatchObject({ state: 'done', read: 62 }));
    expect(asked).toEqual([`id:>${store.products[49].number}`]);
    expect(Object.keys(await merchant.products('filter=linked'))).toEqual(['Early', 'Late']);
    expect(await merchant.ledger()).toEqual(['spend -50 Early', 'spend -50 Late']);
    expect([times('Products', quiet.store), (await merchant.must('GET', '')).modelCount]).toEqual([1, 2]);
  });
});
