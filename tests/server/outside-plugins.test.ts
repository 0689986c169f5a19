import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { API_VERSION } from '../../src/contracts/outside-plugin';
import { readPluginList, shippedPlugins } from '../../src/server/platform/plugins/plugins';
import { shopOwner } from '../support/client';
import { fetchModel } from '../support/editing';
import { boxGlb } from '../support/models';
import { setUpPluginFolder } from '../support/outside-plugins';
import { startServer } from '../support/server';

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

const FAULTY = {
  future: `it was written for plugin API 2.0, and this Plinth has ${API_VERSION}. Update Plinth`,
  unbuilt: 'it is not built',
  damaged: 'its browser entry is damaged',
  throwing: 'no licence',
  greedy: '"shadows" belongs to the plugin "shadows"',
  twin: 'another plugin has the id "camera"',
  misspelt: 'package.json: "apis" is not a key of "plinth". Did you mean "api"?',
  absent: 'Cannot read absent/package.json',
};

let server;
let owner;
beforeAll(async () => {
  await Promise.all([
    folder.build('house', house('first')),
    folder.build('future').then(() => folder.manifest('future', { api: '2.0', later: true })),
    folder.build('misspelt').then(() => folder.manifest('misspelt', { apis: '1.1' })),
    folder.manifest('unbuilt'),
    folder
      .build('damaged')
      .then(() => folder.write('damaged/dist/browser/index.js', 'export default { "./index.js": {')),
    folder.build('throwing', { 'model.ts': `throw new Error('no licence');` }),
    folder.build('greedy', { 'model.ts': `export const slice = { kind: 'slice', key: 'shadows' };` }),
    folder.build('twin', {}, { id: 'camera' }),
  ]);
  server = await startServer(folder.listing('house', ...Object.keys(FAULTY)));
  owner = await shopOwner(server);
});
afterAll(() => server.remove());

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
  const [working, ...faulty] = new Function(code.replace('export default', 'return'))();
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
