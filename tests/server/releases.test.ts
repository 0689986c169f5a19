import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { shopOwner } from '../support/client';
import { boxGlb } from '../support/models';
import { PATIENT } from '../support/patience';
import { startServer } from '../support/server';

let server;
let owner;
let id;
beforeAll(async () => {
  server = await startServer();
  owner = await shopOwner(server);
  ({ id } = await owner.upload({ 'box.glb': await boxGlb() }));
  const { model, document } = (await call('GET', 'scene')).body;
  document.variants.push({ index: 1, slices: {} });
  await call('PUT', 'scene', { revision: model.revision, document });
});
afterAll(() => server.remove());

const call = (method, path, body?) => owner.api(method, `/model/${id}/${path}`, body);
const record = async () => (await owner.api('GET', `/model/${id}`)).body;
const edit = async (fields) =>
  expect((await owner.api('POST', '/modelSetting', { uuid: id, ...fields })).status).toBe(200);
const cdn = (path, model = id) => `${server.url}/cdn/${owner.companyId}/${model}/${path}`;
const statusOf = async (url) => (await fetch(url, { method: 'HEAD' })).status;
const release = async (model = id) => (await fetch(cdn('release.json', model))).json();
const posterOf = ({ variants }, model = id) => cdn(`parts/${variants[0].parts.poster.file}`, model);
const releases = async () => (await call('GET', 'releases')).body.items;

async function publish(variants?) {
  expect(await owner.finish((await call('POST', 'publish', { variants })).body.id)).toMatchObject({ state: 'done' });
  return release();
}

describe('publishing some variants', () => {
  it('shows no draft variant', async () => {
    expect((await call('POST', 'publish', { variants: [7] })).body.message).toBe('There is no variant 7');
    expect((await publish([1])).variants.map(({ index }) => index)).toEqual([1]);
    expect(await statusOf(cdn('0/glb/scene.glb'))).toBe(404);
    expect(await record()).toMatchObject({
      variantInfo: [{ status: 'DRAFT' }, { status: 'PUBLISHED' }],
      publication: { viewerUrl: expect.stringContaining('variant=1') },
    });
  });

  it('leaves the others as they are live, with the model-wide settings that they had', async () => {
    const [before] = (await release()).variants;
    await edit({ variant: 1, variantName: 'Not yet', shadowOpacity: 1 });
    const { variants, slices } = await publish([0]);
    expect(variants.map(({ index }) => index)).toEqual([0, 1]);
    expect(variants[1]).toMatchObject(before);
    expect([slices, variants[1].slices].map(({ shadows }) => shadows.value.shadowOpacity)).toEqual([1, 0.2]);
    expect((await record()).unpublishedChanges).toBe(true);
  });
});

describe('the origin', () => {
  it('serves an earlier release’s parts, and stops at once for one that is rolled back or unpublished', async () => {
    const earlier = await release();
    for (const variant of [0, 1]) await edit({ variant, backgroundColor: '102030' });
    const later = await publish();
    const served = () => Promise.all([earlier, later].map((each) => statusOf(posterOf(each))));
    expect(await served()).toEqual([200, 200]);
    const [newest, second] = await releases();
    expect(newest).toMatchObject({ live: true, publishedBy: 'Test User', variants: [{}, { name: 'Not yet' }] });

    await call('POST', 'rollBack', { release: second.id });
    expect([await release(), await served()]).toEqual([earlier, [200, 404]]);
    expect((await record()).unpublishedChanges).toBe(true);

    expect((await call('POST', 'unpublish')).body.status).toBe('DRAFT');
    expect([await statusOf(cdn('release.json')), await served()]).toEqual([404, [404, 404]]);
    const { token } = (await call('POST', 'preview', { of: second.id })).body;
    expect(await statusOf(posterOf(earlier, token))).toBe(200);

    await call('POST', 'rollBack', { release: newest.id });
    expect(await served()).toEqual([404, 200]);
    expect((await record()).unpublishedChanges).toBe(false);
    expect((await call('POST', 'rollBack', { release: id })).status).toBe(404);
  });
});

