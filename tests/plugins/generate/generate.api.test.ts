import { afterAll, beforeAll, describe, expect, it, vi } from 'vitest';
import { parseSize } from '../../../src/plugins/generate/contract/dimensions';
import { shopOwner } from '../../support/client';
import { startMeshy } from '../../support/meshy';
import { PATIENT } from '../../support/patience';
import { photo } from '../../support/photos';
import { rounded } from '../../support/pipeline';
import { startServer } from '../../support/server';

/** With a key set, rugs and wall art cost credits. No test here buys any. */
const PAYMENTS = { PLINTH_STRIPE_KEY: 'sk_test_unused', PLINTH_STRIPE_WEBHOOK_SECRET: 'whsec_unused' };

let server;
let meshy;
let owner;
let jpeg;
beforeAll(async () => {
  meshy = await startMeshy();
  server = await startServer({
    ...meshy.settings,
    ...PAYMENTS,
    PLINTH_STRIPE_URL: meshy.settings.PLINTH_MESHY_URL,
    PLINTH_DEFAULT_PLAN: 'ENTERPRISE',
    PLINTH_WELCOME_CREDITS: '5000',
  });
  owner = await shopOwner(server);
  jpeg = await photo({ margin: 20 }).jpeg().toBuffer();
});
afterAll(async () => {
  await server.remove();
  await meshy.close();
});

const sizes = (bySku) => Object.entries<string>(bySku).map(([sku, text]) => ({ sku, size: parseSize(text).size }));
const RUG = { kind: 'rug', sizes: sizes({ M: '160x230' }) };
const TABLE = { kind: 'furniture', sizes: sizes({ T: '200 x 52 x 98 cm' }) };

const get = async (path) => (await owner.api('GET', path)).body;
const offer = () => get(`/company/${owner.companyId}/generation-offer`);
const credits = async () => (await offer()).credits;
const usage = () => server.sql(`select storage_bytes, model_count from companies where id = '${owner.companyId}'`);

async function start(recipe, { bytes = jpeg, ...more } = {}) {
  const request = {
    companyId: owner.companyId,
    upload: await owner.stage({ 'photo.jpg': bytes }),
    name: 'Kilim',
    recipe,
    ...more,
  };
  return { request, ...(await owner.api('POST', '/generation', request)) };
}

const ended = ({ body }) =>
  vi.waitUntil(async () => {
    if (!body.reference) return { refused: body.message };
    const [generation] = (await get(`/company/${owner.companyId}/generations?references=${body.reference}`)).items;
    return generation.state !== 'working' && generation;
  }, PATIENT);

const make = async (...order: Parameters<typeof start>) => ended(await start(...order));
const releaseOf = async (id) => (await fetch(`${server.url}/cdn/${id}/release.json`)).json();

async function variantsOf(id) {
  const { document, facts, sources } = await get(`/model/${id}/scene`);
  return document.variants.map(({ index, source, slices }) => [
    index,
    slices.variant.value.sku,
    ...rounded((sources[source]?.facts ?? facts).size),
  ]);
}

