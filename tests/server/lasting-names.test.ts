// A name that shoppers hold never comes to mean something else.
import { describe, expect, it } from 'vitest';
import { macroOf, runBatch } from '../support/batches';
import { holdJobs } from '../support/catalogue';
import { ONBOARDING, shopOwner } from '../support/client';
import { boxGlb } from '../support/models';
import { PATIENT } from '../support/patience';
import { modelWithSkus } from '../support/shopify/merchant';
import { setUpStaff } from '../support/staff';
import { editDocument } from '../support/viewer';

const staff = setUpStaff();
const withSkus = async (name, skus, details?) => staff.model(await modelWithSkus(staff.owner, name, skus, details));
const find = async (query) =>
  (await fetch(`${staff.server.url}/cdn/${staff.owner.companyId}/find.json?${new URLSearchParams(query)}`)).json();

it('gives a new variant a number that none has had', async () => {
  const model = await withSkus('Crate', ['', '']);
  await model.publish();
  await model.call('DELETE', '/1');
  await runBatch(staff.owner, { macro: macroOf(['variants.copy']), models: [model.id] });
  expect((await model.record()).variantInfo).toEqual([
    { index: 0, status: 'PUBLISHED' },
    { index: 2, status: 'DRAFT' },
  ]);
  await expect(
    editDocument(staff.owner, model.id, ({ variants }) => variants.push({ index: 1, slices: {} })),
  ).rejects.toThrow('The number 1 belonged to a variant that was deleted. Give the new variant 3.');
});

it('gives no model the id of one that is gone, or of a review link', async () => {
  const { server, owner } = staff;
  const leaver = await shopOwner(server);
  const files = { 'box.glb': await boxGlb() };
  const [{ id: purged }, { id: left }] = await Promise.all([leaver.upload(files), leaver.upload(files)]);
  const { token } = (await leaver.api('POST', `/model/${left}/reviews`, {})).body;
  await leaver.api('DELETE', `/model/${purged}/ALL`);
  await leaver.api('DELETE', `/deleted-model/${purged}`);
  await leaver.api('POST', `/company/${leaver.companyId}/delete`, { name: ONBOARDING.name });
  await expect
    .poll(() => server.sql(`select id from models where company_id = '${leaver.companyId}'`), PATIENT)
    .toEqual([]);

  for (const id of [purged, left, token]) {
    await owner.stage(files, id);
    expect(await owner.api('POST', '/model', { id, companyId: owner.companyId })).toMatchObject({
      status: 409,
      body: { code: 'model.idUsed' },
    });
  }
});

describe('a SKU', () => {
  it('is found in any letter case, and goes live once', async () => {
    const first = await withSkus('Kilim', ['KİLİM-01', 'KİLİM-02']);
    const second = await withSkus('Copy', ['kilim-02']);
    const holders = await staff.owner.api('GET', `/sku/${staff.owner.companyId}?sku=kılım-02&except=${second.id}`);
    expect(holders.body.items).toMatchObject([{ name: 'Kilim', variantName: 'Size 1' }]);

    // Both pass the check of their request.
    const letGo = await holdJobs(staff.server, staff.owner, second.id);
    const { body: job } = await second.call('POST', '/publish');
    await first.publish();
    await letGo();
    const cause = 'The SKU KİLİM-02 is live already, on “Kilim · Size 1”.';
    expect((await staff.owner.finish(job.id)).error).toContain(cause);
    await expect(second.publish()).rejects.toThrow(cause);
    expect(await find({ sku: 'kilim-02' })).toEqual({ model: first.id, variant: 1 });
    await expect((await withSkus('Twins', ['T-1', 't-1'])).publish()).rejects.toThrow(
      '“Size 0” and “Size 1” both have the SKU',
    );
  });

  it('does not come back by a roll back or a restore once another model has it', async () => {
    const old = await withSkus('Old', ['R-1']);
    const binned = await withSkus('Binned', ['R-2']);
    const heir = await withSkus('Heir', ['R-1', 'R-2']);
    await Promise.all([old.publish(), binned.publish()]);
    const [{ id: release }] = (await old.call('GET', '/releases')).body.items;
    await old.call('POST', '/unpublish');
    await binned.call('DELETE', '/ALL');
    await heir.publish();
    expect(await old.call('POST', '/rollBack', { release })).toMatchObject({ status: 409, body: { code: 'sku.live' } });
    expect((await staff.owner.api('POST', `/deleted-model/${binned.id}/restore`)).body).toMatchObject({
      status: 'DRAFT',
      notLive: { code: 'sku.live' },
    });
  });

  it('that a model lacks finds no other variant, unless the model has none', async () => {
    const [sized, plain] = ['sized', 'plain'].map((page) => `https://shop.example/products/${page}`);
    const models = [
      await withSkus('Sized', ['S-1'], { productUrl: sized }),
      await withSkus('Plain', [''], { productUrl: plain }),
    ];
    await Promise.all(models.map((model) => model.publish()));
    expect([await find({ sku: 'S-9', url: sized }), await find({ sku: 'S-9', url: plain })]).toEqual([
      { model: null },
      { model: models[1].id, variant: null },
    ]);
    const statusOf = async ({ id }, query) => (await fetch(`${staff.server.url}/viewer?uuid=${id}&${query}`)).status;
    expect([
      await statusOf(models[0], 'sku=s-1'),
      await statusOf(models[0], 'variant=0&sku=S-9'),
      await statusOf(models[0], 'variant=7'),
      await statusOf(models[1], 'sku=S-9'),
    ]).toEqual([200, 404, 404, 200]);
  });
});

it('lists two live models with one product address as needing work', async () => {
  const productUrl = 'https://shop.example/products/twin';
  const models = [
    await withSkus('One', [''], { productUrl }),
    await withSkus('Other', [''], { productUrl: `${productUrl}/` }),
  ];
  await Promise.all(models.map((model) => model.publish()));
  const { items } = (await staff.owner.api('GET', `/search-models/${staff.owner.companyId}?needsWork=duplicates`)).body;
  expect(items).toMatchObject([
    { name: 'Other', duplicates: [{ of: 'address', name: 'One' }] },
    { name: 'One', duplicates: [{ of: 'address', name: 'Other' }] },
  ]);
});
