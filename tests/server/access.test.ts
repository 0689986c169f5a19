// Calls every route as a stranger, from another company and in each role.
import { randomUUID } from 'node:crypto';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { messageSchema } from '../../src/contracts/message';
import { apiOf, confirmedUser, ONBOARDING, shopOwner } from '../support/client';
import { ENDPOINTS } from '../support/endpoints';
import { colleague, wireOf } from '../support/identity';
import { boxGlb } from '../support/models';
import { startServer } from '../support/server';
import { OPEN_ROUTES, PUBLIC_ENDPOINTS, READS_BY_POST } from './open-routes';

const SCOPED = ENDPOINTS.filter(([, { access }]) => /[RW]$/.test(access));

/**
 * A call of each endpoint that names the owner's things, or null for one that names nothing of a company.
 * An entry runs anew for each request. Its `status` is what an allowed caller gets, where that is not the usual.
 */
const CALLS = Object.assign({}, ...Object.values(import.meta.glob('./calls/*.ts', { eager: true, import: 'default' })));

/** Written out, so that a change to the server's own table of roles fails here. */
const MAY = { ADMIN: /./, MEMBER: /^(?!companyW)/, 'READ ONLY': /R$/ };
const ROLE_CALLS = SCOPED.flatMap(([name, endpoint]) =>
  Object.entries(MAY).map(([role, scopes]) => ({ name, role, endpoint, allowed: scopes.test(endpoint.access) })),
);

let server;
let owner;
let rival;
let reader;
let newcomer;
let roles;
let things;
beforeAll(async () => {
  server = await startServer({ NODE_OPTIONS: `--import=${new URL('../support/list-routes.js', import.meta.url)}` });
  owner = await shopOwner(server);
  rival = await shopOwner(server);
  newcomer = await confirmedUser(server);
  // Each signed in before they joined, so their tokens name no role: the server must go by its database.
  reader = await colleague(server, owner, 'READ ONLY');
  roles = { ADMIN: owner, MEMBER: await colleague(server, owner, 'MEMBER'), 'READ ONLY': reader };
  const { id, job } = await owner.upload({ 'box.glb': await boxGlb() });
  things = { companyId: owner.companyId, uuid: id, jobId: job.id, kilobytes: 1, key: 'theme' };
});
afterAll(() => server.remove());

async function attempt(api, name, { method, path }) {
  const { params, query, body, status: stated } = (await CALLS[name]?.({ ...things, owner, server })) ?? {};
  const filled = path.replace(/:(\w+)/g, (_, part) => params?.[part] ?? things[part]);
  return { ...(await api(method, filled + (query ? `?${new URLSearchParams(query)}` : ''), body)), stated };
}

const tokens = new Map();
async function tokenOf({ email }) {
  if (!tokens.has(email)) tokens.set(email, (await (await wireOf(server)).signIn(email)).AuthenticationResult.IdToken);
  return tokens.get(email);
}

/** A refusal counts only if it is a message with a code of its own. */
async function statusOf(...call) {
  const { status, body } = await attempt(...call);
  const coded = messageSchema.safeParse(body).success && body.code !== 'text';
  return status < 400 || coded ? status : `${status} without a code`;
}

const namesOf = (endpoints) => endpoints.map(([name]) => name).toSorted();

/** The routes that Fastify was given. The manual's pages count as one, and the pool's id differs on each server. */
function servedRoutes() {
  const routes = [...server.output.matchAll(/^route: (.+)$/gm)].map(([, route]) => route);
  return new Map(routes.map((route) => [route.replace(/(?<=\/manual\/).+|local_\w+/, ':name'), route]));
}

