// A publish names what it puts live, and whatever was asked for last wins.
import { randomUUID } from 'node:crypto';
import { describe, expect, it } from 'vitest';
import { ended, macroOf, runBatch } from '../support/batches';
import { holdJobs } from '../support/catalogue';
import { colleague } from '../support/identity';
import { PATIENT } from '../support/patience';
import { rounded } from '../support/pipeline';
import { modelWithSkus, smallPhoto } from '../support/shopify/merchant';
import { setUpStaff } from '../support/staff';

const staff = setUpStaff();
const hold = ({ id }) => holdJobs(staff.server, staff.owner, id);
const withVariants = async (count = 1) => staff.model(await modelWithSkus(staff.owner, 'Crate', Array(count).fill('')));
const altTextOf = async (model) => (await model.release())?.slices.details.value.altText;

describe('a publish', () => {
  it('is refused for a revision that is not the saved one, and without one takes what is saved', async () => {
    const model = await withVariants();
    const { revision } = await model.record();
    await model.edit({ altText: 'Half done' });
    await expect(model.publish({ revision })).rejects.toThrow(/saved/);
    expect(await model.release()).toBeUndefined();
    await model.publish();
    expect(await altTextOf(model)).toBe('Half done');
  });

  it.each([
    ['unpublish', undefined],
    ['rollBack', 'First'],
  ])('gives way to a later %s, and is no failure to look into', async (action, expected) => {
    const model = await withVariants();
    await model.edit({ altText: 'First' });
    await model.publish();
    const [{ id: release }] = (await model.call('GET', '/releases')).body.items;
    await model.edit({ altText: 'Second' });
    const letGo = await hold(model);
    const { body: job } = await model.call('POST', '/publish');
    await model.call('POST', `/${action}`, { release });
    await letGo();
    expect((await staff.owner.finish(job.id)).errorDetail.code).toBe('publish.superseded');
    expect([await altTextOf(model), (await model.record()).job]).toEqual([expected, undefined]);
    await model.publish();
    expect(await altTextOf(model)).toBe('Second');
  });

  it('of a model that is made again from its photo gives way to a later unpublish too', async () => {
    const { owner } = staff;
    const order = async (width, modelId?) => {
      const upload = await owner.stage({ 'rug.jpg': await smallPhoto() });
      const recipe = { kind: 'rug', sizes: [{ size: { width, length: 2.3 } }] };
      return (
        await owner.api('POST', '/generation', {
          companyId: owner.companyId,
          upload,
          name: 'Rug',
          recipe,
          publish: true,
          modelId,
        })
      ).body;
    };
    const first = await order(1.6);
    await owner.finish(first.jobId);
    const model = staff.model(first.modelId);
    expect(await model.settings()).toMatchObject({ statedWidth: 1.6, statedDepth: 2.3 });
    const letGo = await hold(model);
    const { jobId } = await order(1.5, model.id);
    await model.call('POST', '/unpublish');
    await letGo();
    await owner.finish(jobId);
    expect([await model.release(), (await model.settings()).statedWidth]).toEqual([undefined, 1.5]);
  });

  it('in a batch gives way to an unpublish and to a colleague’s save that came after the batch began', async () => {
    const models = await Promise.all(Array.from({ length: 6 }, () => withVariants()));
    const other = await colleague(staff.server, staff.owner);
    // A batch publishes four models at a time, so the last two wait.
    const holds = await Promise.all(models.slice(0, 4).map(hold));
    const started = await staff.owner.api('POST', '/batch', {
      macro: macroOf(['publishing.publish']),
      models: models.map(({ id }) => id),
    });
    await expect
      .poll(async () => (await staff.owner.api('GET', `/batch/${started.body.id}`)).body.counts.publishing, PATIENT)
      .toBe(4);
    await models[4].call('POST', '/unpublish');
    await other.api('POST', '/modelSetting', { uuid: models[5].id, altText: 'Half done' });
    for (const letGo of holds) await letGo();
    const { results } = await ended(staff.owner, started);
    expect(results.slice(4).map(({ notes }) => notes[0].code)).toEqual(['publish.superseded', 'batch.savedMeanwhile']);
    expect(await Promise.all(models.map(altTextOf))).toEqual(['', '', '', '', undefined, undefined]);
  });
});