describe('rugs and wall art', () => {
  let id;

  it('publishes a variant for each size, with one set of textures, for one charge', async () => {
    const before = await credits();
    const recipe = { kind: 'rug', sizes: sizes({ M: '160x230', R: '80x300' }) };
    const started = await start(recipe, { publish: true, checked: true, productUrl: 'https://shop.example/kilim' });
    const again = await owner.api('POST', '/generation', started.request);
    expect(again.body).toMatchObject({ jobId: started.body.jobId, credits: 50 });
    expect(await ended(started)).toMatchObject({
      state: 'done',
      published: true,
      warnings: expect.arrayContaining([expect.stringMatching(/^80 × 300 cm: The photo has few pixels/)]),
    });
    expect(await credits()).toBe(before - 50);

    id = started.body.modelId;
    const { variants, slices } = await releaseOf(id);
    expect(variants.map(({ name, sku, size }) => [name, sku, ...rounded(size)])).toEqual([
      ['160 × 230 cm', 'M', 1.6, 0.01, 2.3],
      ['80 × 300 cm', 'R', 0.8, 0.01, 3],
    ]);
    expect(variants[0].parts.textures).toHaveLength(5);
    expect(variants[1].parts.textures).toEqual(variants[0].parts.textures);
    expect(slices.details.value.productUrl).toBe('https://shop.example/kilim');
    expect(await get(`/model/${id}`)).toMatchObject({
      name: 'Kilim',
      status: 'PUBLISHED',
      unpublishedChanges: false,
      auditWarnings: 0,
      fileTypes: ['photo'],
    });
    expect((await fetch((await get(`/model/${id}`)).thumbnailUrl)).status).toBe(200);
    expect((await owner.api('POST', `/model/${id}/convert`, { unit: 'cm' })).status).toBe(409);
  });

  it('makes it again with other sizes, at no charge, and keeps its id and edits', async () => {
    const edits = {
      uuid: id,
      companyId: owner.companyId,
      variant: 1,
      name: 'Our kilim',
      variantName: 'Hall runner',
      shadowOpacity: 0.5,
    };
    expect((await owner.api('POST', '/modelSetting', edits)).status).toBe(200);
    const before = [await usage(), await credits()];
    await make({ kind: 'rug', sizes: sizes({ S: '120x170', R: '80x300', M: '160x240' }) }, { modelId: id });
    expect(await variantsOf(id)).toEqual([
      [2, 'S', 1.2, 0.01, 1.7],
      [1, 'R', 0.8, 0.01, 3],
      [0, 'M', 1.6, 0.01, 2.4],
    ]);

    await make({ kind: 'rug', sizes: sizes({ R: '80x300', S: '120x170' }) }, { modelId: id });
    expect(await variantsOf(id)).toEqual([
      [1, 'R', 0.8, 0.01, 3],
      [2, 'S', 1.2, 0.01, 1.7],
      [0, '', 1.6, 0.01, 2.4],
    ]);
    const settings = await get(`/modelSetting/${id}?variant=1`);
    expect(settings).toMatchObject({ name: 'Our kilim', variantName: 'Hall runner', shadowOpacity: 0.5 });
    expect([await usage(), await credits()]).toEqual(before);
    expect(await get(`/model/${id}`)).toMatchObject({ unpublishedChanges: true });
  });

  it('refunds a failure, and leaves no new model and an old one as it was', async () => {
    const before = [await credits(), await usage(), await releaseOf(id), await variantsOf(id)];
    const bytes = jpeg.subarray(0, 900);
    const failed = { state: 'failed', error: expect.stringMatching(/^photo.jpg: the photo is damaged/) };
    const fresh = await make(RUG, { bytes });
    expect([fresh, await make(RUG, { bytes, modelId: id, publish: true })]).toMatchObject([failed, failed]);
    expect((await owner.api('GET', `/model/${fresh.modelId}`)).status).toBe(404);
    expect((await owner.api('POST', `/model/${id}/retry`)).status).toBe(409);
    expect([await credits(), await usage(), await releaseOf(id), await variantsOf(id)]).toEqual(before);
  });

  it('hangs wall art on the wall', async () => {
    const { modelId } = await make(
      { kind: 'wall-art', frame: 'oak', sizes: sizes({ A: '24 x 36 in' }) },
      { publish: true },
    );
    const { slices, size } = await releaseOf(modelId);
    expect([slices.placement.value.verticalPlacement, rounded(size)]).toEqual([true, [0.6096, 0.9144, 0.025]]);
  });

  it('previews for nothing, and names what is wrong with a photo', async () => {
    const before = await credits();
    const preview = async (bytes) =>
      owner.api('POST', '/generation/preview', {
        companyId: owner.companyId,
        upload: await owner.stage({ 'a.png': bytes }),
        recipe: RUG,
      });
    expect(atob((await preview(jpeg)).body.glb)).toMatch(/^glTF/);
    expect(await preview('<svg/>')).toMatchObject({
      status: 400,
      body: { message: expect.stringMatching(/^a.png: it is not a photo/) },
    });
    expect(await credits()).toBe(before);
  });

  it('does not remake another company’s model', async () => {
    const rival = await shopOwner(server);
    const request = {
      companyId: rival.companyId,
      upload: await rival.stage({ 'a.jpg': jpeg }),
      modelId: id,
      name: 'Mine',
      recipe: RUG,
    };
    expect((await rival.api('POST', '/generation', request)).status).toBe(404);
    expect(server.storedFiles().filter((path) => path.includes(`${rival.companyId}/${id}`))).toEqual([]);
  });
});

