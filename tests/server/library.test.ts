import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { copyModel, failJob, holdJobs } from '../support/catalogue';
import { shopOwner } from '../support/client';
import { boxGlb } from '../support/models';
import { PATIENT } from '../support/patience';
import { startServer } from '../support/server';

const DAY = 86_400_000;
let server;
let owner;
let crate;
let publication;
beforeAll(async () => {
  server = await startServer();
  owner = await shopOwner(server);
  crate = (await owner.upload({ 'Crate.glb': await boxGlb() })).id;
  publication = await owner.publish(crate);
});
afterAll(() => server.remove());

const ask = (route, query) => owner.api('GET', `/${route}/${owner.companyId}?${new URLSearchParams(query)}`);
const search = async (query = {}) => (await ask('search-models', query)).body;
const count = async (query = {}) => (await ask('search-models-count', query)).body.count;
const modelOf = async (id) => (await owner.api('GET', `/model/${id}`)).body;
const filesOf = (id) => server.storedFiles().filter((path) => path.includes(id));
const usage = async ({ api, companyId } = owner) => {
  const { modelCount, storageBytes } = (await api('GET', `/company/${companyId}`)).body;
  return { modelCount, storageBytes };
};

/** The names that a query finds, once its count has agreed. */
async function namesFor(query) {
  const { items } = await search({ limit: 100, ...query });
  expect(await count(query)).toBe(items.length);
  return items.map(({ name }) => name).toSorted();
}

describe('search and filters', () => {
  let ids;
  beforeAll(async () => {
    ids = await copyModel(server, crate, [
      { name: 'IŞIK Lambası', categories: '["living","Office"]', colours: '["white"]', audit_warnings: 2 },
      { name: 'İnce "Oak" table', categories: '["Kitchen & Dining"]', colours: '["brown","white"]' },
      { name: 'كُرْسِيّ oak', categories: '["Office"]', colours: '["red"]' },
    ]);
    await server.sql(
      `update models set source = replace(source, '"format":"glb"', '"format":"fbx"') where id = '${ids[1]}'`,
    );
  });

  it.each([
    [{ searchString: 'ışık LAMBASI' }, ['IŞIK Lambası']],
    [{ searchString: 'isik' }, ['IŞIK Lambası']],
    [{ searchString: 'TABLE  ince' }, ['İnce "Oak" table']],
    [{ searchString: '"oak' }, ['İnce "Oak" table']],
    [{ searchString: 'كرسي' }, ['كُرْسِيّ oak']],
    [{ searchString: 'oak in' }, ['İnce "Oak" table']],
    [{ searchString: 'LE' }, ['İnce "Oak" table']],
    [{ searchString: 'k ي' }, ['كُرْسِيّ oak']],
    [{ searchString: 'zz' }, []],
    [{ searchString: 'oak OR crate*' }, []],
    [{ categories: 'Kitchen & Dining,living' }, ['IŞIK Lambası', 'İnce "Oak" table']],
    [{ categories: 'office', color: 'white' }, ['IŞIK Lambası']],
    [{ searchString: 'oak', color: 'red' }, ['كُرْسِيّ oak']],
    [{ fileType: 'FBX,obj' }, ['İnce "Oak" table']],
    [{ status: 'PUBLISHED' }, ['Crate']],
    [{ status: 'DRAFT', fileType: 'glb' }, ['IŞIK Lambası', 'كُرْسِيّ oak']],
    [{ status: 'PENDING' }, []],
    [{ needsWork: 'warnings', status: 'DRAFT' }, ['IŞIK Lambası']],
  ])('finds %j', async (query, names) => {
    expect(await namesFor(query)).toEqual(names);
  });

  it('takes a filter as a repeated parameter, and names one that is wrong', async () => {
    expect((await search('categories=living&categories=Office')).items).toHaveLength(2);
    for (const query of [{ color: 'mauve' }, { sortBy: 'name' }, { searchString: 'a'.repeat(201) }, { limit: 101 }])
      expect(await ask('search-models', query)).toMatchObject({
        status: 400,
        body: { message: expect.stringContaining(Object.keys(query)[0]) },
      });
  });

  it('finds a model by its new name, variant name and SKU, and says who changed it and when', async () => {
    const before = Date.now();
    await owner.api('POST', '/modelSetting', { uuid: ids[0], name: 'Sconce', variantName: 'Crème', sku: 'SC-0042' });
    for (const searchString of ['sconce', 'CREME', 'c-004', '42', '2'])
      expect(await namesFor({ searchString })).toEqual(['Sconce']);
    expect(await namesFor({ searchString: 'isik' })).toEqual([]);
    const { items, viewerBaseUrl } = await search({ sortBy: 'changed' });
    expect(items[0]).toMatchObject({ name: 'Sconce', updatedBy: 'Test User', auditWarnings: 2 });
    expect(items[0].updatedTime).toBeGreaterThanOrEqual(before);
    expect(viewerBaseUrl).toBe(`${server.url}/viewer`);
  });

  it('pages by 15 through more matches than the index lists, each once, also when their times are equal', async () => {
    const stools = Array.from({ length: 320 }, (_, at) => ({
      name: `Stool ${at}`,
      created_at: at >> 3,
      updated_at: 7,
    }));
    const made = await copyModel(server, crate, stools);
    expect((await search()).items).toHaveLength(15);
    for (const sortBy of ['newest', 'oldest', 'changed']) {
      const seen = [];
      for (let from = {}; from;) {
        const { items, lastIndexKey } = await search({ searchString: 'stool', sortBy, limit: 100, ...from });
        seen.push(...items.map(({ id }) => id));
        from = lastIndexKey && { lastIndexKey };
      }
      expect(seen.toSorted()).toEqual(made.toSorted());
    }
    const stool = { searchString: 'stool' };
    expect(await namesFor({ searchString: 'stool 99' })).toEqual(['Stool 199', 'Stool 299', 'Stool 99']);
    expect([await count(), await count(stool), await count({ ...stool, upTo: 100 })]).toEqual([324, 320, 100]);
  });
});

