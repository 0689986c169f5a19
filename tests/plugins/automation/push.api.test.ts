// `plinth push` beside staff who work on the same models.
import { randomUUID } from 'node:crypto';
import { cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, it, onTestFinished } from 'vitest';
import { writeGlb } from '../../../src/pipeline/io';
import { folderWith } from '../../support/files';
import { colleague } from '../../support/identity';
import { box, boxGltf, modelOf } from '../../support/models';
import { rounded } from '../../support/pipeline';
import { plinth } from '../../support/plinth-process';
import { sofa, SPLIT_FEET } from '../../support/sofa';
import { modelAt, setUpStaff } from '../../support/staff';
import { inColourways, PAINTS } from '../../support/stool';
import { inCodePage } from '../../support/tables';

const staff = setUpStaff();
let key;
beforeAll(async () => {
  ({ key } = (await staff.owner.api('POST', '/api-key', { name: 'Push', scopes: ['write', 'publish'] })).body);
});

const glb = (width) => writeGlb(modelOf(box([width, 0.5, 0.5])).document);

/** A folder that is named `name`, with these files. */
function folderOf(files, name = randomUUID()) {
  const path = join(
    folderWith(Object.fromEntries(Object.entries(files).map(([file, content]) => [join(name, file), content]))),
    name,
  );
  const { server, owner } = staff;
  return {
    path,
    put: (file, content) => writeFileSync(join(path, file), content),
    async push(...flags) {
      const { stdout, stderr } = await plinth(['push', path, ...flags], {
        PLINTH_URL: server.url,
        PLINTH_API_KEY: key,
      });
      return stdout || stderr;
    },
    async model(at = 0) {
      const { items } = (await owner.api('GET', `/pushed/${owner.companyId}?collection=${name}`)).body;
      return staff.model(items.toSorted((a, b) => a.path.localeCompare(b.path))[at].modelId);
    },
  };
}

it('leaves an unpublished model unpublished, and a deleted one deleted', async () => {
  const folder = folderOf({ 'chair.glb': await glb(1) });
  await folder.push();
  const model = await folder.model();
  await model.call('POST', '/unpublish');
  folder.put('chair.glb', await glb(2));
  expect(await folder.push()).toMatch(/it was unpublished, and stays so[^]*1 changed, 0 unchanged, 0 published/);
  expect(await model.release()).toBeUndefined();

  await model.call('DELETE', '/ALL');
  await staff.owner.api('DELETE', `/deleted-model/${model.id}`);
  expect(await folder.push()).toMatch(/its model was deleted[^]*^0 new/m);
  expect(await folder.push('--recreate')).toMatch(/^1 new.* 1 published/m);
});

const shelf = (width) => `v 0 0 0\nv ${width} 0 0\nv 0 ${width / 2} 0\nf 1 2 3\n`;

it('leaves a model whose unit was guessed as a draft, until it is given the unit', async () => {
  const folder = folderOf({ 'shelf.obj': shelf(180) });
  expect(await folder.push()).toMatch(
    /^draft +shelf: .*180\s×\s90\s×\s0\scm is a guess.*--unit[^]*0 published, 0 failed/m,
  );
  const model = await folder.model();
  expect(await model.release()).toBeUndefined();
  expect(await folder.push('--unit', 'mm')).toMatch(/1 published/);
  expect(rounded((await model.release()).size)).toEqual([0.18, 0.09, 0]);
});

it('publishes a guess that gives the size in its catalogue, or about the size that someone published', async () => {
  const folder = folderOf({
    'a.obj': shelf(30),
    'b.obj': shelf(50),
    'catalogue.csv': 'File,Width\nb.obj,50 cm',
  });
  expect(await folder.push()).toMatch(/^draft +a: [^]*1 published/m);
  const model = await folder.model();
  await model.publish();
  folder.put('a.obj', shelf(31));
  expect(await folder.push()).toMatch(/1 published/);
  // The agency has gone over to millimetres, which Plinth takes for centimetres.
  folder.put('a.obj', shelf(310));
  expect(await folder.push()).toMatch(/310\s×\s155\s×\s0\scm is a guess/);
  expect((await model.release()).size[0]).toBeCloseTo(0.31);
});

