import { truncateSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { writeGlb } from '../../src/pipeline/io';
import { withCode } from '../../src/server/platform/database/sqlite-errors';
import { holdJobs } from '../support/catalogue';
import { apiOf, shopOwner } from '../support/client';
import { wireOf } from '../support/identity';
import { addTexture, modelOf, noise } from '../support/models';
import { PATIENT } from '../support/patience';
import { secondProcess } from '../support/second-process';
import { onCluster } from '../support/server';
import { canMount, startOnSmallDisk } from '../support/small-disk';
import { visitRelease } from '../support/whole-release';

const FULL = { status: 503, body: { message: expect.stringMatching(/disk is full/) } };

describe.runIf(canMount && !onCluster)('a full disk', () => {
  let server;
  let disk;
  let remove;
  let other;
  let owner;
  let id;
  let spare;
  let key;
  beforeAll(async () => {
    ({ server, disk, remove } = await startOnSmallDisk({}, 32));
    other = secondProcess(server.storage.PLINTH_DATA, disk.through);
    owner = await shopOwner(server);
    const { document, material } = modelOf();
    const speckled = (u, v) => [noise(u, v), noise(v, u), noise(u + 1, v)].map((n) => n * 255);
    material.setBaseColorTexture(await addTexture(document, speckled, 640));
    const glb = await writeGlb(document);
    ({ id } = await owner.upload({ 'noisy.glb': glb }));
    ({ id: spare } = await owner.upload({ 'spare.glb': glb }));
    key = (await owner.api('POST', '/api-key', { name: 'Script', scopes: ['read'] })).body;
  });
  afterAll(() => other.close().then(remove));

  const rename = (name) => owner.api('POST', '/modelSetting', { uuid: id, name });
  const storedName = async () => (await other.sql(`select name from models where id = '${id}'`))[0].name;
  const readiness = async () => {
    const reply = await fetch(`${server.url}/readyz`);
    return [reply.status, (await reply.json()).status];
  };
  /** A journal that has grown takes writes into its own old space. */
  async function fillAll() {
    await other.sql('pragma wal_checkpoint(truncate)');
    disk.fill();
  }

  it('refuses writes and says so, serves what it has, and commits again once there is room', async () => {
    await fillAll();
    expect(await rename('Lost')).toMatchObject(FULL);
    expect(await owner.api('POST', `/model/${id}/publish`)).toMatchObject(FULL);
    expect(await readiness()).toEqual([503, 'full']);
    const { body: model } = await apiOf(server, key.key)('GET', `/model/${id}`);
    expect([model.name, (await fetch(model.thumbnailUrl)).status]).toEqual(['noisy', 200]);

    disk.empty();
    expect((await rename('Kept')).status).toBe(200);
    expect([await storedName(), await readiness()]).toEqual(['Kept', [200, 'ok']]);
  });

  it('is told from a broken one, where SQLite reports only an I/O error', () => {
    // SQLITE_IOERR_SHMSIZE: the journal's index could not grow.
    const codeOf = () => withCode({ errcode: 4874 }, join(disk.outside, 'plinth.sqlite')).code;
    disk.fill();
    expect(codeOf()).toBe('SQLITE_FULL');
    disk.empty();
    expect(codeOf()).toBe('SQLITE_IOERR');
  });

  it('keeps a job waiting until there is room', async () => {
    const release = await holdJobs({ sql: other.sql }, owner, id);
    const job = (await owner.api('POST', `/model/${id}/publish`)).body.id;
    disk.fill(250_000);
    await release();
    await expect.poll(() => server.output, PATIENT).toContain('A job waits for the file store');
    expect((await visitRelease(server, id)).status).toBe(404);

    disk.empty();
    expect(await owner.finish(job)).toMatchObject({ state: 'done' });
    expect(await visitRelease(server, id)).toMatchObject({
      release: { name: 'Kept', variants: [{ parts: { ios: {} } }] },
      faults: [],
    });
  });

  it('lets the server start, and staff sign in, revoke a key and free space by deleting for good', async () => {
    await server.stop();
    await fillAll();
    await server.start();
    const { signIn } = await wireOf(server);
    for (let count = 0; count < 3; count++) await signIn(owner.email);
    const api = apiOf(server, (await signIn(owner.email)).AuthenticationResult.IdToken);
    expect((await api('DELETE', `/api-key/${key.id}`)).status).toBe(200);
    expect(await other.sql('select id from api_keys')).toEqual([]);
    expect(await rename('Lost')).toMatchObject(FULL);

    expect((await api('DELETE', `/model/${spare}/ALL`)).status).toBe(200);
    expect((await api('DELETE', `/deleted-model/${spare}`)).status).toBe(200);
    expect([(await rename('Freed')).status, await storedName(), await readiness()]).toEqual([
      200,
      'Freed',
      [200, 'ok'],
    ]);
  });

  it('answers a sign-in with the cause when the reserve is used up too', async () => {
    const { signIn } = await wireOf(server);
    truncateSync(join(disk.outside, 'plinth.reserve'));
    await fillAll();
    expect(await signIn(owner.email)).toEqual({
      __type: 'ServiceUnavailableException',
      message: FULL.body.message,
      errorDetail: { code: 'http.full', values: {}, message: FULL.body.message },
    });
  });
});