describe('jobs', () => {
  it('shows a failure with its cause, and runs the job again', async () => {
    await failJob(server, crate, 'publish', 'The disk is full');
    const { job } = await modelOf(crate);
    expect(job).toMatchObject({ kind: 'publish', state: 'failed', error: 'The disk is full' });
    expect(await namesFor({ needsWork: 'failed' })).toEqual(['Crate']);

    const release = await holdJobs(server, owner, crate);
    const queued = { id: job.id, kind: 'publish', state: 'queued' };
    expect((await owner.api('POST', `/model/${crate}/retry`)).body.job).toMatchObject(queued);
    expect((await ask('model-jobs')).body).toMatchObject({ [crate]: queued });
    await release();
    expect(await owner.finish(job.id)).toMatchObject({ state: 'done' });
    expect([(await modelOf(crate)).job, (await ask('model-jobs')).body]).toEqual([undefined, {}]);
    expect((await owner.api('POST', `/model/${crate}/retry`)).status).toBe(409);
  });

  it('drops a failure once the model is saved, which then has unpublished changes', async () => {
    await failJob(server, crate, 'publish', 'The disk is full');
    expect(await namesFor({ needsWork: 'changes' })).toEqual([]);
    await owner.api('POST', '/modelSetting', { uuid: crate, fov: 30 });
    expect([await namesFor({ needsWork: 'failed' }), await namesFor({ needsWork: 'changes' })]).toEqual([
      [],
      ['Crate'],
    ]);
    expect(await modelOf(crate)).toMatchObject({ status: 'PUBLISHED', unpublishedChanges: true });
  });
});

describe('deleting', () => {
  const statuses = () =>
    Promise.all([publication.viewerUrl, publication.files.web].map(async (url) => (await fetch(url)).status));

  it('takes a model off the web at once, cancels its publish, and restores it as it was', async () => {
    const before = await usage();
    const release = await holdJobs(server, owner, crate);
    const job = (await owner.api('POST', `/model/${crate}/publish`)).body;
    await owner.api('DELETE', `/model/${crate}/ALL`);
    await release();
    expect(await statuses()).toEqual([404, 404]);
    expect(await owner.finish(job.id)).toMatchObject({ state: 'failed', error: 'The model was deleted' });
    expect((await owner.api('DELETE', `/model/${crate}/ALL`)).status).toBe(404);
    expect(await usage()).toEqual({ modelCount: before.modelCount - 1, storageBytes: 0 });
    expect([await namesFor({ searchString: 'crate' }), await namesFor({ deleted: true })]).toEqual([[], ['Crate']]);
    expect(((await search({ deleted: true })).items[0].purgeTime - Date.now()) / DAY).toBeCloseTo(30, 1);

    const restored = (await owner.api('POST', `/deleted-model/${crate}/restore`)).body;
    expect([restored.status, restored.job, await statuses(), await usage()]).toEqual([
      'PUBLISHED',
      undefined,
      [200, 200],
      before,
    ]);
    expect((await owner.api('POST', `/deleted-model/${crate}/restore`)).status).toBe(404);
    expect((await owner.api('DELETE', `/deleted-model/${crate}`)).status).toBe(404);
  });

  it('finishes a first conversion, restores only within the quota, and removes for good on request', async () => {
    const basic = await shopOwner(server);
    const id = await basic.stage({ 'box.glb': await boxGlb() });
    const release = await holdJobs(server, basic, id);
    const { jobId, status } = (await basic.api('POST', '/model', { id, companyId: basic.companyId })).body;
    const pending = await basic.api('GET', `/search-models/${basic.companyId}?status=PENDING`);
    expect([status, pending.body.items.length]).toEqual(['PENDING', 1]);
    await basic.api('DELETE', `/model/${id}/ALL`);
    await release();
    expect(await basic.finish(jobId)).toMatchObject({ state: 'done' });

    await copyModel(
      server,
      id,
      [1, 2, 3, 4, 5].map((at) => ({ name: `Box ${at}` })),
    );
    expect((await basic.api('POST', `/deleted-model/${id}/restore`)).status).toBe(402);
    expect(filesOf(id)).not.toEqual([]);
    expect((await basic.api('DELETE', `/deleted-model/${id}`)).status).toBe(200);
    expect([filesOf(id), await usage(basic)]).toEqual([[], { modelCount: 5, storageBytes: 0 }]);
  });

  it('purges a model after 30 days, and no sooner', async () => {
    const [recent] = await copyModel(server, crate, [{ name: 'Recent' }]);
    for (const [id, days] of [
      [crate, 30.01],
      [recent, 29.99],
    ]) {
      await owner.api('DELETE', `/model/${id}/ALL`);
      await server.sql(`update models set deleted_at = ${Math.round(Date.now() - days * DAY)} where id = '${id}'`);
    }
    const before = await usage();
    expect(await namesFor({ deleted: true })).toEqual(['Recent']);
    expect((await owner.api('POST', `/deleted-model/${crate}/restore`)).status).toBe(404);

    await server.restart();
    await expect
      .poll(() => server.sql('select name from models where deleted_at is not null'), PATIENT)
      .toEqual([{ name: 'Recent' }]);
    expect([filesOf(crate), await usage()]).toEqual([[], before]);
  });
});
