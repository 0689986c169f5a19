// Runs tests on PostgreSQL and S3, with two servers and two workers. All of it is on loopback and gone afterwards.
//   node scripts/test-cluster.js [vitest's arguments]
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, chownSync, mkdirSync, mkdtempSync, openSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import pg from 'pg';
import { BUCKET, testBucket, S3_KEYS } from '../tests/support/bucket.js';
import { postgresFolder, seaweedProgram } from './cluster-programs.js';

/** Tests wait for leases and polls, so a third file at once fills two cores. */
const SUITE = ['--maxWorkers=3', 'tests/server', 'tests/e2e/journey.test.ts'];
const START_MS = 90_000;

process.chdir(fileURLToPath(new URL('..', import.meta.url)));
const folder = mkdtempSync(join(tmpdir(), 'plinth-cluster-'));
/** @type {(() => Promise<unknown>)[]} */
const stops = [];

/** @param {number} count */
async function freePorts(count) {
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
async function start({ name, command: [program = '', ...args], owner, signal, ready }) {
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
async function startPostgres(programs, port) {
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

/** @param {string} weed @param {number[]} ports */
async function startS3(weed, ports) {
  const data = join(folder, 's3');
  const identities = join(folder, 's3.json');
  mkdirSync(data);
  const credentials = [{ accessKey: S3_KEYS.accessKeyId, secretKey: S3_KEYS.secretAccessKey }];
  const actions = ['Admin', 'Read', 'List', 'Write'];
  writeFileSync(identities, JSON.stringify({ identities: [{ name: 'plinth', credentials, actions }] }));
  const names = ['s3', 'master', 'volume', 'filer'].flatMap((part) => [`${part}.port`, `${part}.port.grpc`]);
  const flags = {
    ...Object.fromEntries(names.map((name, at) => [name, ports[at]])),
    dir: data,
    ip: '127.0.0.1',
    'ip.bind': '127.0.0.1',
    'master.telemetry': false,
    'master.volumeSizeLimitMB': 1000,
    'master.peers': 'none',
    'volume.max': 30,
    'volume.minFreeSpace': '100MiB',
    'filer.localSocket': join(folder, 'filer.sock'),
    s3: true,
    's3.config': identities,
    's3.localSocket': join(folder, 's3.sock'),
    's3.port.iceberg': 0,
  };
  const endpoint = `http://127.0.0.1:${ports[0]}`;
  const s3 = await testBucket(endpoint);
  await start({
    name: 'SeaweedFS',
    command: [weed, 'server', ...Object.entries(flags).map(([name, value]) => `-${name}=${value}`)],
    signal: 'SIGKILL',
    async ready() {
      await s3.headBucket({ Bucket: BUCKET }).catch(() => s3.createBucket({ Bucket: BUCKET }));
      await s3.putObject({ Bucket: BUCKET, Key: 'ready', Body: 'ready' });
    },
  });
  s3.destroy();
  return endpoint;
}

async function stopAll() {
  for (const stop of stops.splice(0).toReversed()) await stop();
  rmSync(folder, { recursive: true, force: true });
}

for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => void stopAll().then(() => process.exit(1)));
try {
  const programs = postgresFolder();
  const weed = seaweedProgram();
  const [port = 0, ...ports] = await freePorts(9);
  const [TEST_S3_ENDPOINT, DATABASE_URL] = await Promise.all([startS3(weed, ports), startPostgres(programs, port)]);
  const given = process.argv.slice(2);
  const args = ['run', '--project', 'api', '--project', 'browser', ...(given.length ? given : SUITE)];
  const env = { ...process.env, DATABASE_URL, TEST_S3_ENDPOINT, AWS_EC2_METADATA_DISABLED: 'true' };
  const tests = spawn(process.execPath, ['node_modules/vitest/vitest.mjs', ...args], { env, stdio: 'inherit' });
  const ended = once(tests, 'close');
  stops.push(() => (tests.kill(), ended));
  process.exitCode = (await ended)[0] ?? 1;
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
} finally {
  await stopAll();
}
