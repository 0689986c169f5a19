// An invited user who has a company already.
import { randomUUID } from 'node:crypto';
import { expect, it } from 'vitest';
import { holdJobs } from '../support/catalogue';
import { shopOwner } from '../support/client';
import { colleague, invite } from '../support/identity';
import { boxGlb } from '../support/models';
import { PATIENT } from '../support/patience';
import { modelAt, setUpStaff } from '../support/staff';

const staff = setUpStaff();

async function invited(user, role = 'MEMBER', host = staff.owner) {
  const { token } = await invite(host, role, user.email);
  return {
    preview: async () => (await user.api('POST', '/invitation/preview', { token })).body.ownCompany,
    accept: (ownCompany?) => user.api('POST', '/invitation/accept', { token, ownCompany }),
  };
}

const addModel = async (user) => modelAt(staff.server, user, (await user.upload({ 'box.glb': await boxGlb() })).id);
const toBin = ({ api }, { id }) => api('DELETE', `/model/${id}/ALL`);
const companyOf = async (user) => (await user.api('GET', '/session')).body.companyId;
const exists = async ({ companyId }) =>
  (await staff.server.sql(`select id from companies where id = '${companyId}'`)).length === 1;

it('deletes an empty company, and keeps the sign-in', async () => {
  const user = await shopOwner(staff.server);
  expect((await (await invited(user)).accept()).status).toBe(200);
  expect([await exists(user), await companyOf(user)]).toEqual([false, staff.owner.companyId]);
});

it('deletes a model in the bin only when told to', async () => {
  const user = await shopOwner(staff.server);
  await toBin(user, await addModel(user));
  const { preview, accept } = await invited(user, 'READ ONLY');
  expect((await accept()).body.code).toBe('account.chooseForCompany');
  expect(await preview()).toMatchObject({ models: 0, inBin: 1, empty: false, choices: ['delete'] });
  expect((await accept('move')).body.code).toBe('account.readerBringsNothing');
  expect((await accept('delete')).status).toBe(200);
  expect(await exists(user)).toBe(false);
  await expect
    .poll(() => staff.server.storedFiles().filter((path) => path.includes(user.companyId)), PATIENT)
    .toEqual([]);
});

it('takes live models, the bin and finishes along, unless something is in the way', async () => {
  const { server } = staff;
  const host = await shopOwner(server);
  const user = await shopOwner(server);
  const live = await addModel(user);
  const binned = await addModel(user);
  const rival = await addModel(host);
  for (const model of [live, rival]) {
    await model.edit({ sku: 'OAK-1' });
    await model.publish();
  }
  // So that the server remembers the release as the old company's.
  await live.release();
  await toBin(user, binned);
  const finish = { id: randomUUID(), companyId: user.companyId, name: 'Felt', preset: 'fabric', color: '884422' };
  await user.api('POST', '/finish', { ...finish, tileMetres: 0.2 });
  const { preview, accept } = await invited(user, 'MEMBER', host);

  expect((await accept('move')).body.code).toBe('sku.live');
  await toBin(host, rival);
  await server.sql(`update companies set max_models = 0 where id = '${host.companyId}'`);
  expect((await accept('move')).body.code).toBe('account.noRoomForModels');
  await server.sql(`update companies set max_models = 2 where id = '${host.companyId}'`);
  const letGo = await holdJobs(server, user, live.id);
  const publishing = (await live.call('POST', '/publish')).body.id;
  expect((await accept('move')).body.code).toBe('account.modelsBusy');
  await letGo();
  await user.finish(publishing);

  expect(await preview()).toMatchObject({ name: 'Test shop', models: 1, inBin: 1, choices: ['move', 'delete'] });
  const { viewerUrl, files } = (await live.record()).publication;
  await server.sql(`insert into credit_entries (company_id, position, reason, reference, amount, balance, note, created_at)
    values ('${user.companyId}', 2, 'purchase', 'cs_1', 1000, 1250, '', 0)`);
  expect((await accept('move')).body).toEqual({ companyId: host.companyId });
  expect(await exists(user)).toBe(false);
  await expect.poll(() => server.storedFiles().filter((path) => path.includes(user.companyId)), PATIENT).toEqual([]);

  expect((await live.release()).companyId).toBe(host.companyId);
  expect((await fetch((await live.record()).publication.files.web)).status).toBe(200);
  expect(await (await fetch(`${server.url}/cdn/${host.companyId}/find.json?sku=OAK-1`)).json()).toMatchObject({
    model: live.id,
  });
  // What the shop's pages have names the old company, which must not lead to the new one's own products.
  const findAsBefore = async (sku) =>
    (await (await fetch(`${server.url}/cdn/${user.companyId}/find.json?sku=${sku}`)).json()).model;
  const hosts = await addModel(host);
  await hosts.edit({ sku: 'ASH-1' });
  await hosts.publish();
  const statuses = [
    viewerUrl,
    files.web,
    files.ios,
    `${server.url}/cdn/${user.companyId}/${hosts.id}/release.json`,
  ].map(async (url) => (await fetch(url)).status);
  expect(await Promise.all(statuses)).toEqual([200, 200, 200, 404]);
  expect([await findAsBefore('OAK-1'), await findAsBefore('ASH-1')]).toEqual([live.id, null]);
  await toBin(host, hosts);
  expect((await host.api('GET', `/billing/${host.companyId}`)).body.credits).toBe(1250);
  expect((await user.api('POST', `/deleted-model/${binned.id}/restore`)).status).toBe(200);
  await binned.publish();
  await live.call('POST', '/unpublish');
  expect(await live.release()).toBeUndefined();
  expect((await host.api('GET', `/company/${host.companyId}/usage`)).body.used).toMatchObject({
    models: 2,
    storageBytes: 2 * (await boxGlb()).length,
  });
  const [felt] = (await host.api('GET', `/company/${host.companyId}/finishes`)).body.items;
  expect((await fetch(felt.swatchUrl)).status).toBe(200);
});

it('lets a user leave colleagues behind, but not without an admin', async () => {
  const user = await shopOwner(staff.server);
  const other = await colleague(staff.server, user);
  const { preview, accept } = await invited(user);
  for (const choice of [undefined, 'delete', 'leave'])
    expect((await accept(choice)).body.code).toBe('account.onlyAdminOf');
  await user.api('PUT', `/company/${user.companyId}/user/${other.email}`, { role: 'ADMIN' });
  expect((await preview()).choices).toEqual(['leave']);
  expect((await accept('delete')).status).toBe(409);
  expect((await accept('leave')).status).toBe(200);
  expect([await companyOf(user), await companyOf(other)]).toEqual([staff.owner.companyId, user.companyId]);
});
