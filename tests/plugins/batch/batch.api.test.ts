import { randomUUID } from 'node:crypto';
import { execFile } from 'node:child_process';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { writeGlb } from '../../../src/pipeline/io';
import { runItem } from '../../../src/plugins/batch/server/run-item';
import { findMembership } from '../../../src/server/domain/companies/members';
import { featuresOf } from '../../../src/server/features';
import { loadPluginModels } from '../../../src/server/platform/plugins/plugins';
import { ended, macroOf, runBatch } from '../../support/batches';
import { copyModel, holdJobs } from '../../support/catalogue';
import { shopOwner } from '../../support/client';
import { databaseOf } from '../../support/database';
import { boxGlb, picture, quarters } from '../../support/models';
import { PATIENT } from '../../support/patience';
import { BIN, inherited } from '../../support/plinth-process';
import { startServer } from '../../support/server';
import { stool } from '../../support/stool';

let server;
let owner;
let seat;
let crate;
beforeAll(async () => {
  server = await startServer();
  owner = await shopOwner(server);
  const uploads = [{ 'Stool.glb': await writeGlb(await stool({ backdrop: false })) }, { 'Crate.glb': await boxGlb() }];
  [seat, crate] = await Promise.all(uploads.map(async (files) => (await owner.upload(files)).id));
});
afterAll(() => server.remove());

const settingsOf = async (id, variant = 0) => (await owner.api('GET', `/modelSetting/${id}?variant=${variant}`)).body;
const modelOf = async (id) => (await owner.api('GET', `/model/${id}`)).body;
const copies = (name, count = 1, from = seat) =>
  copyModel(
    server,
    from,
    Array.from({ length: count }, (_, at) => ({ name: `${name} ${at}` })),
  );
const run = (steps, models, more = {}) => runBatch(owner, { macro: macroOf(steps), models, ...more });

describe('macros', () => {
  it('are kept under names of their own, and are not saved over a newer revision', async () => {
    const macro = macroOf([['shadows.set', { shadowOpacity: 1 }]], { name: 'Işık' });
    const { id, revision } = (await owner.api('POST', '/macro', { macro })).body;
    const put = (name) => owner.api('PUT', `/macro/${id}`, { revision, macro: { ...macro, name } });
    expect((await owner.api('POST', '/macro', { macro: { ...macro, name: 'isik' } })).status).toBe(409);
    expect((await owner.api('POST', '/macro', { macro: { ...macro, format: 2 } })).body.message).toMatch(
      /newer Plinth/,
    );
    expect([(await put('Mine')).status, (await put('Theirs')).status]).toEqual([200, 409]);
    expect((await owner.api('GET', `/macros/${owner.companyId}`)).body.items).toMatchObject([
      { id, revision: 2, macro: { ...macro, name: 'Mine' } },
    ]);
  });
});

