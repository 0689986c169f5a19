import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { API_VERSION } from '../../src/contracts/outside-plugin';
import { readPluginList, shippedPlugins } from '../../src/server/platform/plugins/plugins';
import { ended, macroOf, runBatch } from '../support/batches';
import { holdJobs } from '../support/catalogue';
import { shopOwner } from '../support/client';
import { fetchModel } from '../support/editing';
import { colleague } from '../support/identity';
import { boxGlb } from '../support/models';
import { setUpPluginFolder } from '../support/outside-plugins';
import { PATIENT } from '../support/patience';
import { startServer } from '../support/server';
import { merchantOf, modelWithSkus, smallPhoto } from '../support/shopify/merchant';
import { startShopify } from '../support/shopify/stand-in';
import { modelAt } from '../support/staff';

const folder = setUpPluginFolder();

/** Its slice has a field that Plinth has too, and its step and rule use what the server shares. */
const house = (mark) => ({
  'model.ts': `import { defineSlice } from 'plinth/plugin'; import { z } from 'zod';
    export const notes = defineSlice({ key: 'house', scope: 'model', schema: z.object({ name: z.string().max(9) }), defaults: { name: '' } });`,
  'bake.ts': `import { Document } from '@gltf-transform/core'; import { defineBake } from 'plinth/plugin'; import { notes } from './model';
    export default defineBake({ slice: notes, always: true, apply(document, { name }) {
      if (name === 'fail') throw new Error('out of ink');
      document.getRoot().getAsset().copyright = '${mark} ' + (document instanceof Document);
    } });`,
  'audit.ts': `import { sep } from 'node:path'; import sharp from 'sharp'; import { defineAuditRule } from 'plinth/plugin';
    export default [
      defineAuditRule({ id: 'house.texture', severity: 'warning', async check({ model, size }) {
        const { width } = await sharp((await model()).getRoot().listTextures()[0].getImage()).metadata();
        return { message: width + sep + size[0], remedy: 'None.' };
      } }),
      defineAuditRule({ id: 'house.broken', severity: 'warning', check() { throw new Error('no ruler'); } }),
    ];`,
});

/** It blocks a SKU with the company's prefix, and its edit notes who ran it. */
const gate = (moreRules = '') => ({
  'model.ts': `import { COMPANY_SETTINGS, defineCompanySetting, defineEdit, defineSlice, USER } from 'plinth/plugin'; import { z } from 'zod';
    export const limits = defineCompanySetting({ key: 'gate.limits', defaults: { prefix: '?', motto: '' },
      schema: z.object({ prefix: z.string().default('?'), motto: z.string() }).refine(({ prefix, motto }) => prefix !== motto, 'Must differ') });
    export const stamp = defineSlice({ key: 'gate', scope: 'model', schema: z.object({ by: z.string() }), defaults: { by: '' } });
    export const sign = defineEdit({ id: 'gate.sign', args: z.object({ by: z.string().optional() }),
      context: (get) => ({ by: [get(USER).current.email, get(USER).current.role, get(COMPANY_SETTINGS).read(limits).motto].join() }),
      edit: (draft, args) => Object.assign(draft(stamp), args) });`,
  'audit.ts': `import { limits } from './model';
    export default [${moreRules} { id: 'gate.sku', severity: 'advice', blocksPublish: true, check({ name, sku, categories, variants, setting }) {
      if (name === 'Unlucky') throw new Error('no key');
      if (sku.startsWith(setting(limits).prefix)) return { message: [name, sku, categories, variants.map((each) => each.sku)].join('|'), remedy: 'Rename it.' };
    } }];`,
});

const FAULTY = {
  future: `it was written for plugin API 2.0, and this Plinth has ${API_VERSION}. Update Plinth`,
  unbuilt: 'it is not built',
  damaged: 'its browser entry is damaged',
  throwing: 'no licence',
  greedy: '"shadows" belongs to the plugin "shadows"',
  twin: 'another plugin has the id "camera"',
  misspelt: 'package.json: "apis" is not a key of "plinth". Did you mean "api"?',
  tabular: '"list" cannot be a column',
  absent: 'Cannot read absent/package.json',
};

