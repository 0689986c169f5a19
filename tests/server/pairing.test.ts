// A process whose file store is not its database's does not start.
import { existsSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { shopOwner } from '../support/client';
import { folderWith } from '../support/files';
import { boxGlb } from '../support/models';
import { plinth, refusalOf } from '../support/plinth-process';
import { onCluster, ownBucket, ownDatabase, startServer } from '../support/server';

/** What a server, a worker and each command say. */
async function refusals(settings) {
  const commands = [
    ['backup', join(folderWith(), 'backup')],
    ['admin', 'companies'],
  ];
  const answers = [];
  for (const verb of ['serve', 'worker']) answers.push(await refusalOf(verb, settings));
  for (const command of commands) {
    const { code, stderr } = await plinth(command, settings);
    answers.push(code === 1 ? stderr : 'ran');
  }
  return [...new Set(answers)];
}

describe.skipIf(onCluster)('with SQLite', () => {
  let server;
  let files;
  beforeAll(async () => {
    server = await startServer();
    files = join(server.data, 'files');
    await (await shopOwner(server)).upload({ 'box.glb': await boxGlb() });
    await server.stop();
  });
  afterAll(() => server.remove());

  function moveAway(path) {
    renameSync(path, `${path}-away`);
    onTestFinished(() => {
      rmSync(path, { recursive: true, force: true });
      renameSync(`${path}-away`, path);
    });
  }

  it('refuses a data folder whose files are not there', async () => {
    moveAway(files);
    expect(await refusals(server.storage)).toEqual([
      expect.stringContaining(`Wrong setting: --data (PLINTH_DATA): the folder ${files} does not hold this database's`),
    ]);
    expect(existsSync(files)).toBe(false);
  });

  it('refuses to begin a new database on the files of another', async () => {
    moveAway(join(server.data, 'plinth.sqlite'));
    expect(await refusalOf('serve', server.storage)).toMatch(/DATABASE_URL is not set.* files of another database/);
  });

  it('starts in a folder that was moved, and says how to mend a store that lost its id', async () => {
    const moved = join(folderWith(), 'moved');
    renameSync(server.data, moved);
    onTestFinished(() => renameSync(moved, server.data));
    expect(await refusalOf('serve', { PLINTH_DATA: moved })).toBe('started');

    const path = join(moved, 'files/store-id');
    const id = readFileSync(path, 'utf8').trim();
    rmSync(path);
    expect(await refusalOf('serve', { PLINTH_DATA: moved })).toContain(`"store-id" needs the text ${id}`);
    writeFileSync(path, `\uFEFF${id}\r\n`);
    expect(await refusalOf('serve', { PLINTH_DATA: moved })).toBe('started');
  });
});

describe.runIf(onCluster)('with PostgreSQL', () => {
  async function paired(store) {
    const database = await ownDatabase();
    onTestFinished(() => database.drop());
    const settings = { DATABASE_URL: database.url, PLINTH_DATA: folderWith(), ...store };
    expect(await refusalOf('serve', settings)).toBe('started');
    return settings;
  }

  it('refuses another folder, even before the first upload, and leaves nothing in it', async () => {
    const settings = await paired();
    const wrong = folderWith();
    expect(await refusals({ ...settings, PLINTH_DATA: wrong })).toEqual([
      expect.stringMatching(`^Wrong setting: --data .* last found in the folder ${settings.PLINTH_DATA}/files`),
    ]);
    expect(readdirSync(wrong)).toEqual([]);
  });

  it("refuses a bucket that was forgotten, another's part of it, and another database", async () => {
    const settings = await paired(ownBucket());
    const another = await paired(ownBucket());
    const { DATABASE_URL, PLINTH_DATA, PLINTH_SECRET_KEY } = settings;
    expect(await refusals({ DATABASE_URL, PLINTH_DATA, PLINTH_SECRET_KEY })).toEqual([
      expect.stringMatching(/^Wrong setting: PLINTH_S3_BUCKET is not set: .* last found in the bucket/),
    ]);
    expect(await refusalOf('worker', { ...settings, PLINTH_S3_PREFIX: another.PLINTH_S3_PREFIX })).toMatch(
      /^Wrong setting: .*PLINTH_S3_PREFIX/,
    );
    const fresh = await ownDatabase();
    onTestFinished(() => fresh.drop());
    expect(await refusalOf('serve', { ...settings, DATABASE_URL: fresh.url })).toMatch(/^Wrong setting: DATABASE_URL/);
  });

  it('lets only one of two folders in when both start a new database together', async () => {
    const database = await ownDatabase();
    onTestFinished(() => database.drop());
    const start = () => refusalOf('worker', { DATABASE_URL: database.url, PLINTH_DATA: folderWith() });
    expect((await Promise.all([start(), start()])).toSorted()).toEqual([
      expect.stringMatching(/^Wrong setting: --data/),
      'started',
    ]);
  });
});
