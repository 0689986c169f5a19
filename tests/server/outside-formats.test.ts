// A model format that an outside plugin adds.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { shopOwner } from '../support/client';
import { folderWith } from '../support/files';
import { picture, quarters } from '../support/models';
import { setUpPluginFolder } from '../support/outside-plugins';
import { rounded } from '../support/pipeline';
import { plinth } from '../support/plinth-process';
import { startServer } from '../support/server';

const folder = setUpPluginFolder();

/** A triangle's nine numbers in millimetres with Z up, and perhaps a texture's name on a second line. */
const formatOf = (about) => `
  import { Document } from '@gltf-transform/core';
  import { defineModelFormat } from 'plinth/plugin';
  export default defineModelFormat({ ...${JSON.stringify(about)}, async read({ bytes, open, warn }) {
    const [numbers, image] = new TextDecoder().decode(bytes).split('\\n');
    const points = numbers.split(' ').map(Number);
    if (points.length !== 9) throw new Error('A triangle has nine numbers');
    warn('Edges are left out.');
    const document = new Document();
    const buffer = document.createBuffer();
    const accessor = (type, values) => document.createAccessor('', buffer).setType(type).setArray(new Float32Array(values));
    const material = document.createMaterial();
    const texture = image && (await open(image));
    if (texture) material.setBaseColorTexture(document.createTexture().setImage(texture).setMimeType('image/png'));
    const triangle = document.createPrimitive().setMaterial(material)
      .setAttribute('POSITION', accessor('VEC3', points))
      .setAttribute('TEXCOORD_0', accessor('VEC2', [0, 0, 1, 0, 0, 1]));
    document.createScene().addChild(document.createNode().setMesh(document.createMesh().addPrimitive(triangle)));
    return { document, metresPerUnit: 0.001, up: 'z' };
  } });`;
const SAIL = '0 0 0 400 0 0 0 0 900';

let server;
let owner;
let settings;
beforeAll(async () => {
  await folder.build('sails', { 'model-format.ts': formatOf({ id: 'tri', name: 'Triangle', extensions: ['tri'] }) });
  await folder.build('greedy', { 'model-format.ts': formatOf({ id: 'own', name: 'Own', extensions: ['own', 'png'] }) });
  settings = folder.listing('sails', 'greedy');
  server = await startServer(settings);
  owner = await shopOwner(server);
});
afterAll(() => server.remove());

it('joins the table, unless it would take a kind of file that Plinth reads', async () => {
  const { formats, outsidePlugins } = await (await fetch(`${server.url}/api/config`)).json();
  expect(formats.slice(-2).map(({ id }) => id)).toEqual(['stl', 'tri']);
  const code = await (await fetch(server.url + outsidePlugins)).text();
  const outside = new Function(code.replace('export default', 'return'))();
  expect(outside.map(({ fault }) => fault?.message)).toEqual([undefined, expect.stringContaining('reads "png"')]);
});

it('is uploaded, with its unit, up axis, texture and warning', async () => {
  const { id } = await owner.upload({
    'sail.tri': `${SAIL}\ncloth.png`,
    'cloth.png': await picture(quarters).png().toBuffer(),
  });
  const { facts, conversion } = (await owner.api('GET', `/model/${id}/scene`)).body;
  expect(rounded(facts.size)).toEqual([0.4, 0.9, 0]);
  expect(conversion).toMatchObject({ format: 'tri', unitFrom: 'file', missing: [], warnings: ['Edges are left out.'] });
  expect(facts.textures).toBe(1);
});

it('is pushed, and a bad file is refused by its cause', async () => {
  const { key } = (await owner.api('POST', '/api-key', { name: 'Push', scopes: ['write', 'publish'] })).body;
  const files = folderWith({ 'jib.tri': `${SAIL}\ngone.png`, 'short.tri': '0 0', 'odd.tri': SAIL.replace('400', 'x') });
  const { stdout } = await plinth(['push', files], { PLINTH_URL: server.url, PLINTH_API_KEY: key });
  expect(stdout).toContain('The file gone.png was not found.');
  expect(stdout).toContain('short.tri: it could not be read as Triangle. A triangle has nine numbers.');
  expect(stdout).toMatch(/odd\.tri: .*damaged/);
  expect(stdout).toMatch(/1 new.* 2 failed/);
});

it('is converted by the command line that is given the list of plugins', async () => {
  const files = folderWith({ 'sail.tri': SAIL });
  const convert = (...flags) => plinth(['convert', join(files, 'sail.tri'), '--out', join(files, 'out'), ...flags]);
  expect((await convert()).stderr).toContain('File is not supported');
  await convert('--plugins', settings.PLINTH_PLUGINS);
  expect(rounded(JSON.parse(readFileSync(join(files, 'out/report.json'), 'utf8')).sizeMetres)).toEqual([0.4, 0.9, 0]);
});

it('is found by the library’s filter, which tells it from a format that begins alike', async () => {
  const { id } = await owner.upload({ 'sail.tri': SAIL });
  const search = (fileType) => owner.api('GET', `/search-models/${owner.companyId}?fileType=${fileType}`);
  const found = async () => (await search('TRI')).body.items.map((model) => model.id);
  expect(await found()).toContain(id);
  await server.sql(
    `update models set source = replace(source, '"format":"tri"', '"format":"trio"') where id = '${id}'`,
  );
  expect(await found()).not.toContain(id);
  expect(await search('tree')).toMatchObject({
    status: 400,
    body: { message: expect.stringMatching(/fileType.*stl, tri/) },
  });
});
