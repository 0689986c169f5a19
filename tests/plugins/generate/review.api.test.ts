import sharp from 'sharp';
import { afterAll, beforeAll, describe, expect, it, vi } from 'vitest';
import { parseSize } from '../../../src/plugins/generate/contract/dimensions';
import { fingerprint } from '../../../src/plugins/generate/many/fingerprints';
import { shopOwner } from '../../support/client';
import { PATIENT } from '../../support/patience';
import { INKS, photo } from '../../support/photos';
import { startServer } from '../../support/server';
import { modelWithSkus } from '../../support/shopify/merchant';
import { rugInRoom } from './stock-list';

let server;
let owner;
let jpeg;
beforeAll(async () => {
  server = await startServer({ PLINTH_DEFAULT_PLAN: 'ENTERPRISE' });
  owner = await shopOwner(server);
  jpeg = await photo({ margin: 20 }).jpeg().toBuffer();
});
afterAll(() => server.remove());

const rug = (...skus) => ({
  kind: 'rug',
  sizes: skus.map((sku, at) => ({ sku, size: parseSize(`${160 + at * 5}x230 cm`).size })),
});
const post = (path, body, as = owner) => as.api('POST', `/generation${path}`, { companyId: as.companyId, ...body });
const match = async (name, skus = []) => (await post('/matches', { products: [{ name, skus }] })).body.items[0];

async function make(name, recipe, { bytes = jpeg, ...more } = {}) {
  const upload = await owner.stage({ 'photo.jpg': bytes });
  await post('', { upload, name, recipe, ...more });
  return vi.waitUntil(async () => {
    const { body } = await owner.api('GET', `/company/${owner.companyId}/generations?references=${upload}`);
    return body.items[0].state !== 'working' && body.items[0];
  }, PATIENT);
}

/** The ink nearest to each quarter of a picture, row by row. */
async function inksOf(dataUrl) {
  const image = sharp(Buffer.from(dataUrl.split(',')[1], 'base64'));
  const data = await image.resize(5, 5, { fit: 'fill', kernel: 'nearest' }).ensureAlpha().raw().toBuffer();
  return [6, 8, 16, 18].map((at) => {
    const away = ([, ink]) => Math.hypot(...ink.map((value, channel) => value - data[at * 4 + channel]));
    return Object.entries(INKS).toSorted((a, b) => away(a) - away(b))[0][0];
  });
}

describe('a review', () => {
  it.each(['rug', 'wall-art'])('shows a %s straight on, in the sizes that are asked for', async (kind) => {
    const upload = await owner.stage({ 'photo.jpg': await photo().jpeg().toBuffer() });
    const { body } = await post('/review', { upload, recipe: { ...rug('A', 'B'), kind }, draw: [1] });
    expect(body.sizes[0].result).toBeUndefined();
    for (const picture of [body.photo, body.sizes[1].result]) expect(await inksOf(picture)).toEqual(Object.keys(INKS));
  });

  it('names a damaged photo', async () => {
    const upload = await owner.stage({ 'torn.jpg': jpeg.subarray(0, 900) });
    const { status, body } = await post('/review', { upload, recipe: rug('A') });
    expect([status, body.message]).toEqual([400, expect.stringContaining('torn.jpg')]);
  });

  it('has doubts until a person has let the product go live, and shows it to no other company', async () => {
    const bytes = await rugInRoom();
    const upload = await owner.stage({ 'room.jpg': bytes });
    const doubtsOf = async (source) =>
      (await post('/review', { ...source, recipe: rug('R'), draw: [] })).body.sizes[0].doubts;
    expect(await doubtsOf({ upload })).not.toEqual([]);
    const { modelId } = await make('Room', rug('R'), { bytes, publish: true, checked: true });
    expect(await doubtsOf({ modelId })).toEqual([]);
    const stranger = await shopOwner(server);
    expect((await post('/review', { modelId, upload, recipe: rug('R') }, stranger)).status).toBe(400);
    expect(
      (await post('/matches', { products: [{ modelId, name: 'Room', skus: ['R'] }] }, stranger)).body.items,
    ).toEqual([{}]);
  });
});

describe('a product is matched', () => {
  it('by SKU before its name, with the fingerprint that a browser gives its photo', async () => {
    const { modelId } = await make('Alba', rug('ALBA-1', 'ALBA-2'));
    await make('Heriz', rug('HERIZ-1'));
    expect((await match('Heriz', ['new', 'alba-2'])).product).toMatchObject({
      modelId,
      matchedBy: 'sku',
      status: 'draft',
      facts: { photo: await fingerprint({ path: 'other.jpg', file: new Blob([jpeg]) }) },
    });
    expect((await match('ALBA', ['new'])).product).toMatchObject({ modelId, matchedBy: 'name' });
    expect(await match('Other', ['Alba', '160 × 230 cm'])).toEqual({});
    expect(await match('Alba', ['ALBA-1', 'HERIZ-1'])).toEqual({
      conflict: { about: 'several', names: ['Alba', 'Heriz'] },
    });
  });

  it('to no model that was uploaded as a 3D file', async () => {
    await modelWithSkus(owner, 'Old print', ['c1']);
    expect(await match('Print', ['C1'])).toEqual({ conflict: { about: 'uploaded', names: ['Old print'] } });
  });

  it('with what the spreadsheet said last, unless that order failed', async () => {
    const facts = (shape) => ({ name: 'Konya', recipe: { ...rug('K'), shape } });
    const { modelId, reference } = await make('Konya', rug('K'));
    await post('/imported', { reference, facts: facts('runner') });
    const failed = await make('Konya', rug('K'), { modelId, bytes: jpeg.subarray(0, 900) });
    await post('/imported', { reference: failed.reference, facts: facts('oval') });
    expect((await match('Konya')).product.imported).toEqual(facts('runner'));
  });
});
