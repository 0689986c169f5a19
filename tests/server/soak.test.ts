// Faults of every kind strike a server and a worker while staff work. `SOAK_FAULTS` sets how many, `FAULT_SEED` which.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, it, onTestFinished } from 'vitest';
import { folderWith } from '../support/files';
import { seededRandom } from '../support/kills';
import { plinth, plinthProcess } from '../support/plinth-process';
import { secondProcess } from '../support/second-process';
import { onCluster } from '../support/server';
import { canMount, startOnSmallDisk } from '../support/small-disk';
import { faultsOf, scheduleOf } from '../support/soak/faults';
import { sha256, soakShop } from '../support/soak/shop';
import { visitRelease } from '../support/whole-release';

const COUNT = Number(process.env.SOAK_FAULTS ?? 16);
const SETTINGS = { PLINTH_WELCOME_CREDITS: '0', PLINTH_LOG_LEVEL: 'error', PLINTH_AUDIT_SECONDS: '86400' };

async function startWorker(server, disk) {
  const worker = plinthProcess('worker', () => {}, { through: disk.through });
  const revive = () => worker.start({ ...server.storage, ...SETTINGS, PLINTH_PUBLIC_URL: server.url });
  await revive();
  return { stop: worker.stop, revive };
}

/** What is not as it was acknowledged. */
async function lossesOf(server, shop, model) {
  const { id, hash, name, saves, publishes, deleted } = model;
  const { status, body } = await shop.api('GET', `/model/${id}`);
  if (deleted) return status === 404 && !server.storedFiles().some((path) => path.includes(id)) ? [] : ['deletion'];
  if (status !== 200) return ['model'];
  const [row] = await shop.reader.sql(`select upload from models where id = '${id}'`);
  const upload = join(server.data, 'files/models', shop.companyId, id, 'uploads', JSON.parse(row.upload).files[0].id);
  const releases = await shop.reader.sql(`select manifest ->> 'name' as name from releases where model_id = '${id}'`);
  const { release, faults } = await visitRelease(server, id);
  return [
    sha256(readFileSync(upload)) !== hash && 'upload',
    (body.name !== (name ?? 'box') || body.revision < saves) && 'save',
    publishes.some((each) => !releases.some((kept) => kept.name === each)) && 'release',
    release?.name !== publishes.at(-1) && 'live release',
    ...faults,
  ].filter(Boolean);
}

it.runIf(canMount && !onCluster)(
  'loses nothing that it acknowledged',
  async () => {
    const { server, disk, remove } = await startOnSmallDisk(SETTINGS, 32 + Math.ceil(COUNT / 10));
    const worker = await startWorker(server, disk);
    const [reader, locker] = [1, 2].map(() => secondProcess(server.storage.PLINTH_DATA, disk.through));
    onTestFinished(() => Promise.all([worker.stop(), reader.close(), locker.close()]).then(remove));
    const shop = Object.assign(await soakShop(server, reader, seededRandom()), { reader });

    const random = seededRandom();
    const faults = faultsOf({ server, worker, disk, locker, shop, random });
    const schedule = scheduleOf(faults, COUNT, random);
    let over = false;
    const { product, edit, key } = shop.rounds;
    const working = [product, product, product, edit, key].map(async (round) => {
      while (!over) await round().catch((error) => (over = shop.wrong.push(error.message)));
    });
    for (const name of schedule) {
      await sleep(random() * 600);
      if (!over) await faults[name][1]();
    }
    over = true;
    await Promise.all(working);
    await Promise.all([server.stop('SIGKILL'), worker.stop('SIGKILL')]);
    await server.start();
    expect(shop.wrong).toEqual([]);

    const losses = [];
    for (const model of shop.models)
      losses.push(...(await lossesOf(server, shop, model)).map((what) => [model.id, what]));
    for (const revoked of shop.keys) if ((await shop.statusWith(revoked)) !== 401) losses.push([revoked, 'revocation']);
    expect(losses).toEqual([]);
    expect((await shop.api('GET', `/billing/${shop.companyId}`)).body.credits).toBe(shop.counts.credit);
    expect(await reader.sql('pragma integrity_check')).toEqual([{ integrity_check: 'ok' }]);
    const backup = await plinth(['backup', join(folderWith(), 'backup')], server.storage, { through: disk.through });
    expect(backup).toMatchObject({ code: 0, stderr: '' });
    for (const kind of ['upload', 'save', 'publish', 'revocation']) expect(shop.counts[kind]).toBeGreaterThan(0);

    const struck = Object.keys(faults).map((name) => [name, schedule.filter((each) => each === name).length]);
    console.log({ faults: Object.fromEntries(struck), acknowledged: shop.counts });
  },
  120_000 + COUNT * 6000,
);
