// Runs tests on PostgreSQL and S3, with two servers and two workers. All of it is on loopback and gone afterwards.
//   node scripts/test-cluster.js [vitest's arguments]
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { BUCKET, testBucket, S3_KEYS } from '../tests/support/bucket.js';
import { postgresFolder, seaweedProgram } from './cluster-programs.js';
import { folder, freePorts, start, startPostgres, stopAll, stops } from './cluster-services.js';

/** Tests wait for leases and polls, so a third file at once fills two cores. */
const SUITE = ['--maxWorkers=3', 'tests/server', '.api.test.ts', 'tests/e2e/journey.test.ts'];

process.chdir(`${import.meta.dirname}/..`);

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
