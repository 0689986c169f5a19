import { afterAll, beforeAll } from 'vitest';
import { shopOwner } from './client';
import { startServer } from './server';

/** One model through a user's API, and what visitors get of it. */
export function modelAt(server, user, id) {
  const call = (method, path = '', body?) => user.api(method, `/model/${id}${path}`, body);
  async function release() {
    const response = await fetch(`${server.url}/cdn/${id}/release.json`);
    return response.ok ? response.json() : undefined;
  }
  return {
    id,
    call,
    release,
    record: async () => (await call('GET')).body,
    settings: async (variant = 0) => (await user.api('GET', `/modelSetting/${id}?variant=${variant}`)).body,
    /** One field of each live variant. */
    live: async (field = 'sku') => (await release())?.variants.map((variant) => variant[field]),
    async edit(fields) {
      const { status, body } = await user.api('POST', '/modelSetting', { uuid: id, ...fields });
      if (status !== 200) throw new Error(body.message);
    },
    async publish(request?) {
      const { status, body } = await call('POST', '/publish', request);
      const cause = status === 200 ? (await user.finish(body.id)).error : body.message;
      if (cause) throw new Error(cause);
    },
  };
}

/** A server and a company without limits, for one test file. */
export function setUpStaff(settings = {}) {
  const staff = { server: undefined, owner: undefined, model: (id) => modelAt(staff.server, staff.owner, id) };
  beforeAll(async () => {
    staff.server = await startServer({ PLINTH_DEFAULT_PLAN: 'ENTERPRISE', ...settings });
    staff.owner = await shopOwner(staff.server);
  });
  afterAll(() => staff.server.remove());
  return staff;
}