describe('a batch', () => {
  it.each([
    [['palette.open'], /Step 1 \(palette\.open\): the server has no such command/],
    [['shadows.toggle', ['lighting.set', { exposre: 2 }]], /Step 2 .*exposre/],
    [['publishing.publish', 'shadows.toggle'], /must be the last step/],
  ])('refuses %j before it touches a model', async (steps, message) => {
    await expect(run(steps, [seat])).rejects.toThrow(message);
  });

  it('does not take a misspelt or missing filter for all models', async () => {
    for (const target of [{ filter: { category: 'Office' } }, {}, { filters: {} }])
      expect((await owner.api('POST', '/batch', { macro: macroOf(['library.delete']), ...target })).status).toBe(400);
  });

  it('shows in a dry run what it then does, and leaves whole a model on which a step fails', async () => {
    const [good] = await copies('Good');
    const [bad] = await copies('Bad', 1, crate);
    const missing = randomUUID();
    const steps = [
      ['lighting.set', { exposure: 2 }],
      ['materials.set', { material: 'oak', roughness: 0.4 }],
    ];
    const dry = await run(steps, [good, bad, missing], { dryRun: true, everyVariant: true });
    expect(dry.results).toMatchObject([
      {
        state: 'done',
        saved: false,
        changes: [
          { field: 'roughness', of: 'Oak', from: 1, to: 0.4 },
          { field: 'exposure', from: 1, to: 2 },
        ],
      },
      { state: 'failed', error: expect.stringMatching(/^Step 2 \(materials\.set\): .*no material "oak"/) },
      { state: 'failed', error: 'There is no such model' },
    ]);
    expect((await modelOf(good)).revision).toBe(0);

    const real = await ended(owner, await owner.api('POST', `/batch/${dry.id}/continue`));
    expect(real.results).toEqual(dry.results.map((result) => ({ ...result, saved: result.state === 'done' })));
    expect([await settingsOf(good, 0), await settingsOf(good, 1), await settingsOf(bad)]).toMatchObject([
      { exposure: 2, revision: 1 },
      { exposure: 2 },
      { exposure: 1, revision: 0 },
    ]);
    expect((await owner.api('POST', `/batch/${dry.id}/continue`)).status).toBe(409);
    expect((await run(steps, [good], { everyVariant: true })).counts).toMatchObject({ unchanged: 1, done: 0 });
  });

  it('edits the original unless told otherwise, and adds a variant once', async () => {
    const [id] = await copies('Variants');
    expect((await run([['lighting.set', { exposure: 3 }]], [id])).results).toMatchObject([
      { changes: [{ field: 'exposure', variantName: 'Harlequin' }], notes: [{ message: 'Left as they were: Plum.' }] },
    ]);
    expect([(await settingsOf(id, 0)).exposure, (await settingsOf(id, 1)).exposure]).toEqual([3, 1]);
    await run(['variants.copy', 'shadows.toggle'], [id], { everyVariant: true });
    expect([(await modelOf(id)).variants, (await settingsOf(id)).shadowOpacity]).toEqual([3, 0]);
  });

  it('brings the files of finishes and textures to each model', async () => {
    const [id] = await copies('Finished');
    const finish = { companyId: owner.companyId, preset: 'fabric', color: '884422', tileMetres: 0.2 };
    for (const name of ['Felt', 'Plum']) await owner.api('POST', '/finish', { ...finish, id: randomUUID(), name });
    await owner.stage({ 'grain.png': await picture(quarters).png().toBuffer() }, crate);
    const { file } = (await owner.api('POST', `/model/${crate}/asset`, { kind: 'texture' })).body;
    const steps = [
      ['materials.setTexture', { material: 'Oak', slot: 'baseColor', file }],
      ['finishes.makeVariants', { material: 'Cloth', finishes: ['felt', 'Plum'] }],
    ];
    expect((await run(steps, [id])).results[0].error).toMatch(`The file ${file} is gone`);
    await runBatch(owner, { macro: macroOf(steps, { filesFrom: [crate] }), models: [id] });
    const { variantSettings } = await settingsOf(id);
    expect(variantSettings.map(({ name }) => name)).toEqual(['Harlequin', 'Plum', 'Felt']);
    for (const asset of [file, variantSettings[2].swatchFile])
      expect((await fetch((await owner.api('GET', `/model/${id}/asset/${asset}`)).body.url)).status).toBe(200);

    const worn = async () =>
      (await settingsOf(id)).variantSettings.map(
        ({ materialEdits }) => JSON.stringify(materialEdits).split('Felt').length - 1,
      );
    const felt = ['finishes.apply', { material: 'Oak', finish: 'Felt' }];
    await run([['variants.show', { index: 1 }], 'model.save', felt], [id]);
    expect(await worn()).toEqual([0, 1, 1]);
    await run([felt], [id], { everyVariant: true });
    expect(await worn()).toEqual([1, 1, 2]);
  });

  it('edits and republishes what a filter finds, and leaves a draft a draft', async () => {
    await run([['library.categorise', { categories: 'Office' }]], [seat, crate]);
    await owner.publish(crate);
    const macro = macroOf([
      ['lighting.set', { hdrEnv: 'small-studio' }],
      ['transform.set', { positionY: 1 }],
      'transform.ground',
      'publishing.republish',
    ]);
    const { results } = await runBatch(owner, { macro, filter: { categories: 'office' } });
    expect(Object.fromEntries(results.map(({ name, state, outcomes }) => [name, [state, ...outcomes]]))).toEqual({
      Crate: ['done', 'published'],
      Stool: ['done', 'notLive'],
    });
    expect([await modelOf(crate), await modelOf(seat)]).toMatchObject([
      { unpublishedChanges: false, publication: { revision: 2 } },
      { status: 'DRAFT' },
    ]);
    const release = await (await fetch(`${server.url}/cdn/${crate}/release.json`)).text();
    expect(release).toContain('small-studio');

    await run(['shadows.toggle'], [crate]);
    const again = await run(['publishing.republish'], [crate], { dryRun: true });
    expect(again.results[0].outcomes).toEqual(['published', 'withSavedChanges']);
    await run(['publishing.unpublish'], [crate]);
    expect((await modelOf(crate)).status).toBe('DRAFT');
  });

  it('keeps the edits when publishing fails, and does not make them again on the next try', async () => {
    // A copy has no files, so its build fails.
    const [id] = await copies('Hollow', 1, crate);
    const first = await run(['variants.copy', 'publishing.publish'], [id]);
    const second = await ended(owner, await owner.api('POST', `/batch/${first.id}/continue`));
    for (const { results } of [first, second])
      expect(results).toMatchObject([{ state: 'failed', saved: true, outcomes: [] }]);
    expect((await modelOf(id)).variants).toBe(2);
  });

  it('gives a failed publish the message of its job', async () => {
    const [id] = await copies('Void', 1, crate);
    const { id: batchId, results } = await run(['publishing.publish'], [id]);
    const [{ job_id }] = await server.sql(`select job_id from batch_items where batch_id = '${batchId}'`);
    const { error, errorDetail } = (await owner.api('GET', `/job/${job_id}`)).body;
    expect(errorDetail.code).not.toBe('text');
    expect(results).toMatchObject([{ error, errorDetail }]);
  });

  it('gives a failure a code, and shows one that an earlier release stored as it is', async () => {
    const { id, results } = await run([['finishes.apply', { finish: 'Tweed' }]], [seat], { dryRun: true });
    expect(results[0]).toMatchObject({
      error: 'Step 1 (finishes.apply): There is no finish "Tweed"',
      errorDetail: {
        code: 'step.failed',
        values: { number: 1, command: 'finishes.apply', cause: { code: 'batch.unknownFinish' } },
      },
    });
    await server.sql(`update batch_items set error = 'The model was deleted' where batch_id = '${id}'`);
    expect((await owner.api('GET', `/batch/${id}`)).body.results[0]).toMatchObject({
      error: 'The model was deleted',
      errorDetail: { code: 'text', message: 'The model was deleted' },
    });
  });

  it('deletes into the bin', async () => {
    const ids = await copies('Doomed', 2);
    const target = { macro: macroOf(['library.delete']), filter: { searchString: 'doomed' } };
    expect((await runBatch(owner, { ...target, dryRun: true })).counts.done).toBe(2);
    expect((await runBatch(owner, target)).counts.done).toBe(2);
    expect((await owner.api('GET', `/model/${ids[0]}`)).status).toBe(404);
    expect((await owner.api('POST', `/deleted-model/${ids[0]}/restore`)).status).toBe(200);
  });

  it('makes its edits on top of a save that came between its read and its write', async () => {
    const [id] = await copies('Raced');
    const { database } = await databaseOf(server);
    const [{ sub }] = await server.sql('select sub from members');
    const plugins = await loadPluginModels(['details', 'lighting', 'shadows']);
    let saves = 0;
    async function commit(work) {
      if (!saves++) await owner.api('POST', '/modelSetting', { uuid: id, name: 'Renamed', exposure: 2.5 });
      return database.transaction().execute(work);
    }
    const features = featuresOf(['macros']);
    const turn = {
      context: { database, plugins, features, commit },
      member: await findMembership(database, sub),
      plugins,
    };
    const plan = { steps: [{ command: 'shadows.set', args: { shadowOpacity: 1 } }] };
    await runItem({ ...turn, plan, finishes: [] }, { batch_id: '', position: 0, model_id: id, saved: 0 });
    expect(await settingsOf(id)).toMatchObject({ name: 'Renamed', exposure: 2.5, shadowOpacity: 1 });
  });

  it('stops at Cancel, and through a crash edits each of the others exactly once', async () => {
    const models = await copies('Many', 200, crate);
    const read = async ({ body }) => (await owner.api('GET', `/batch/${body.id}?limit=0`)).body;
    const underWay = (started) =>
      expect.poll(async () => (await read(started)).counts.done, { ...PATIENT, interval: 5 }).toBeGreaterThan(0);

    // A batch publishes four models at a time, so it waits for these and Cancel cannot come too late.
    const releases = await Promise.all(models.slice(0, 4).map((id) => holdJobs(server, owner, id)));
    const slow = await owner.api('POST', '/batch', {
      macro: macroOf(['variants.copy', 'publishing.publish']),
      models: models.slice(0, 30),
    });
    await owner.api('POST', `/batch/${slow.body.id}/cancel`);
    for (const release of releases) await release();
    const cancelled = await ended(owner, slow);
    const untouched = cancelled.results.filter(({ state }) => state === 'cancelled');
    expect([cancelled.state, untouched.length > 20, (await modelOf(untouched[0].modelId)).variants]).toEqual([
      'cancelled',
      true,
      1,
    ]);

    const started = await owner.api('POST', '/batch', { macro: macroOf(['variants.copy']), models: models.slice(30) });
    await underWay(started);
    await server.stop('SIGKILL');
    await server.sql("update jobs set leased_until = 0 where type = 'task'");
    await server.start();
    expect((await ended(owner, started)).counts.done).toBe(170);
    const rows = await server.sql(`select document from models where id in ('${models.slice(30).join("','")}')`);
    expect(new Set(rows.map(({ document }) => JSON.parse(document).variants.length))).toEqual(new Set([2]));
  });
});