describe('furniture', () => {
  it('outlasts a busy provider, a failed task and a restart, and waits as a draft at its size', async () => {
    const before = await credits();
    meshy.next = { create: [429], poll: [500], download: [503], ending: ['FAILED', 'HELD'] };
    const started = await start(TABLE, { publish: true });
    const { modelId, reference } = started.body;
    const sent = `select 1 from generations where reference = '${reference}' and provider_task != ''`;
    await vi.waitUntil(async () => meshy.created.length === 3 && (await server.sql(sent)).length, PATIENT);
    expect(await start(TABLE, { modelId })).toMatchObject({ status: 409 });
    await server.restart();
    meshy.released = true;

    expect(await ended(started)).toMatchObject({ state: 'done', warnings: [] });
    expect(meshy.created).toHaveLength(3);
    expect(meshy.created[2].texture_model).toBeTruthy();
    expect(await variantsOf(modelId)).toEqual([[0, 'T', 2, 0.98, 0.52]]);
    expect([(await get(`/model/${modelId}`)).status, await credits()]).toEqual(['DRAFT', before - 50]);
  });

  it.each([
    ['a second failed task', { ending: ['FAILED', 'FAILED'] }, 2, /No object found/],
    ['an answer that leaves it unknown whether a task began', { create: [500] }, 1, /Meshy answered 500/],
    ['an empty account', { create: [402] }, 1, /no credit left/],
    ['a photo that is moderated', { create: [[403, 'moderation_blocked_nsfw']] }, 1, /refused this photo/],
    ['a task that is moderated', { ending: ['MODERATED'] }, 1, /refused this photo/],
    ['another refusal', { create: [[403, 'plan_required']] }, 1, /403: plan required/],
    ['an expired result', { download: [403] }, 1, /could not be fetched/],
  ])('gives up and refunds after %s', async (_, next, creates, cause) => {
    const before = [await credits(), await usage()];
    Object.assign(meshy, { created: [], next: { ...meshy.next, ...next } });
    const { state, error, modelId } = await make(TABLE);
    expect([state, error, meshy.created.length]).toEqual(['failed', expect.stringMatching(cause), creates]);
    expect([await credits(), await usage()]).toEqual(before);
    await vi.waitUntil(() => !server.storedFiles().some((path) => path.includes(modelId)), PATIENT);
  });

  it('needs three sides', async () => {
    expect((await make({ ...RUG, kind: 'furniture' })).refused).toMatch(/width, depth and height/);
  });

  it('times out, and refuses when credits are short', async () => {
    await server.restart({
      PLINTH_PROVIDER_SECONDS: '1',
      PLINTH_STRIPE_KEY: '',
      PLINTH_STRIPE_WEBHOOK_SECRET: '',
      PLINTH_WELCOME_CREDITS: '50',
    });
    owner = await shopOwner(server);
    expect(await offer()).toEqual({ prices: { rug: 0, 'wall-art': 0, furniture: 50 }, credits: 50 });
    Object.assign(meshy, { released: false, next: { ...meshy.next, ending: ['HELD'] } });
    expect(await make(TABLE)).toMatchObject({ state: 'failed', error: 'The provider made no model within 1 seconds.' });
    expect(await credits()).toBe(50);

    await server.sql(`update credit_entries set balance = 49 where company_id = '${owner.companyId}'`);
    const before = await usage();
    expect([(await start(TABLE)).status, await usage()]).toEqual([402, before]);
  });

  it('is not offered without a provider, and costs nothing', async () => {
    await server.restart({ PLINTH_MESHY_KEY: '' });
    expect((await make(TABLE)).refused).toMatch(/needs an image-to-3D provider/);
    expect(await offer()).toEqual({ prices: { rug: 50, 'wall-art': 50 }, credits: 49 });
  });
});
