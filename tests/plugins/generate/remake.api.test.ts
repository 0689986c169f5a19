// A product that was made from a photo can be changed, and a doubtful one waits.
import { randomUUID } from 'node:crypto';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { parseSize } from '../../../src/plugins/generate/contract/dimensions';
import { macroOf, runBatch } from '../../support/batches';
import { apiOf, identityOf, shopOwner } from '../../support/client';
import { photo } from '../../support/photos';
import { unpackRelease } from '../../support/released';
import { onCluster, startServer } from '../../support/server';
import { editDocument } from '../../support/viewer';

let server;
let owner;
let onWhite;
let other;
/** The rug fills it, so it has no plain background. */
let filled;
beforeAll(async () => {
  server = await startServer({ PLINTH_DEFAULT_PLAN: 'ENTERPRISE', PLINTH_MAX_FILE_BYTES: '1000000' });
  owner = await shopOwner(server);
  [onWhite, other, filled] = await Promise.all(
    [{ margin: 20 }, { margin: 30 }, {}].map((options) => photo(options).jpeg().toBuffer()),
  );
});
afterAll(() => server.remove());

const CORNERS = [
  [0.1, 0.1],
  [0.9, 0.1],
  [0.9, 0.9],
  [0.1, 0.9],
];
const size = (sku, text, more = {}) => ({ sku, size: parseSize(text).size, ...more });
const M = size('M', '160x230');
const L = size('L', '200x290');
const get = async (path) => (await owner.api('GET', path)).body;

async function order(recipe, photos, more = {}) {
  const upload = photos ? await owner.stage(photos) : randomUUID();
  const body = { companyId: owner.companyId, upload, name: 'Kilim', recipe: { kind: 'rug', ...recipe }, ...more };
  const placed = await owner.api('POST', '/generation', body);
  if (placed.status !== 200) return { refused: placed.body.message };
  await owner.finish(placed.body.jobId);
  return (await get(`/company/${owner.companyId}/generations?references=${upload}`)).items[0];
}

const recipesOf = async (id) =>
  (await get(`/model/${id}/scene`)).document.variants.map(({ slices }) => slices.photo.value.madeFrom);
const liveSkus = async (id) => {
  const answer = await fetch(`${server.url}/cdn/${id}/release.json`);
  return answer.ok ? (await answer.json()).variants.map(({ sku }) => sku) : [];
};
const codesOf = ({ warningDetails }) => warningDetails.map(({ code }) => code);

describe('making a product again', () => {
  it('needs no photo, and keeps the corners and options that are not named', async () => {
    const { modelId } = await order({ corners: CORNERS, shape: 'oval', sizes: [M] }, { 'a.jpg': onWhite });
    await order({ sizes: [M, L] }, undefined, { modelId });
    const kept = { photo: { path: 'a.jpg' }, options: { corners: CORNERS, shape: 'oval' } };
    expect(await recipesOf(modelId)).toMatchObject([kept, { ...kept, size: L.size }]);

    await order({ sizes: [M, L] }, { 'b.jpg': other }, { modelId });
    const [{ photo: replaced, options }] = await recipesOf(modelId);
    expect([replaced.path, options]).toEqual(['b.jpg', { shape: 'oval' }]);
  });

  it('keeps a size’s own photo until it is taken away', async () => {
    const ownOf = async (id) => (await recipesOf(id)).map(({ own }) => own && [own.photo.path, own.corners]);
    const large = { ...L, photo: 'large.jpg', corners: CORNERS };
    const { modelId } = await order({ sizes: [M, large] }, { 'large.jpg': other, 'a.jpg': onWhite });
    await order({ sizes: [L, M] }, undefined, { modelId });
    expect(await ownOf(modelId)).toEqual([['large.jpg', CORNERS], undefined]);
    await order({ sizes: [{ ...L, photo: null }, M] }, undefined, { modelId });
    expect(await ownOf(modelId)).toEqual([undefined, undefined]);

    expect(await order({ sizes: [{ ...M, photo: 'none.jpg' }] }, undefined, { modelId })).toEqual({
      refused: 'none.jpg: Plinth does not have this photo. Choose it again.',
    });
    expect(await order({ sizes: [M] }, undefined)).toEqual({ refused: 'Upload one photo first' });
  });

  it('refuses photos that are too large together', async () => {
    const names = ['a', 'b', 'c', 'd', 'e', 'f'].map((name) => `${name}.jpg`);
    const sizes = names.slice(1).map((name, at) => size('', `${at + 1} x 2 m`, { photo: name }));
    const photos = Object.fromEntries(names.map((name) => [name, Buffer.alloc(900_000)]));
    expect((await order({ sizes }, photos)).refused).toMatch(/more than 5 MB together/);
  });

  it('gives shoppers and settings nothing of the recipe', async () => {
    const { modelId } = await order({ sizes: [size('P', '160x230')] }, { 'secret.jpg': onWhite }, { publish: true });
    await owner.api('POST', '/modelSetting', { uuid: modelId, companyId: owner.companyId, madeFrom: null });
    const shown = [await (await fetch(`${server.url}/cdn/${modelId}/release.json`)).json()];
    expect(JSON.stringify([shown, await get(`/modelSetting/${modelId}`)])).not.toMatch(/madeFrom|secret\.jpg/);
    expect(await recipesOf(modelId)).toMatchObject([{ photo: { path: 'secret.jpg' } }]);
  });

  it('gives a copy of a size the new photo too', async () => {
    const { modelId } = await order({ sizes: [M, L] }, { 'a.jpg': onWhite });
    await editDocument(owner, modelId, (scene, slice) => {
      const slices = { ...scene.variants[1].slices, variant: slice({ variantName: 'Faded' }) };
      scene.variants.push({ ...scene.variants[1], index: 2, slices });
    });
    await order({ sizes: [M, L] }, { 'b.jpg': filled }, { modelId });
    const [, large, copy] = (await get(`/model/${modelId}/scene`)).document.variants;
    expect([copy.source, copy.slices.variant.value.variantName]).toEqual([large.source, 'Faded']);
  });
});

