// A small disk that only a test's own processes see, and that goes with them. It needs Linux, with user namespaces.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, fstatSync, ftruncateSync, openSync, rmSync, writeSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { startServer } from './server';

const CHUNK = Buffer.alloc(2 ** 20, 1);

const mounting = (folder, megabytes, then) => [
  '-rm',
  'sh',
  '-c',
  `mount -t tmpfs -o size=${megabytes}m tmpfs "$0" && ${then}`,
  folder,
];

export const canMount = spawnSync('unshare', mounting(tmpdir(), 1, 'true')).status === 0;

export async function mountSmallDisk(folder, megabytes) {
  const holder = spawn('unshare', mounting(folder, megabytes, 'echo mounted && exec cat'));
  await once(holder.stdout, 'data');
  const outside = `/proc/${holder.pid}/root${folder}`;
  const filler = join(outside, 'filler');
  return {
    /** The folder as this process reaches it. */
    outside,
    /** Runs a command where it sees the disk. */
    through: ['nsenter', '--target', String(holder.pid), '--user', '--mount', '--preserve-credentials'],

    /** Writes until the disk refuses, since free space that was measured first may have changed by then. */
    fill(leaving = 0) {
      const file = openSync(filler, 'a');
      try {
        for (;;) writeSync(file, CHUNK);
      } catch (error) {
        if (error.code !== 'ENOSPC') throw error;
        ftruncateSync(file, Math.max(0, fstatSync(file).size - leaving));
      } finally {
        closeSync(file);
      }
    },

    empty: () => rmSync(filler, { force: true }),

    async unmount() {
      holder.stdin.end();
      await once(holder, 'exit');
    },
  };
}

export async function startOnSmallDisk(settings = {}, megabytes = 24) {
  const through = [];
  let disk;
  async function prepare({ PLINTH_DATA }) {
    disk = await mountSmallDisk(PLINTH_DATA, megabytes);
    through.push(...disk.through);
  }
  const server = await startServer(settings, { embedded: true, through, prepare });
  server.data = disk.outside;
  return { server, disk, remove: () => server.remove().then(disk.unmount) };
}