describe('a variant', () => {
  it('that is held back waits through a batch and an import, until someone publishes it', async () => {
    const { owner } = staff;
    const model = await withVariants(3);
    await model.publish({ variants: [0, 1] });
    await model.edit({ variant: 1, variantName: 'Not yet' });
    await model.publish({ variants: [0] });

    const macro = macroOf([['details.set', { altText: 'Batch' }], 'publishing.republish']);
    const { results } = await runBatch(owner, { macro, models: [model.id] });
    expect(results[0].notes).toMatchObject([{ message: 'Held back until published on purpose: Not yet and Size 2.' }]);
    const content = btoa(`Model ID,Alt text\n${model.id},Imported`);
    await ended(
      owner,
      await owner.api('POST', `/catalogue/${owner.companyId}`, { name: 'a.csv', content, republish: true }),
    );
    expect([await altTextOf(model), await model.live('name')]).toEqual(['Imported', ['Size 0', 'Size 1']]);
    const { items } = (await owner.api('GET', `/search-models/${owner.companyId}?needsWork=changes`)).body;
    expect(items.find(({ id }) => id === model.id).variantInfo.map(({ heldBack }) => heldBack)).toEqual([
      undefined,
      true,
      true,
    ]);

    await model.publish();
    expect([await model.live('name'), (await model.record()).unpublishedChanges]).toEqual([
      ['Size 0', 'Not yet', 'Size 2'],
      false,
    ]);
  });

  it('that is deleted goes with a publish of others, and so do its files', async () => {
    const model = await withVariants(3);
    await model.edit({ variant: 2, backgroundColor: '102030' });
    await model.publish();
    const { poster } = (await model.live('parts'))[2];
    const isServed = async () =>
      (await fetch(`${staff.server.url}/cdn/${staff.owner.companyId}/${model.id}/parts/${poster.file}`)).ok;
    await model.call('DELETE', '/2');
    expect(await isServed()).toBe(true);
    await model.publish({ variants: [0] });
    expect([await model.live('index'), await isServed()]).toEqual([[0, 1], false]);
  });
});

it('moves the revision for another unit, so that a width that was typed for the old one is not saved over it', async () => {
  const { id } = await staff.owner.upload({ 'couch.obj': `# ${randomUUID()}\nv 0 0 0\nv 2 0 0\nv 0 1 1\nf 1 2 3` });
  const model = staff.model(id);
  const seen = (await model.call('GET', '/scene')).body;
  await staff.owner.finish((await model.call('POST', '/convert', { unit: 'ft' })).body.id);
  const { revision } = seen.model;
  expect((await model.call('PUT', '/scene', { revision, document: seen.document })).status).toBe(409);

  // The earlier document still means what it did.
  await model.call('PUT', '/scene', { revision: revision + 1, document: seen.document });
  await model.publish();
  expect(rounded((await model.release()).size)).toEqual([2, 1, 1]);
});

it('saves a document at the stated limits', async () => {
  const model = await withVariants();
  const { document, model: record } = (await model.call('GET', '/scene')).body;
  const annotations = Array.from({ length: 100 }, (_, at) => ({
    uuid: randomUUID(),
    title: String(at + 1),
    desc: 'ب'.repeat(1000),
    x: 0,
    y: 0,
    z: 0,
  }));
  document.variants = Array.from({ length: 200 }, (_, index) => ({
    index,
    slices: { annotations: { version: 1, value: { annotations } } },
  }));
  expect((await model.call('PUT', '/scene', { revision: record.revision, document })).body).toMatchObject({
    variants: 200,
  });
});