describe('the catalogue', () => {
  const exported = async (search) =>
    (await owner.api('GET', `/catalogue/${owner.companyId}?searchString=${search}`)).body.csv;
  const send = (text, more = {}, encoding = 'utf8') =>
    owner.api('POST', `/catalogue/${owner.companyId}`, {
      name: 'sheet.csv',
      content: Buffer.from(text, encoding).toString('base64'),
      ...more,
    });

  it('comes back unchanged, takes edits, and does not undo what was saved since the export', async () => {
    const [id] = await copies('=Sheet');
    const csv = await exported('sheet');
    expect(csv.split('\r\n')[1]).toMatch(`"'=Sheet 0","","Harlequin","","","",,,,"${id}",0,`);
    expect((await ended(owner, await send(csv))).counts).toMatchObject({ unchanged: 1, done: 0, failed: 0 });

    const edited = csv.replace('"","Plum",""', '"0042","Plum","kids; office"');
    expect((await ended(owner, await send(edited, { dryRun: true }))).results[0].changes).toEqual([
      { plugin: 'details', field: 'categories', from: [], to: ['Kids', 'Office'] },
      { plugin: 'variants', field: 'sku', variant: 1, variantName: 'Plum', from: '', to: '0042' },
    ]);
    await owner.api('POST', '/modelSetting', { uuid: id, altText: 'A colleague’s words' });
    expect((await ended(owner, await send(edited))).results[0].error).toMatch(/saved after the file was made/);
    expect(await settingsOf(id, 1)).toMatchObject({ altText: 'A colleague’s words', sku: '' });
    await ended(owner, await send(edited, { overwrite: true }));
    expect(await settingsOf(id, 1)).toMatchObject({ altText: '', sku: '0042', categories: ['Kids', 'Office'] });
  });

  it('reads a column as the company said, also for its photos, until it says otherwise', async () => {
    const [id] = await copies('Mapped', 1, crate);
    const mapping = (use) => `/mapping/${owner.companyId}/${use}`;
    const text = 'Wat,Nr,Tekst\nMapped 0,M-1,A crate';
    expect((await send(text)).body.code).toBe('catalogue.noKey');
    await owner.api('PUT', mapping('photos'), { columns: { Wat: 'name', Tekst: null }, values: { Sale: 'rug' } });
    await owner.api('PUT', mapping('photos'), { columns: { 'NR.': 'sku' } });
    const started = await send(text, { mapping: { columns: { Tekst: 'altText' } } });
    expect(started.body.columns.map(({ meaning }) => meaning)).toEqual(['name', 'sku', 'altText']);
    await ended(owner, started);
    expect(await settingsOf(id)).toMatchObject({ sku: 'M-1', altText: 'A crate' });

    await owner.api('PUT', mapping('catalogue'), { columns: { Nr: null, Tekst: 'altText' } });
    expect((await owner.api('GET', mapping('photos'))).body).toEqual({
      columns: { wat: 'name', tekst: null },
      values: { Sale: 'rug' },
      photos: {},
    });
    expect((await send(text, { mapping: { columns: { Nr: 'code' } } })).body.code).toBe('catalogue.noSuchMeaning');
    expect((await send(text, { mapping: { columns: { No: 'sku' } } })).body.code).toBe('catalogue.noSuchColumn');
  });

  it('takes a column’s meaning from the command line, and keeps it unless that is a dry run', async () => {
    const [id] = await copies('Typed', 1, crate);
    const { key } = (await owner.api('POST', '/api-key', { name: 'Script', scopes: ['read', 'write'] })).body;
    const env = { ...inherited(), PLINTH_URL: server.url, PLINTH_API_KEY: key };
    const file = join(server.data, 'list.csv');
    const run = (...flags) =>
      promisify(execFile)(process.execPath, [BIN, 'catalogue', 'import', file, ...flags], { env });
    const kept = async () => (await owner.api('GET', `/mapping/${owner.companyId}/catalogue`)).body.columns.words;
    await writeFile(file, 'Name,Item Code,Words\nTyped 0,T-1,A crate');
    expect((await run('--column', 'Words=altText', '--dry-run')).stderr).toContain('"Item Code" is read as sku');
    expect(await kept()).toBeUndefined();
    await run('--column', 'Words=altText');
    expect(await settingsOf(id)).toMatchObject({ sku: 'T-1', altText: 'A crate' });
    expect(await kept()).toBe('altText');
  });

  it('reads a European Excel’s file, and reports each bad row and unread column', async () => {
    const [id] = await copies('Café', 1, crate);
    const [other] = await copies('Other', 1, crate);
    const rows = ['Name;Width (cm);Product URL;Price', 'CAFÉ 0;45,5;;9', 'Nobody;1;;9', 'Other 0;;shop.example;9'];
    expect((await send(rows.join('\r\n'), {}, 'latin1')).body.code).toBe('encoding.notUnicode');
    const { results, ignored } = await ended(
      owner,
      await send(rows.join('\r\n'), { encoding: 'windows-1252' }, 'latin1'),
    );
    expect([ignored, ...results.map(({ error }) => error)]).toEqual([
      ['Price'],
      'Row 3: no model has the name "Nobody".',
      undefined,
      expect.stringMatching(/^Row 4: Product URL: Must be an address/),
    ]);
    expect([await settingsOf(id), await settingsOf(other)]).toMatchObject([{ statedWidth: 0.455 }, { productUrl: '' }]);
    expect((await send('PK\u0003\u0004')).body.message).toMatch(/neither an Excel workbook nor a CSV file/);
    expect((await send('Alt text\nchair')).body.message).toMatch(/needs a column/);
    expect((await send('x'.repeat(10_000_001))).status).toBe(413);
  });
});