describe('access', () => {
  it('knows every route of the running server', () => {
    expect(namesOf(ENDPOINTS)).toEqual(Object.keys(CALLS).toSorted());
    const declared = ENDPOINTS.map(([, { method, path }]) => `${method} /api${path}`);
    expect([...servedRoutes().keys()].toSorted()).toEqual([...declared, ...Object.keys(OPEN_ROUTES)].toSorted());
  });

  it('leaves open only what is listed, and lets no reader write', () => {
    expect(namesOf(ENDPOINTS.filter(([, { access }]) => access === 'public'))).toEqual(PUBLIC_ENDPOINTS.toSorted());
    const readers = SCOPED.filter(([, { method, access }]) => method !== 'GET' && access.endsWith('R'));
    expect(namesOf(readers)).toEqual(READS_BY_POST.toSorted());
  });

  it.each(ENDPOINTS)('%s needs a token, unless it is public and names no company', async (name, endpoint) => {
    const status = await statusOf(apiOf(server), name, endpoint);
    expect(endpoint.access === 'public' && !CALLS[name] ? [200, 400] : [401]).toContain(status);
  });

  it.each(ENDPOINTS.filter(([name]) => CALLS[name]))(
    '%s is closed to another company, and to a user with none',
    async (name, endpoint) => {
      expect([403, 404]).toContain(await statusOf(rival.api, name, endpoint));
      expect(await statusOf(newcomer.api, name, endpoint)).toBe(403);
    },
  );

  it.each(ROLE_CALLS.filter(({ allowed }) => !allowed))('$name refuses $role', async ({ name, role, endpoint }) => {
    expect(await statusOf(roles[role].api, name, endpoint)).toBe(403);
  });

  it.each(ROLE_CALLS.filter(({ endpoint }) => endpoint.access.endsWith('R')))(
    '$name answers $role',
    async ({ name, role, endpoint }) => {
      const { status, stated = 200 } = await attempt(roles[role].api, name, endpoint);
      expect(status).toBe(stated);
    },
  );

  it.each(Object.entries(OPEN_ROUTES))(
    '%s gives everyone the same, and nothing of a draft',
    async (route, expected) => {
      const [method, path] = servedRoutes().get(route).split(' ');
      const draft = { ...things, modelId: things.uuid, variant: 0, file: 'ab.glb' };
      const url = `${server.url}${path.replace(/:(\w+)/g, (_, part) => draft[part]).replace('*', 'missing')}?uuid=${things.uuid}`;
      const callers = [undefined, rival, ...Object.values(roles)];
      const statuses = callers.map(async (caller) => {
        const headers = caller && { authorization: `Bearer ${await tokenOf(caller)}` };
        return (await fetch(url, { method, headers, redirect: 'manual' })).status;
      });
      expect(await Promise.all(statuses)).toEqual(callers.map(() => expected));
    },
  );

  it("does not let a company make a model under another's id", async () => {
    const id = await rival.stage({ 'box.glb': await boxGlb() });
    await server.sql(`update staged_files set model_id = '${things.uuid}' where model_id = '${id}'`);
    expect((await rival.api('POST', '/model', { id: things.uuid, companyId: rival.companyId })).status).toBe(409);
    expect((await owner.api('GET', `/model/${things.uuid}`)).body).toMatchObject({ name: 'box', revision: 0 });
  });

  it('keeps drafts from anyone without a signed address', async () => {
    const { sourceUrl } = (await owner.api('GET', `/model/${things.uuid}/scene`)).body;
    const statuses = [
      sourceUrl,
      sourceUrl.split('?')[0],
      sourceUrl.replace('expires=', 'expires=9'),
      `${server.url}/cdn/${things.uuid}/release.json`,
      `${server.url}/viewer?uuid=${things.uuid}`,
    ];
    expect(await Promise.all(statuses.map(async (url) => (await fetch(url)).status))).toEqual([
      200, 403, 403, 404, 404,
    ]);
  });
});

describe('input', () => {
  it('names the wrong field', async () => {
    expect(await newcomer.api('POST', '/company', { ...ONBOARDING, city: ' ' })).toMatchObject({
      status: 400,
      body: { message: expect.stringMatching(/^city: /) },
    });
    expect(await newcomer.api('POST', '/company', { ...ONBOARDING, name: 'a\0b' })).toMatchObject({
      status: 400,
      body: { message: expect.stringMatching(/^name: /) },
    });
    expect((await owner.api('GET', '/model/not-an-id')).status).toBe(400);
    expect((await owner.api('GET', `/model/${randomUUID()}`)).status).toBe(404);
    expect((await owner.api('GET', '/no-such-route')).status).toBe(404);
  });

  it('keeps preferences for each user apart', async () => {
    await owner.api('PUT', '/preferences/theme', { value: 'dark' });
    expect([(await owner.api('GET', '/preferences')).body, (await reader.api('GET', '/preferences')).body]).toEqual([
      { theme: 'dark' },
      {},
    ]);
  });
});

// Last, because these change and delete the things that the tests above rely on.
describe('writes', () => {
  const writes = ROLE_CALLS.filter(({ allowed, endpoint }) => allowed && endpoint.access.endsWith('W'));
  it.each(writes)('$name lets $role past the door', async ({ name, role, endpoint }) => {
    const { status, stated } = await attempt(roles[role].api, name, endpoint);
    // What each does next is its own feature's test. Here the call may find its model changed or gone.
    expect(stated ? [stated] : [200, 400, 404, 409]).toContain(status);
  });
});