const LISTED = ['house', 'care-label', 'gate', ...Object.keys(FAULTY)];

let server;
let shopify;
let owner;
beforeAll(async () => {
  await Promise.all([
    folder.build('house', house('first')),
    folder.example('care-label'),
    folder.build('gate', gate()),
    folder.build('future').then(() => folder.manifest('future', { api: '2.0', later: true })),
    folder.build('misspelt').then(() => folder.manifest('misspelt', { apis: '1.1' })),
    folder.manifest('unbuilt'),
    folder
      .build('damaged')
      .then(() => folder.write('damaged/dist/browser/index.js', 'export default { "./index.js": {')),
    folder.build('throwing', { 'model.ts': `throw new Error('no licence');` }),
    folder.build('greedy', { 'model.ts': `export const slice = { kind: 'slice', key: 'shadows' };` }),
    folder.build('tabular', {
      'model.ts': `import { defineColumns, defineEdit, defineSlice } from 'plinth/plugin'; import { z } from 'zod';
        const schema = z.object({ list: z.array(z.string()) });
        export const slice = defineSlice({ key: 'tabular', scope: 'model', schema, defaults: { list: [] } });
        export const edit = defineEdit({ id: 'tabular.set', args: schema, edit() {} });
        export const columns = defineColumns({ slice, edit, fields: ['list'] });`,
    }),
    folder.build('twin', {}, { id: 'camera' }),
  ]);
  shopify = await startShopify();
  server = await startServer({ PLINTH_DEFAULT_PLAN: 'ENTERPRISE', ...shopify.settings, ...folder.listing(...LISTED) });
  owner = await shopOwner(server);
});
afterAll(() => Promise.all([server.remove(), shopify.close()]));

it("checks a plugin's data in a scene that is too large for the serving thread", async () => {
  const { id } = await owner.upload({ 'box.glb': await boxGlb() });
  const { revision } = (await owner.api('GET', `/modelSetting/${id}`)).body;
  const slices = { house: { version: 1, value: { name: 'a'.repeat(500_000) } } };
  const document = { format: 1, slices, variants: [{ index: 0, slices: {} }] };
  expect(await owner.api('PUT', `/model/${id}/scene`, { revision, document })).toEqual({
    status: 400,
    body: {
      code: 'validation.input',
      values: { subject: 'house', cause: expect.objectContaining({ code: 'validation.fields' }) },
      message: 'house: name: Must have at most 9 characters',
    },
  });
});

it('starts beside plugins that cannot load, and tells the log and the workbench why', async () => {
  const { outsidePlugins } = await (await fetch(`${server.url}/api/config`)).json();
  const response = await fetch(server.url + outsidePlugins);
  const code = await response.text();
  const [working, , , ...faulty] = new Function(code.replace('export default', 'return'))();
  expect(working).toMatchObject({
    id: 'house',
    onServer: { bakes: ['house'], rules: ['house.texture', 'house.broken'] },
  });
  expect(faulty.map(({ fault, definitions }) => definitions ?? fault.message)).toEqual(
    Object.values(FAULTY).map((fault) => expect.stringContaining(fault)),
  );
  expect(server.output).toContain(FAULTY.future);
  expect(response.headers.get('cache-control')).toContain('immutable');
  // Neither the server's folders nor what runs there is for browsers.
  expect(code).not.toMatch(/plinth-eklenti|out of ink/);
  expect((await fetch(`${server.url}${working.base}..%2Fnode.mjs`)).status).toBe(404);
});