it('keeps a unit or up axis that was meant for another file from shrinking or tipping a live model', async () => {
  const folder = folderOf({ 'chair.glb': await glb(2), 'shelf.obj': shelf(180) });
  await folder.push();
  const chair = await folder.model();
  expect(await folder.push('--up', 'z')).toMatch(/^draft +chair: Its file states another up axis/m);
  expect(await folder.push('--unit', 'cm')).toMatch(/^draft +chair: Its file states another unit[^]* 1 published/m);
  expect(rounded((await chair.release()).size)).toEqual([2, 0.5, 0.5]);

  await chair.publish();
  folder.put('chair.glb', await glb(3));
  await folder.push('--unit', 'cm');
  expect((await chair.release()).size[0]).toBeCloseTo(0.03);
});

it('leaves a model of an unlikely size as a draft, until a unit mends it', async () => {
  const folder = folderOf({ 'sofa.glb': await glb(200) });
  expect(await folder.push()).toMatch(/^draft +sofa: .* is unlikely for a product[^]* 0 published/m);
  expect(await folder.push('--unit', 'cm')).toMatch(/ 1 published/);
});

it('does not publish a new file over a live model that was split', async () => {
  const folder = folderOf({ 'sofa.glb': await writeGlb(sofa().document) });
  await folder.push();
  const model = await folder.model();
  const { source, jobId } = (await model.call('POST', '/source/prepare', { from: 'first', steps: [SPLIT_FEET] })).body;
  await staff.owner.finish(jobId);
  const { document, model: record } = (await model.call('GET', '/scene')).body;
  const variants = [{ ...document.variants[0], source }];
  await model.call('PUT', '/scene', { revision: record.revision, document: { ...document, variants } });
  await model.publish();
  folder.put('sofa.glb', await glb(2));
  expect(await folder.push()).toMatch(/^draft +sofa: The live model was split[^]* 0 published/m);
});

it('names the limit that stops it, and where the plans are', async () => {
  const { server, owner } = staff;
  const limit = (models) => server.sql(`update companies set max_models = ${models} where id = '${owner.companyId}'`);
  await limit(0);
  onTestFinished(() => limit(null));
  const said = await folderOf({ 'chair.glb': await glb(1) }).push();
  expect(said).toContain(`Your limit is 0. See the plans at ${server.url}/billing`);
});

it('imports only the cells that changed in its catalogue, and shows them in a dry run', async () => {
  const table = (altText) => inCodePage(`File;Name;Alt text\nchair.glb;Köşe;${altText}`, 'windows-1254');
  const folder = folderOf({ 'chair.glb': await glb(1), 'catalogue.csv': table('Oak') });
  expect(await folder.push('--draft')).toMatch(/The catalogue: .*not Unicode/);
  const push = (...flags) => folder.push('--encoding', 'windows-1254', ...flags);
  await push();
  const model = await folder.model();
  expect((await model.release()).name).toBe('Köşe');

  await model.edit({ name: 'Corner chair' });
  folder.put('catalogue.csv', 'File;Alt text\nchair.glb;Oak');
  await push();
  folder.put('catalogue.csv', table('Ash'));
  expect(await push('--dry-run')).toMatch(/^would do {2}Corner chair: altText "Oak" → "Ash"$/m);
  await push();
  expect(await model.settings()).toMatchObject({ name: 'Corner chair', altText: 'Ash' });
});

it('publishes its own changes, and neither a colleague’s draft nor what was rolled back', async () => {
  const table = (altText) => `File,Alt text,Revision\nchair.glb,${altText},0`;
  const folder = folderOf({ 'chair.glb': await glb(1), 'catalogue.csv': table('Oak') });
  await folder.push();
  const model = await folder.model();
  const [first] = (await model.call('GET', '/releases')).body.items;
  const seen = async () => {
    const { size, slices } = await model.release();
    return [rounded(size)[0], slices.details.value.altText];
  };
  folder.put('catalogue.csv', table('Ash'));
  await folder.push('--draft');
  await folder.push();
  expect(await seen()).toEqual([1, 'Ash']);

  await modelAt(staff.server, await colleague(staff.server, staff.owner), model.id).edit({ altText: 'Half done' });
  folder.put('chair.glb', await glb(2));
  expect(await folder.push('--dry-run')).toMatch(/^draft .*unpublished changes[^]* 0 published/m);
  await folder.push();
  expect(await folder.push()).toMatch(/^draft .*Someone has unpublished changes[^]* 0 published, 0 failed/m);
  expect(await seen()).toEqual([1, 'Ash']);

  await model.publish();
  folder.put('chair.glb', await glb(3));
  await folder.push();
  await model.call('POST', '/rollBack', { release: first.id });
  folder.put('catalogue.csv', table('Elm'));
  await folder.push();
  expect([await seen(), (await model.settings()).altText]).toEqual([[1, 'Oak'], 'Elm']);
});

