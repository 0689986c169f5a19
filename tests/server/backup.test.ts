import { cpSync, existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, beforeAll, describe, expect, it, onTestFinished, vi } from 'vitest';
import { STORED } from '../../src/server/features';
import { backUp } from '../../src/server/platform/backup/back-up';
import { restore } from '../../src/server/platform/backup/restore';
import { migrate } from '../../src/server/platform/database/migrate';
import { DiskFiles } from '../../src/server/platform/files/disk-files';
import { seal, unseal } from '../../src/server/platform/secrets/sealed';
import { readSettings } from '../../src/server/platform/settings/settings';
import { copyModel, sendEvent } from '../support/catalogue';
import { apiOf, shopOwner, tokensOf } from '../support/client';
import { addCompany, emptyDatabase } from '../support/empty-database';
import { boxGlb } from '../support/models';
import { PATIENT } from '../support/patience';
import { plinth, refusalOf } from '../support/plinth-process';
import { startServer, temporaryFolder } from '../support/server';
import { visitRelease } from '../support/whole-release';

const root = temporaryFolder();
const backup = join(root, 'yedek ğ');
let source;
let owner;
let id;
let sealed;
let saves;
let made;

/** Every row and file of a backup, in an order that no database chose. */
function contentOf(folder) {
  const lines = (path) => readFileSync(join(folder, path), 'utf8').split('\n').filter(Boolean).toSorted();
  const paths = ['files.ndjson', ...readdirSync(join(folder, 'tables')).map((file) => `tables/${file}`)];
  return Object.fromEntries(paths.map((path) => [path, lines(path)]));
}

// Under `test:cluster` too the source is embedded, so that its restore is the move to PostgreSQL and S3.
beforeAll(async () => {
  source = await startServer({}, { embedded: true });
  owner = await shopOwner(source);
  ({ id } = await owner.upload({ 'Çağ chair.glb': await boxGlb() }));
  await owner.api('PUT', '/preferences/note', { value: 'one\u2028line' });
  await owner.publish(id);
  await sendEvent(source, { model: id });
  await vi.waitUntil(async () => (await source.sql('select views from event_counts')).length, PATIENT);
  sealed = await seal({ PLINTH_DATA: source.data }, 'test', 'a token');

  // Each save writes two fields, which must agree in the backup.
  const save = async (n) =>
    expect((await owner.api('POST', '/modelSetting', { uuid: id, name: `Çağ ${n}`, fov: 20 + (n % 50) })).status).toBe(
      200,
    );
  await save((saves = 0));
  const backingUp = plinth(['backup', backup, '--data', source.data]);
  while (!(await Promise.race([backingUp, sleep(10)]))) await save(++saves);
  made = await backingUp;
});
afterAll(async () => {
  await source.remove();
  rmSync(root, { recursive: true });
});

it('made while serving, restores every row and file, and the shop goes on from there', async () => {
  expect(made).toMatchObject({ code: 0, stdout: expect.stringMatching(/^Backed up \d+ rows and \d+ files/) });
  const again = join(root, 'again');
  const more = {};
  async function prepare(storage) {
    const restored = await plinth(['restore', backup], storage);
    expect(restored).toMatchObject({ code: 0, stderr: '' });
    expect(restored.stdout.includes('to PLINTH_SECRET_KEY')).toBe(Boolean(storage.DATABASE_URL));
    if (storage.PLINTH_SECRET_KEY) storage.PLINTH_SECRET_KEY += `,${readFileSync(join(backup, 'secret.key'), 'utf8')}`;
    await backUp(readSettings(Object.assign(more, storage)), STORED, again);
  }
  const target = await startServer({}, { prepare });
  onTestFinished(() => target.remove());
  expect(contentOf(again)).toEqual(contentOf(backup));
  expect(contentOf(backup)['files.ndjson']).toHaveLength(source.storedFiles().length);
  for (const table of ['pool_users', 'secrets', 'releases', 'jobs'])
    expect(contentOf(backup)[`tables/${table}.ndjson`]).not.toEqual([]);

  const api = apiOf(target, (await tokensOf(target, owner.email)).IdToken);
  const { name, fov } = (await api('GET', `/modelSetting/${id}`)).body;
  expect([saves > 0, fov]).toEqual([true, 20 + (Number(name.slice(4)) % 50)]);
  expect(await visitRelease(target, id)).toMatchObject({ release: { name: 'Çağ chair' }, faults: [] });
  expect(JSON.stringify((await api('GET', `/search-models/${owner.companyId}?searchString=çağ`)).body)).toContain(id);
  expect(await unseal(readSettings(more), 'test', sealed)).toBe('a token');
  await api('POST', `/model/${id}/publish`);
  await expect.poll(async () => (await visitRelease(target, id)).release.name, PATIENT).toBe(name);

  // And back again, from whatever the target is to an embedded Plinth.
  const last = join(root, 'last');
  const home = readSettings({ PLINTH_DATA: join(root, 'home'), PLINTH_SECRET_KEY: more.PLINTH_SECRET_KEY });
  await backUp(readSettings(more), STORED, last);
  await restore(home, STORED, last);
  await backUp(home, STORED, join(root, 'home again'));
  expect(contentOf(join(root, 'home again'))).toEqual(contentOf(last));
  await expect(restore(readSettings(more), STORED, backup)).rejects.toThrow(
    /^Another Plinth is using|has accounts already/,
  );
});