describe('a plugin for the whole company', () => {
  const POLICY = 'care-label.policy';
  const change = (user, key, changes) => user.api('POST', `/pluginSettings/${owner.companyId}`, { key, changes });
  const read = async (user) => (await user.api('GET', `/pluginSettings/${owner.companyId}`)).body.settings;
  const importSheet = async (content, more = {}) => {
    const body = { name: 'Sheet', content: Buffer.from(content).toString('base64'), ...more };
    return (await ended(owner, await owner.api('POST', `/catalogue/${owner.companyId}`, body))).results;
  };
  /** As if it was saved and audited long ago. */
  const age = ({ id }) => server.sql(`update models set updated_at = 1000, audited_at = 2000 where id = '${id}'`);
  const warningsOf = async (model) => (await model.record()).auditWarnings;

  let member;
  let chair;
  beforeAll(async () => {
    member = await colleague(server, owner);
    chair = modelAt(server, owner, await modelWithSkus(owner, 'Chair', ['C-1', 'X-2'], { categories: ['Office'] }));
    await chair.publish();
  });

  it('has a setting that an admin changes field by field, and that members and their batches read', async () => {
    await Promise.all([change(owner, 'gate.limits', { prefix: 'Z' }), change(owner, 'gate.limits', { motto: 'Go' })]);
    const refused = await Promise.all([
      change(member, 'gate.limits', { motto: 'Mine' }),
      change(owner, 'gate.limits', { motto: 'Z' }),
      change(owner, 'gate.limits', { moto: 'Go' }),
      change(owner, POLICY, { required: 'yes' }),
      change(owner, 'gate.other', {}),
    ]);
    expect(refused.map(({ status }) => status)).toEqual([403, 400, 400, 400, 404]);
    expect(refused[1].body.message).toBe('gate.limits: Must differ');
    await change(owner, 'gate.limits', { motto: 'Onward' });
    expect(await read(member)).toEqual({
      [POLICY]: { required: false, standardAdvice: '' },
      'gate.limits': { prefix: 'Z', motto: 'Onward' },
    });

    const { results } = await runBatch(member, { macro: macroOf(['gate.sign']), models: [chair.id], dryRun: true });
    expect(results[0].changes).toMatchObject([{ field: 'by', to: `${member.email},MEMBER,Onward` }]);
  });

  it('has columns in the library, and in the spreadsheet both ways', async () => {
    const sheet = 'SKU,Temizlik,Advice for shoppers\nC-1,elde yıkayın,=1+1\nX-2,,007';
    const [{ changes }] = await importSheet(sheet, { dryRun: true });
    expect(changes.map(({ variant, to }) => `${variant} ${to}`)).toEqual(['0 hand-wash', '0 =1+1', '1 007']);
    expect((await chair.record()).columns[0].values).toEqual(['unknown']);
    await importSheet(sheet);
    expect((await chair.record()).columns).toEqual([
      { plugin: 'care-label', field: 'cleaning', values: ['hand-wash', 'unknown'] },
      { plugin: 'care-label', field: 'advice', values: ['=1+1', '007'] },
    ]);

    const exported = async (format) => (await owner.api('GET', `/catalogue/${owner.companyId}?format=${format}`)).body;
    const [{ csv }, { xlsx }] = await Promise.all(['csv', 'xlsx'].map(exported));
    expect(csv).toContain(`"Wash by hand","'=1+1"`);
    for (const file of [csv, Buffer.from(xlsx, 'base64')])
      expect((await importSheet(file)).map(({ state }) => state)).not.toContain('done');
    expect((await importSheet('SKU,Cleaning\nC-1,Boil'))[0].error).toMatch(/^Row 2: Cleaning: "Boil" is not one of/);
  });

  it('audits the models again when a setting changes, and blocks only the variants at fault', async () => {
    await chair.publish();
    const before = await warningsOf(chair);
    await age(chair);
    await change(owner, POLICY, { required: true });
    await expect.poll(() => warningsOf(chair), PATIENT).toBe(before + 1);

    const headers = { authorization: `Bearer ${(await owner.signIn()).getJwtToken()}`, 'accept-language': 'tr' };
    const response = await fetch(`${server.url}/api/model/${chair.id}/publish`, { method: 'POST', headers });
    expect([response.status, await response.json()]).toMatchObject([
      409,
      { code: 'publish.blocked', message: expect.stringMatching(/“Bakım etiketi zorunlu”.*Müşterilere X-2 ürününün/) },
    ]);
    await chair.publish({ variants: [0] });
    const [, earlier] = (await chair.call('GET', '/releases')).body.items;
    expect((await chair.call('POST', '/rollBack', { release: earlier.id })).status).toBe(200);
    await change(owner, POLICY, { required: false });
  });

  it('blocks in the job what no audit has seen, in a batch too', async () => {
    await change(owner, 'gate.limits', { prefix: 'X' });
    const live = await chair.release();
    const publishAs = async (name) => {
      const macro = macroOf([['details.set', { name }], 'publishing.publish']);
      return (await runBatch(owner, { macro, models: [chair.id] })).results[0].error;
    };
    expect(await publishAs('Seat')).toMatch(
      /fails the check “gate.sku” in .+: Seat\|X-2\|Office\|C-1,X-2\. Rename it\.$/,
    );
    expect(await publishAs('Unlucky')).toContain('could not run: no key');

    await chair.edit({ name: 'Chair' });
    await change(owner, 'gate.limits', { prefix: 'Z' });
    const letGo = await holdJobs(server, owner, chair.id);
    const { body: job } = await chair.call('POST', '/publish');
    await change(owner, 'gate.limits', { prefix: 'C' });
    await letGo();
    expect((await owner.finish(job.id)).errorDetail.code).toBe('publish.settingChanged');
    expect(await chair.release()).toEqual(live);
    await change(owner, 'gate.limits', { prefix: 'Z' });
  });

  it('blocks a product that a sync makes, and a SKU that it brings', async () => {
    const store = shopify.open();
    const merchant = await merchantOf(server, store);
    const body = { key: 'gate.limits', changes: { prefix: 'X' } };
    await merchant.api('POST', `/pluginSettings/${merchant.companyId}`, body);
    await merchant.setUp();
    await merchant.connect();
    await merchant.settled();
    const rug = store.add('Heriz', { photo: await smallPhoto(), sizes: { '80x115': 'X-1' } });
    await merchant.sync();
    const product = (await merchant.products()).Heriz;
    const model = modelAt(server, merchant, product.model.id);
    expect([await model.live(), String(product.notes)]).toEqual([undefined, expect.stringContaining('Heriz|X-1')]);

    async function syncSku(sku) {
      store.change(rug, { variants: [{ ...rug.variants[0], sku }] });
      await merchant.sync();
      const { job } = await model.record();
      if (job) await merchant.finish(job.id);
      return model.live();
    }
    await syncSku('H-1');
    await model.publish();
    expect([await syncSku('X-2'), await syncSku('H-3')]).toEqual([['H-1'], ['H-3']]);
  });

  it('fails closed while it does not load, and its new rule looks at the old models', async () => {
    await chair.publish();
    const before = await warningsOf(chair);
    rmSync(join(folder.root, 'gate'), { recursive: true });
    await server.restart();
    await expect(chair.publish()).rejects.toThrow('the checks of the plugin gate did not load');
    expect((await chair.call('POST', '/unpublish')).status).toBe(200);

    await age(chair);
    const added = `{ id: 'gate.new', severity: 'warning', check: ({ setting }) => ({ message: setting(limits).motto, remedy: '' }) },`;
    await folder.build('gate', gate(added));
    await server.restart();
    await expect.poll(() => warningsOf(chair), PATIENT).toBe(before + 1);
    expect((await chair.call('GET', '/audit')).body.findings).toContainEqual(
      expect.objectContaining({ message: 'Onward' }),
    );
  });
});

