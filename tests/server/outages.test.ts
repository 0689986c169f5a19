import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { sendEvent } from '../support/catalogue';
import { shopOwner } from '../support/client';
import { wireOf } from '../support/identity';
import { boxGlb } from '../support/models';
import { PATIENT } from '../support/patience';
import { startRelay } from '../support/relay';
import { onCluster, startServer } from '../support/server';
import { visitRelease } from '../support/whole-release';

const WAITS = 'A job waits for the file store';
const refusal = (pattern) => ({ status: 503, body: { message: expect.stringMatching(pattern) } });

describe.runIf(onCluster)('on a cluster', () => {
  let server;
  let owner;
  let database;
  let store;
  let id;
  beforeAll(async () => {
    async function prepare(storage) {
      database = await startRelay(storage.DATABASE_URL);
      store = await startRelay(storage.PLINTH_S3_ENDPOINT);
      Object.assign(storage, { DATABASE_URL: database.url, PLINTH_S3_ENDPOINT: store.url });
    }
    server = await startServer({}, { prepare });
    owner = await shopOwner(server);
  });
  afterAll(async () => {
    await server.remove();
    for (const relay of [database, store]) relay.cut();
  });

  const signalWorkers = (signal) => {
    for (const { verb, pid } of server.processes) if (verb === 'worker') process.kill(pid, signal);
  };
  const readiness = async () => (await fetch(`${server.url}/readyz`)).json();
  const create = (model) => owner.api('POST', '/model', { id: model, companyId: owner.companyId });

  it('keeps uploads while the store is away, and converts them when it is back', async () => {
    id = await owner.stage({ 'box.glb': await boxGlb() });
    const staged = await owner.stage({ 'other.glb': await boxGlb() });
    signalWorkers('SIGSTOP');
    const { jobId } = (await create(id)).body;
    store.cut();
    signalWorkers('SIGCONT');

    expect(await create(staged)).toMatchObject(refusal(/cannot reach its storage/));
    expect(await readiness()).toMatchObject({ database: 'ok', files: 'away' });
    expect((await owner.api('POST', '/modelSetting', { uuid: id, name: 'Renamed' })).status).toBe(200);
    await expect.poll(() => server.output, PATIENT).toContain(WAITS);

    await store.restore();
    expect(await owner.finish(jobId)).toMatchObject({ state: 'done', warnings: [] });
    expect((await owner.finish((await create(staged)).body.jobId)).state).toBe('done');
    expect((await owner.api('GET', `/model/${id}`)).body).toMatchObject({ name: 'Renamed', status: 'DRAFT' });
  });

  it('says so while the database is away, and then goes on with the job that was running', async () => {
    await owner.publish(id);
    await owner.api('POST', '/modelSetting', { uuid: id, backgroundColor: '102030' });
    const job = (await owner.api('POST', `/model/${id}/publish`)).body.id;
    const stateOf = async () => (await server.sql(`select state from jobs where id = '${job}'`))[0].state;
    await expect.poll(stateOf, { ...PATIENT, interval: 5 }).not.toBe('queued');
    await sendEvent(server, { model: id });
    database.cut();

    expect(await owner.api('POST', '/modelSetting', { uuid: id, name: 'Lost' })).toMatchObject(
      refusal(/cannot reach its storage/),
    );
    expect(await readiness()).toMatchObject({ database: 'away', files: 'ok' });
    expect((await fetch(`${server.url}/healthz`)).status).toBe(200);
    await expect.poll(() => server.output, PATIENT).toContain('The queue could not be read');

    await database.restore();
    expect((await owner.finish(job)).state).toBe('done');
    expect(await server.sql('select id from releases')).toHaveLength(2);
    expect(await visitRelease(server, id)).toMatchObject({ release: { name: 'Renamed' }, faults: [] });
    await expect
      .poll(() => server.sql("select views from event_counts where series = 'model' and span = 1"), PATIENT)
      .toEqual([{ views: 1 }]);
    expect(server.processes.map(({ up }) => up)).toEqual([true, true, true, true]);
  });

  // Nothing thaws before the answers, so a request that waited for that would never end.
  it('answers 503 while the database is frozen, and goes on when it thaws', async () => {
    const { signIn } = await wireOf(server);
    database.freeze();
    const answers = await Promise.all([
      owner.api('GET', '/session'),
      owner.api('GET', '/session'),
      signIn(owner.email),
    ]);
    database.thaw();
    const away = refusal(/cannot reach its storage/);
    expect(answers).toMatchObject([away, away, { __type: 'ServiceUnavailableException', message: away.body.message }]);
    await expect.poll(async () => (await owner.api('GET', '/session')).status, PATIENT).toBe(200);
  });

  it('answers 503 while the store is frozen', async () => {
    const staged = await owner.stage({ 'box.glb': await boxGlb() });
    store.freeze();
    const answer = await create(staged);
    store.thaw();
    expect(answer).toMatchObject(refusal(/cannot reach its storage/));
    expect((await owner.finish((await create(staged)).body.jobId)).state).toBe('done');
  });
});