describe('a doubtful result', () => {
  it('waits as a draft and says why, until a person has looked at it', async () => {
    const first = size('D-1', '160x230');
    const held = await order({ sizes: [first] }, { 'a.jpg': filled }, { publish: true });
    const { modelId } = held;
    expect([held.published, codesOf(held)]).toEqual([
      false,
      expect.arrayContaining(['generation.backgroundKept', 'generation.inDoubt']),
    ]);
    expect(await liveSkus(modelId)).toEqual([]);
    const again = { modelId, publish: true, unattended: true };
    expect(await order({ sizes: [first] }, undefined, { ...again, checked: true })).toMatchObject({ published: true });

    // The same photo raises the same doubt, which was settled.
    const sizes = [first, size('D-2', '200x290')];
    expect(await order({ sizes }, undefined, again)).toMatchObject({ published: true });
    const another = await photo({ design: 'sunset' }).jpeg().toBuffer();
    const more = [...sizes, size('D-3', '120x170')];
    expect(await order({ sizes: more }, { 'b.jpg': another }, again)).toMatchObject({ published: false });
    expect(await liveSkus(modelId)).toEqual(['D-1', 'D-2']);
    // Nor does the next import carry it along.
    expect(codesOf(await order({ sizes: more }, undefined, again))).toContain('generation.waitsWithDraft');
    expect(await liveSkus(modelId)).toEqual(['D-1', 'D-2']);
  });

  it('is left out of a batch, until it has been published by itself', async () => {
    const { modelId } = await order({ sizes: [size('B-1', '160x230')] }, { 'a.jpg': filled });
    const { modelId: checked } = await order(
      { sizes: [size('B-2', '160x230')] },
      { 'a.jpg': filled },
      { checked: true },
    );
    const publishAll = () => runBatch(owner, { models: [modelId, checked], macro: macroOf(['publishing.publish']) });
    expect(JSON.stringify(await publishAll())).toContain('Open it, look at it');
    expect([await liveSkus(modelId), await liveSkus(checked)]).toEqual([[], ['B-2']]);

    await owner.publish(modelId);
    await owner.api('POST', `/model/${modelId}/unpublish`);
    await publishAll();
    expect(await liveSkus(modelId)).toEqual(['B-1']);
  });
});

describe('sources for the editor', () => {
  it('are made once for a recipe, change no document, and are only for a product from a photo', async () => {
    const { modelId } = await order({ sizes: [M] }, { 'a.jpg': onWhite });
    const before = await get(`/model/${modelId}/scene`);
    const make = (recipe, more = {}) =>
      owner.api('POST', `/model/${modelId}/photo-sources`, { recipe: { kind: 'rug', sizes: [L], ...recipe }, ...more });
    const { body } = await make();
    await owner.finish(body.jobId);
    const after = await get(`/model/${modelId}/scene`);
    expect(after.sources[body.sizes[0].source].facts.size[0]).toBeCloseTo(2);
    expect([after.document, after.model.revision]).toEqual([before.document, before.model.revision]);
    expect((await make()).body).toEqual({ sizes: body.sizes });

    const { modelId: neighbour } = await order({ sizes: [M] }, { 'b.jpg': other });
    const [{ photo: foreign }] = await recipesOf(neighbour);
    expect((await make({}, { photo: foreign })).status).toBe(400);
    expect((await make({ kind: 'furniture', sizes: [size('', '80x90x75 cm')] })).status).toBe(400);
  });
});

it.skipIf(onCluster)(
  'leaves a product of 190e4cd as it is, until it is made again from the photo that it has',
  async () => {
    let facts;
    const prepare = ({ PLINTH_DATA }) => void (facts = unpackRelease('190e4cd.zip', 'data', PLINTH_DATA));
    const old = await startServer({}, { prepare });
    onTestFinished(() => old.remove());
    const api = apiOf(old, (await (await identityOf(old)).signIn(facts.email)).getIdToken().getJwtToken());
    const [{ id, company_id: companyId, source }] = await old.sql(`select * from models where name = 'Rug'`);
    const scene = async () => (await api('GET', `/model/${id}/scene`)).body;
    const before = await scene();
    expect([before.file, before.model.revision]).toEqual([JSON.parse(source).file, 1]);

    const sizes = [1, 2, 3].map((width) => ({ size: { width, length: 1.5 * width } }));
    const request = { companyId, upload: randomUUID(), modelId: id, name: 'Rug', recipe: { kind: 'rug', sizes } };
    await api('POST', '/generation', request);
    await expect.poll(async () => (await scene()).model.revision, { timeout: 60_000 }).toBe(2);
    expect(
      (await scene()).document.variants.map(({ index, slices }) => [index, slices.photo.value.madeFrom]),
    ).toMatchObject(sizes.map(({ size: made }, index) => [index, { size: made, photo: { path: 'rug.jpg' } }]));
  },
);