it("checks a plugin's data, and runs its steps and rules in the job process", async () => {
  const { id } = await owner.upload({ 'Crate.glb': await boxGlb() });
  const save = async (name) => {
    const { document, model } = (await owner.api('GET', `/model/${id}/scene`)).body;
    document.slices.house = { version: 1, value: { name } };
    return owner.api('PUT', `/model/${id}/scene`, { revision: model.revision, document });
  };
  const copyright = async () => (await fetchModel((await owner.publish(id)).files.web)).getRoot().getAsset().copyright;

  expect(await copyright()).toBe('first true');
  const { findings } = (await owner.api('GET', `/model/${id}/audit`)).body;
  expect(findings.filter(({ plugin }) => plugin === 'house')).toMatchObject([
    { rule: 'house.texture', severity: 'warning', message: '32/1' },
    { rule: 'broken-rule', message: 'The check "house.broken" could not run: no ruler' },
  ]);

  expect((await save('much too long')).status).toBe(400);
  expect((await save('fail')).body.name).toBe('Crate');
  await expect(owner.publish(id)).rejects.toThrow('The plugin "house" could not write its edits: out of ink');
  await save('private');
  await owner.publish(id);
  expect(await (await fetch(`${server.url}/cdn/${id}/release.json`)).text()).not.toMatch(/house|private/);

  // The draft is the same, and the files must not be.
  await folder.build('house', house('second'));
  await server.restart();
  expect(await copyright()).toBe('second true');

  rmSync(join(folder.root, 'house/dist'), { recursive: true });
  await save('other');
  await expect(owner.publish(id)).rejects.toThrow(/not built/);
});

