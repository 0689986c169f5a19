import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { shopOwner } from '../support/client';
import { boxGlb } from '../support/models';
import { startServer } from '../support/server';

const NAMES = ['Çalışma masası', 'Café 100% chair', 'Oak_stool', 'Lamp'];
let server;
let api;
let companyId;
const ids = [];
beforeAll(async () => {
  server = await startServer();
  const owner = await shopOwner(server);
  ({ api, companyId } = owner);
  for (const name of NAMES) ids.push((await owner.upload({ 'box.glb': await boxGlb() }, { name })).id);
});
afterAll(() => server.remove());

const search = async (query) => (await api('GET', `/search-models/${companyId}?${new URLSearchParams(query)}`)).body;
const namesIn = ({ items }) => items.map(({ name }) => name);

describe('the library', () => {
  it.each([
    ['CALISMA', [NAMES[0]]],
    [' cafe ', [NAMES[1]]],
    ['%', [NAMES[1]]],
    ['_', [NAMES[2]]],
    ["' or 1=1 --", []],
  ])('finds %j', async (searchString, names) => {
    expect(namesIn(await search({ searchString }))).toEqual(names);
    expect(
      (await api('GET', `/search-models-count/${companyId}?${new URLSearchParams({ searchString })}`)).body.count,
    ).toBe(names.length);
  });

  it.each([
    ['oldest', NAMES],
    ['newest', NAMES.toReversed()],
  ])('pages %s first', async (sortBy, names) => {
    const first = await search({ sortBy, limit: 3 });
    const second = await search({ sortBy, limit: 3, lastIndexKey: first.lastIndexKey });
    expect([...namesIn(first), ...namesIn(second), second.lastIndexKey]).toEqual([...names, undefined]);
  });

  it('refuses a cursor that it did not give', async () => {
    expect((await search({ lastIndexKey: 'abc' })).message).toMatch(/lastIndexKey/);
  });
});

describe('settings', () => {
  const sceneOf = async (id) => (await api('GET', `/model/${id}/scene`)).body;
  const withSlice = (document, key, value) => ({
    ...document,
    slices: { ...document.slices, [key]: { version: 1, value } },
  });

  it("start at the specification's defaults", async () => {
    expect((await api('GET', `/modelSetting/${ids[0]}?userUuid=${companyId}&variant=0`)).body).toMatchObject({
      uuid: ids[0],
      companyId,
      directIntensity: 4.4,
      ambientIntensity: 0.5,
      fov: 60,
      shadowSoftness: 1,
      shadowOpacity: 0.2,
      cameraXpositionFactor: 2,
      cameraYpositionFactor: -14,
      cameraZpositionFactor: 1.5,
      variantSettings: [{ index: 0, directIntensity: 4.4 }],
    });
  });

  it('can be read, changed in either place, and posted back', async () => {
    const config = (await api('GET', `/modelSetting/${ids[0]}`)).body;
    config.variantSettings[0].backgroundColor = '#AABBCC';
    const { body } = await api('POST', '/modelSetting', { ...config, fov: 30, ambientIntensity: 2 });
    expect(body).toMatchObject({ fov: 30, ambientIntensity: 2, backgroundColor: 'aabbcc', revision: 1 });
    expect((await api('POST', '/modelSetting', { uuid: ids[0], fov: 500 })).body.message).toMatch(/fov/);
  });

  it('refuse a save that builds on an old revision', async () => {
    const { document } = await sceneOf(ids[1]);
    const save = (shadowOpacity) =>
      api('PUT', `/model/${ids[1]}/scene`, {
        revision: 0,
        document: withSlice(document, 'shadows', { shadowOpacity }),
      });
    const replies = await Promise.all([save(1), save(2)]);
    expect(replies.map(({ status }) => status).toSorted()).toEqual([200, 409]);
    expect((await api('GET', `/modelSetting/${ids[1]}`)).body.shadowOpacity).toBe(replies[0].status === 200 ? 1 : 2);
  });

  it('are stored as their schema gives them', async () => {
    const { document } = await sceneOf(ids[3]);
    document.variants[0].slices.lighting = { version: 1, value: { backgroundColor: '#FF0000' } };
    await api('PUT', `/model/${ids[3]}/scene`, { revision: 0, document });
    expect((await api('GET', `/modelSetting/${ids[3]}`)).body.backgroundColor).toBe('ff0000');
  });

  it('refuse an invalid slice and an empty name, and keep a slice that no plugin knows', async () => {
    const { document } = await sceneOf(ids[2]);
    const save = (key, value) =>
      api('PUT', `/model/${ids[2]}/scene`, { revision: 0, document: withSlice(document, key, value) });
    expect(await save('shadows', { shadowOpacity: 'dark' })).toMatchObject({
      status: 400,
      body: { message: expect.stringMatching(/shadowOpacity/) },
    });
    expect((await save('details', { name: ' ' })).body.message).toBe('Please set a name for the model');
    await save('ruler', { marks: [1, 2] });
    await api('POST', '/model', { id: ids[2], companyId, name: 'Bench', categories: ['Outdoor'] });
    expect(await sceneOf(ids[2])).toMatchObject({
      model: { name: 'Bench', categories: ['Outdoor'] },
      document: { slices: { ruler: { value: { marks: [1, 2] } } } },
    });
  });
});