describe('a review link', () => {
  let link;

  it('shows the saved draft to anyone, AR included, and leaves it out of the live model', async () => {
    await edit({ backgroundColor: '405060' });
    link = (await call('POST', 'reviews', { days: 1 })).body;
    expect((await record()).status).toBe('PUBLISHED');
    await owner.finish(link.jobId);
    const draft = await release(link.token);
    expect(draft).toMatchObject({ modelId: link.token, review: true, variants: [{ background: '#405060' }, {}] });
    expect(JSON.stringify(draft) + (await (await fetch(link.url)).text())).not.toContain(id);
    const usdz = await fetch(cdn('0/usdz/scene.usdz', link.token));
    expect([usdz.status, usdz.headers.get('cache-control')]).toEqual([200, 'private, no-store']);
    expect([await statusOf(posterOf(draft, link.token)), await statusOf(posterOf(draft))]).toEqual([200, 404]);
  });

  it('follows a save, as the count of audit warnings does', async () => {
    await edit({ name: 'Second draft', statedWidth: 1.2 });
    await expect.poll(async () => (await release(link.token)).name, PATIENT).toBe('Second draft');
    expect((await record()).auditWarnings).toBe(1);
    expect((await call('GET', 'audit')).body.findings).toMatchObject([{ rule: 'stated-size', variants: [0] }]);
  });

  it('ends when it expires, when it is revoked, and while its model is deleted', async () => {
    const other = (await call('POST', 'reviews', {})).body;
    expect(other.jobId).toBeUndefined();
    expect((await call('POST', 'reviews', { days: 91 })).status).toBe(400);
    const statuses = () => Promise.all([link, other].map(({ url }) => statusOf(url)));
    await owner.api('DELETE', `/model/${id}/ALL`);
    expect(await statuses()).toEqual([404, 404]);
    await owner.api('POST', `/deleted-model/${id}/restore`);
    await server.sql(`update review_links set expires_at = 1 where token = '${link.token}'`);
    expect(await statuses()).toEqual([404, 200]);
    await call('DELETE', `reviews/${other.token}`);
    expect([await statuses(), (await call('GET', 'reviews')).body.items]).toEqual([[404, 404], []]);
  });
});

describe('in the background', () => {
  it('a draft is audited, and the parts that only unused builds name are removed', async () => {
    const stored = (file) => server.storedFiles().some((path) => path.includes(file));
    const [{ manifest }] = await server.sql("select manifest from builds where manifest like '%Second draft%'");
    const { file } = JSON.parse(manifest).variants[0].parts.poster;
    await edit({ backgroundColor: '102030', statedWidth: 1 });
    await server.restart({ PLINTH_AUDIT_SECONDS: '0' });
    await expect.poll(async () => (await record()).auditWarnings, PATIENT).toBe(0);

    await server.sql('update builds set created_at = 1');
    await server.restart();
    await expect.poll(() => stored(file), PATIENT).toBe(false);
    const kept = (await server.sql('select manifest from releases')).flatMap((row) =>
      row.manifest.match(/(?<="file":")[^"]+/g),
    );
    expect(kept.filter((name) => !stored(name))).toEqual([]);

    await edit({ backgroundColor: '405060' });
    expect(await statusOf(posterOf(await publish()))).toBe(200);
    expect(stored(file)).toBe(true);
  });
});

describe('the theme', () => {
  const setting = (method, body?) => owner.api(method, `/companySetting/${owner.companyId}`, body);

  it('starts as specified, reaches the viewer without a publish, and gives links their host', async () => {
    expect((await setting('GET')).body).toMatchObject({
      loadingColor: '#b77878',
      arBadgeBorderRadius: '60px',
      arBadgeHight: '35px',
    });
    await setting('PUT', { loadingColor: ' 00AA00' });
    await setting('PUT', { viewerUrl: 'https://3d.example.com/' });
    expect((await release()).theme).toMatchObject({ loadingColor: '#00aa00', variantBorderSelectedColor: '#b77878' });
    const links = [(await record()).publication.viewerUrl, (await call('POST', 'reviews', {})).body.url];
    expect(links.map((url) => url.split('?')[0])).toEqual(Array(2).fill('https://3d.example.com/viewer'));
  });

  it.each([
    { backgroundColor: 'red; display: none' },
    { arBadgeBorder: '1px solid url(x)' },
    { arBadgeHight: '900px' },
    { viewerUrl: 'javascript:alert(1)' },
  ])('refuses %j', async (change) => {
    expect(await setting('PUT', change)).toMatchObject({
      status: 400,
      body: { message: expect.stringContaining(Object.keys(change)[0]) },
    });
  });
});