describe('plugins.json', () => {
  const listOf = (content) => readPluginList(folder.write('lists/plugins.json', content));
  const TEXT = '{\r\n "plugins": ["*", " ..\\\\my plugins\\\\ölçü", "camera"],\r\n "without": ["billing"] }';

  it.each([
    ['UTF-8', TEXT],
    ['UTF-8 with a BOM', `\uFEFF${TEXT}`],
    ['UTF-16', Buffer.from(`\uFEFF${TEXT}`, 'utf16le')],
  ])('finds folders from where it lies, in %s', async (_, content) => {
    const shipped = (await shippedPlugins()).filter((id) => id !== 'billing');
    expect(await listOf(content)).toEqual([...shipped, join(folder.root, 'my plugins/ölçü')]);
  });

  it.each([
    ['{ "plugins": ["My Plugin"] }', /plugins\.0: An entry is a plugin id/],
    ['{ "plugins": ["*"], "without": ["biling"] }', /"without" names "biling".* Did you mean "billing"\?$/],
    ['{ "plugins": ["camera"], "without": ["billing"] }', /"without" names "billing", which "plugins" does not list/],
    [
      '{ "plugins": ["camera", "shadwos"] }',
      /lists.plugins\.json: "plugins" names "shadwos".* Did you mean "shadows"\?$/,
    ],
    ['{ "plugins": ["*", "teleport"] }', /"teleport", which is not among the plugins that ship\.$/],
    [
      '{ "plugins": ["*"], "whitout": ["billing"] }',
      /lists.plugins\.json: "whitout" is not a key\. Did you mean "without"\?$/,
    ],
    ['{ "Plugin": ["*"] }', /"Plugin" is not a key\. Did you mean "plugins"\?$/],
    ['{ "plugins": ["*"], "exclude": [] }', /"exclude" is not a key\. The keys are "plugins" and "without"/],
  ])('refuses %s', (content, cause) => expect(listOf(content)).rejects.toThrow(cause));

  it('takes a $schema for editors', async () => {
    expect(await listOf('{ "$schema": "./schema.json", "plugins": ["camera"] }')).toEqual(['camera']);
  });

  it('tells a folder that is named as an id', async () => {
    folder.manifest('lists/ruler');
    await expect(listOf('{ "plugins": ["*", "ruler"] }')).rejects.toThrow('Did you mean the folder "./ruler"?');
  });

  it('keeps a server from starting', async () => {
    const PLINTH_PLUGINS = folder.write('lists/wrong.json', '{ "plugins": ["*", "shadow"] }');
    await expect(startServer({ PLINTH_PLUGINS }, { alone: true })).rejects.toThrow(/wrong\.json.*"shadow".*"shadows"/);
  });
});
