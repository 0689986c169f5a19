import { afterAll, beforeAll, expect, it, vi } from 'vitest';
import { MAX_LAYOUTS } from '../../../src/plugins/layouts/contract';
import { shopOwner } from '../../support/client';
import { colleague } from '../../support/identity';
import { PATIENT } from '../../support/patience';
import { startServer } from '../../support/server';

const stack = (...panels) => ({ size: 1, panels, active: panels[0] });
const layoutOf = (root) => ({ format: 1, arrangement: 'editor', root });
const layout = layoutOf(stack('viewport', 'a-plugin-that-is-gone'));

let server;
let admin;
let member;
let reader;
let path;
beforeAll(async () => {
  server = await startServer();
  admin = await shopOwner(server);
  member = await colleague(server, admin, 'MEMBER');
  reader = await colleague(server, admin, 'READ ONLY');
  path = `/company/${admin.companyId}/layouts`;
});
afterAll(() => server.remove());

const save = (user, name, more = {}) => user.api('POST', path, { name, shared: false, layout, ...more });
const listed = async (user) => (await user.api('GET', path)).body.items;
const namesFor = async (user) => (await listed(user)).map(({ name }) => name);

it('keeps a layout to its author until it is shared, and lets only them or an admin change it', async () => {
  const { id } = (await save(reader, 'Işık')).body;
  // In turn, or the admin's deletion could come before the member's try.
  const statuses = async (method, body) => [
    (await member.api(method, `${path}/${id}`, body)).status,
    (await admin.api(method, `${path}/${id}`, body)).status,
  ];
  expect(await listed(reader)).toMatchObject([{ id, name: 'Işık', mine: true, shared: false, layout }]);
  expect([await listed(admin), await statuses('PUT', { shared: true }), await statuses('DELETE')]).toEqual([
    [],
    [404, 404],
    [404, 404],
  ]);

  await reader.api('PUT', `${path}/${id}`, { shared: true });
  expect(await listed(member)).toMatchObject([
    { name: 'Işık', mine: false, shared: true, author: expect.stringMatching(/./) },
  ]);
  expect(await statuses('PUT', { name: 'Light' })).toEqual([403, 200]);
  expect(await statuses('DELETE')).toEqual([403, 200]);
  expect(await listed(reader)).toEqual([]);
});

it('replaces a layout of the same name, and refuses a rename onto another', async () => {
  const first = await save(member, 'Wide');
  const second = await save(member, ' WIDE ', { layout: layoutOf(stack('library')) });
  expect(second.body).toEqual(first.body);
  expect(await listed(member)).toMatchObject([{ name: 'WIDE', layout: { root: { panels: ['library'] } } }]);
  const { id } = (await save(member, 'Tall', { shared: true })).body;
  expect(await member.api('PUT', `${path}/${id}`, { name: 'wide' })).toMatchObject({ status: 409 });
});

it('refuses what is no layout, too deep or too large, and one too many', async () => {
  let deep = stack('viewport');
  for (let depth = 0; depth < 500; depth++) deep = { size: 1, direction: 'row', children: [deep] };
  const long = stack(...Array.from({ length: 100 }, () => 'x'.repeat(100)));
  const large = { size: 1, direction: 'row', children: [long, long] };
  const refused = [layoutOf(null), { ...layout, format: 2 }, layoutOf(deep), layoutOf(large)].map((each) =>
    save(admin, 'Odd', { layout: each }),
  );
  expect((await Promise.all([...refused, save(admin, ' ')])).map(({ status }) => status)).toEqual([
    400, 400, 400, 413, 400,
  ]);

  for (let at = 0; at < MAX_LAYOUTS; at++) await save(admin, `Layout ${at}`);
  expect([(await save(admin, 'More')).status, (await save(admin, 'Layout 0')).status]).toEqual([413, 200]);
});

it('keeps what a member shared when they leave, and drops the rest', async () => {
  await server.sql(`delete from members where email = '${member.email}'`);
  await server.restart();
  await vi.waitFor(
    async () => expect(await server.sql(`select id from layouts where name = 'WIDE'`)).toEqual([]),
    PATIENT,
  );
  expect(await namesFor(reader)).toEqual(['Tall']);
  expect(await namesFor(admin)).toHaveLength(MAX_LAYOUTS + 1);
});
