// What goes wrong during the soak test. Each fault ends before the next begins, but some hold two at once.
import { rmSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { plinth } from '../plinth-process';
import { temporaryFolder } from '../server';

/** Just past the time for which a write waits for the lock. */
const LONG_LOCK_MS = 5300;

/** Each fault has a weight, which is how often it comes among the others. */
export function faultsOf({ server, worker, disk, locker, shop, random }) {
  const some = (ms) => sleep(random() * ms);
  const command = (...args) => plinth(args, server.storage, { through: disk.through });
  const killServer = () => server.stop('SIGKILL').then(() => server.start());
  const killWorker = () => worker.stop('SIGKILL').then(() => worker.revive());
  const checkpoint = () => locker.sql('pragma wal_checkpoint(truncate)');

  async function locked(during) {
    await locker.sql('begin immediate');
    await during();
    await locker.sql('rollback');
  }

  async function full(during) {
    // A journal that has grown takes writes into its own old space, so that only files would fail.
    if (random() < 0.7) await checkpoint();
    disk.fill(random() < 0.5 ? 0 : Math.floor(random() * 200_000));
    await during();
    disk.empty();
  }

  async function addCredit() {
    const { code, stderr } = await command('admin', 'credits', shop.companyId, '--add', '1');
    if (code) shop.wrong.push(`admin credits: ${stderr}`);
    else shop.acknowledge('credit');
  }

  async function backUp() {
    const folder = temporaryFolder();
    const { code, stderr } = await command('backup', folder);
    rmSync(folder, { recursive: true });
    if (code) shop.wrong.push(`backup: ${stderr}`);
  }

  return {
    'server killed': [8, killServer],
    'worker killed': [8, killWorker],
    'both killed': [3, () => Promise.all([killServer(), killWorker()])],
    'lock held': [12, () => locked(() => some(600))],
    'lock held past the wait': [1, () => locked(() => sleep(LONG_LOCK_MS))],
    'killed while the lock is held': [2, () => locked(() => some(200).then(killServer))],
    'disk full': [12, () => full(() => some(800))],
    'killed while the disk is full': [3, () => full(() => some(200).then(killServer))],
    'command writes': [5, addCredit],
    'checkpoint by another process': [5, checkpoint],
    backup: [1, backUp],
  };
}

/** Every kind once, and then by weight. */
export function scheduleOf(faults, count, random) {
  const names = Object.keys(faults);
  const weighted = names.flatMap((name) => Array(faults[name][0]).fill(name));
  const drawn = () => weighted[Math.floor(random() * weighted.length)];
  const chosen = Array.from({ length: count }, (_, at) => ({ name: names[at] ?? drawn(), place: random() }));
  return chosen.toSorted((a, b) => a.place - b.place).map(({ name }) => name);
}
