// Starts servers for tests and benchmarks, on loopback and in a temporary folder. `stopAll` leaves nothing behind.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, chownSync, mkdirSync, mkdtempSync, openSync, readFileSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import pg from 'pg';

const START_MS = 90_000;

export const folder = mkdtempSync(join(tmpdir(), 'plinth-cluster-'));
/** @type {(() => Promise<unknown>)[]} */
export const stops = [];

/** @param {number} count */
export async function freePorts(count) {
  const servers = Array.from({ length: count }, () => createServer().listen(0, '127.0.0.1'));
  await Promise.all(servers.map((server) => once(server, 'listening')));
  const ports = servers.map((server) => /** @type {import('node:net').AddressInfo} */ (server.address()).port);
  await Promise.all(servers.map((server) => once(server.close(), 'close')));
  return ports;
}

/**
 * Starts a server, and waits until `ready` resolves.
 * @param {{ name: string, command: string[], owner?: object, signal: NodeJS.Signals, ready(): Promise<unknown> }} service
 */
export async function start({ name, command: [program = '', ...args], owner, signal, ready }) {
  const log = join(folder, `${name}.log`);
  const output = openSync(log, 'a');
  const child = spawn(program, args, { cwd: folder, env: {}, stdio: ['ignore', output, output], ...owner });
  const ended = once(child, 'close');
  stops.push(() => (child.kill(signal), ended));
  for (const deadline = Date.now() + START_MS; ; await sleep(200)) {
    try {
      return await ready();
    } catch (error) {
      if (child.exitCode === null && Date.now() < deadline) continue;
      throw new Error(`${name} did not start: ${error}\n${readFileSync(log, 'utf8').slice(-3000)}`, { cause: error });
    }
  }
}

/** PostgreSQL refuses to run as root. @param {string} data */
function ownerFor(data) {
  if (process.getuid?.() !== 0) return {};
  const [uid = 0, gid = 0] = ['-u', '-g'].map((flag) => Number(execFileSync('id', [flag, 'nobody'])));
  chmodSync(folder, 0o755);
  chownSync(data, uid, gid);
  return { uid, gid };
}

/** @param {string} programs @param {number} port */
export async function startPostgres(programs, port) {
  const data = join(folder, 'postgres');
  mkdirSync(data);
  const owner = ownerFor(data);
  const options = '--username plinth --auth trust --encoding UTF8 --no-locale --no-sync'.split(' ');
  execFileSync(join(programs, 'initdb'), ['-D', data, ...options], { cwd: folder, ...owner });
  const url = `postgres://plinth@127.0.0.1:${port}/postgres`;
  // The tests kill Plinth and cut its connections, but never take the machine's power.
  const settings = ['listen_addresses=127.0.0.1', 'unix_socket_directories=', 'max_connections=300', 'fsync=off'];
  await start({
    name: 'PostgreSQL',
    command: [join(programs, 'postgres'), '-D', data, '-p', String(port), ...settings.flatMap((each) => ['-c', each])],
    owner,
    signal: 'SIGQUIT',
    async ready() {
      const client = new pg.Client(url);
      await client.connect();
      await client.end();
    },
  });
  return url;
}

export async function stopAll() {
  for (const stop of stops.splice(0).toReversed()) await stop();
  rmSync(folder, { recursive: true, force: true });
}