it('fills a Plinth that was started and has no accounts, but no folder of another', async () => {
  const used = join(root, 'used');
  const other = join(root, 'other');
  for (const PLINTH_DATA of [used, other]) expect(await refusalOf('serve', { PLINTH_DATA })).toBe('started');
  await restore(readSettings({ PLINTH_DATA: used }), STORED, backup);
  expect(await refusalOf('serve', { PLINTH_DATA: used })).toBe('started');

  rmSync(join(other, 'plinth.sqlite'));
  const key = readFileSync(join(other, 'secret.key'));
  await expect(restore(readSettings({ PLINTH_DATA: other }), STORED, backup)).rejects.toThrow(
    'the files of another Plinth',
  );
  rmSync(join(other, 'files'), { recursive: true });
  await expect(restore(readSettings({ PLINTH_DATA: other }), STORED, backup)).rejects.toThrow(
    'belongs to another Plinth',
  );
  expect(readFileSync(join(other, 'secret.key'))).toEqual(key);
});

it("gives the copy an id of its own, so that neither half can be mixed with the original's", async () => {
  const PLINTH_DATA = join(root, 'copy');
  await restore(readSettings({ PLINTH_DATA }), STORED, backup);
  rmSync(join(PLINTH_DATA, 'files'), { recursive: true });
  cpSync(join(source.data, 'files'), join(PLINTH_DATA, 'files'), { recursive: true });
  expect(await refusalOf('worker', { PLINTH_DATA })).toMatch(/^Wrong setting: --data/);
});

it('is whole though a model came and went while it was made', async () => {
  const [passing] = await copyModel(source, id, [{ name: 'Passing' }]);
  // The row goes once the tables are copied, and its files were never seen.
  const { list } = DiskFiles.prototype;
  let passes = 0;
  const listing = vi.spyOn(DiskFiles.prototype, 'list').mockImplementation(async function* (prefix) {
    if (!prefix && ++passes === 2) await source.sql(`delete from models where id = '${passing}'`);
    yield* list.call(this, prefix);
  });
  onTestFinished(() => listing.mockRestore());
  expect([(await backUp(readSettings(source.storage), STORED, join(root, 'passing'))).damage, passes]).toEqual([[], 4]);
});

it('restores the backup of an earlier version, and migrates it', async () => {
  const old = await emptyDatabase({ embedded: true, migrated: false });
  const fresh = await emptyDatabase({ migrated: false });
  onTestFinished(async () => void (await Promise.all([old.drop(), fresh.drop()])));
  await migrate(old.database, STORED, (name) => name <= '002-audit');
  const company = await addCompany(old.database);
  expect((await backUp(old.settings, STORED, join(root, 'old'))).manifest.migration).toBe('002-audit');
  await fresh.database.destroy();
  await restore(fresh.settings, STORED, join(root, 'old'));
  await backUp(fresh.settings, STORED, join(root, 'migrated'));
  expect(contentOf(join(root, 'migrated'))).toMatchObject({
    'tables/companies.ndjson': [expect.stringContaining(company)],
    'tables/file_collections.ndjson': [],
  });
  await expect(restore(fresh.settings, STORED, backup)).rejects.toThrow('has accounts already');
});

describe('refuses', () => {
  const firstFile = () => `files/${JSON.parse(contentOf(backup)['files.ndjson'][0]).key}`;
  const edit = (change) => (path) => writeFileSync(path, change(readFileSync(path, 'latin1')), 'latin1');

  it.each([
    ['a missing file', firstFile, rmSync, /damaged: files\/models\/.* is missing/],
    ['a changed file', firstFile, edit((text) => `?${text.slice(1)}`), /damaged: files\/models\/.* has changed/],
    [
      'a table that is cut short',
      () => 'tables/jobs.ndjson',
      edit((text) => text.slice(0, -9)),
      /tables\/jobs\.ndjson has changed/,
    ],
    ['no end', () => 'backup.json', rmSync, /did not finish/],
    ['a broken manifest', () => 'backup.json', edit(() => '{'), /backup\.json cannot be read/],
    [
      'a later version',
      () => 'backup.json',
      edit((text) => text.replace(/"migration": "\d+/, '"migration": "999')),
      /^A newer version/,
    ],
  ])('a backup with %s, and writes nothing', async (name, pathOf, damage, message) => {
    const copy = join(root, name);
    const PLINTH_DATA = join(root, 'never');
    cpSync(backup, copy, { recursive: true });
    damage(join(copy, pathOf()));
    await expect(restore(readSettings({ PLINTH_DATA }), STORED, copy)).rejects.toThrow(message);
    expect(existsSync(PLINTH_DATA)).toBe(false);
  });

  it('to restore the rest of a backup with a changed file, unless it is asked to', async () => {
    const copy = join(root, 'rotten');
    const data = join(root, 'partial');
    cpSync(backup, copy, { recursive: true });
    const usdz = contentOf(backup)
      ['files.ndjson'].map((line) => JSON.parse(line).key)
      .find((key) => key.endsWith('.usdz'));
    writeFileSync(join(copy, 'files', usdz), 'rot');
    expect((await plinth(['restore', copy, '--data', data])).stderr).toContain('--partial');
    expect(await plinth(['restore', copy, '--data', data, '--partial'])).toMatchObject({
      code: 1,
      stdout: expect.stringMatching(/^Restored/),
      stderr: expect.stringContaining(`${usdz} is missing`),
    });
    expect([existsSync(join(data, 'files', usdz)), await refusalOf('serve', { PLINTH_DATA: data })]).toEqual([
      false,
      'started',
    ]);
  });

  it('to write over a backup, to back up a mistyped folder, and to let other users read its keys', async () => {
    await expect(backUp(readSettings(source.storage), STORED, backup)).rejects.toThrow('is not an empty folder');
    await expect(backUp(readSettings({ PLINTH_DATA: join(root, 'typo') }), STORED, join(root, 'none'))).rejects.toThrow(
      'There is no Plinth data',
    );
    expect(statSync(backup).mode & 0o077).toBe(0);
  });
});