it('checks a new model’s row in a dry run, and gives it to no namesake in the library', async () => {
  const { id } = await staff.owner.upload({ 'Oslo.glb': await glb(1) });
  const folder = folderOf({ 'Oslo.glb': await glb(2), 'catalogue.csv': 'Name,Product URL\nOslo,www.shop.example' });
  expect(await folder.push('--dry-run')).toMatch(/^failed .*Row 2: Product URL: Must be an address[^]* 1 failed/m);
  folder.put('catalogue.csv', 'Name,Alt text\nOslo,Pushed');
  expect(await folder.push('--dry-run')).not.toContain('would do');
  await folder.push('--draft');
  const altTextOf = async (model) => (await model.settings()).altText;
  expect([await altTextOf(staff.model(id)), await altTextOf(await folder.model())]).toEqual(['', 'Pushed']);
});

it('refuses another folder of the same name, and knows a copy of the one it has had', async () => {
  const first = folderOf({ 'chair.glb': await glb(1), 'swatch.glb': await glb(5) }, 'export');
  await first.push();
  const second = folderOf({ 'chair.glb': await glb(2), 'swatch.glb': await glb(5) }, 'export');
  expect(await second.push()).toMatch(/Another folder named "export" was pushed before.*--collection/);
  expect(rounded((await (await first.model()).release()).size)[0]).toBe(1);
  expect(await second.push('--collection', 'Spring', '--draft')).toMatch(/^2 new/m);

  cpSync(first.path, second.path, { recursive: true });
  expect(await second.push()).toMatch(/^0 new, 0 changed, 2 unchanged/m);
});

it('matches a new file’s colourways by name, and leaves one that is held back', async () => {
  const { red, green, blue, black } = PAINTS;
  const folder = folderOf({ 'chair.glb': await writeGlb(inColourways({ Red: red, Green: green, Blue: blue })) });
  await folder.push('--draft');
  const model = await folder.model();
  await model.publish({ variants: [0, 1] });
  const before = await model.live('parts');

  folder.put('chair.glb', await writeGlb(inColourways({ Black: black, Blue: blue, Green: green })));
  expect(await folder.push()).toMatch(/no longer has Red[^]*Held back until published on purpose: Blue/);
  expect(await model.live('name')).toEqual(['Red', 'Green', 'Black']);
  const posters = (await model.live('parts')).map(({ poster }) => poster);
  expect([...posters.slice(0, 2), new Set(posters.map(({ file }) => file)).size]).toEqual([
    before[0].poster,
    before[1].poster,
    3,
  ]);
});

it('counts only the file that the draft names against storage', async () => {
  const used = async () => (await staff.owner.api('GET', `/company/${staff.owner.companyId}`)).body.storageBytes;
  const before = await used();
  const folder = folderOf({ 'chair.glb': '' });
  for (const width of [1, 2, 3]) {
    const file = await glb(width);
    folder.put('chair.glb', file);
    await folder.push('--draft');
    expect(await used()).toBe(before + file.length);
  }
});

it('publishes no model that lacks a texture, unless someone has published it so', async () => {
  const { 'paint.png': _, ...bare } = await boxGltf();
  const folder = folderOf(bare);
  expect(await folder.push()).toMatch(/^draft .*missing: paint\.png[^]*1 incomplete, 0 published/m);
  await (await folder.model()).publish();
  folder.put('model.gltf', `${bare['model.gltf']} `);
  expect(await folder.push()).toMatch(/1 changed.* 1 published/);
});

it('says that a texture is missing, and does not take another product’s', async () => {
  const { 'paint.png': paint, ...bare } = await boxGltf();
  const under = (name) => Object.entries(bare).map(([file, content]) => [`${name}/${file}`, content]);
  const folder = folderOf({ ...Object.fromEntries([...under('chair'), ...under('lamp')]), 'lamp/paint.png': paint });
  // They are sent side by side, and listed as they arrive.
  const output = await folder.push('--draft');
  expect(output).toMatch(/chair.*\n.*paint\.png is missing/);
  expect([output.match(/is missing/g).length, output.includes('2 new')]).toEqual([1, true]);
  const texturesOf = async (at) => (await (await folder.model(at)).call('GET', '/scene')).body.facts.textures;
  expect([await texturesOf(0), await texturesOf(1)]).toEqual([0, 1]);
});
