// Runs the built Plinth as a user would: real processes, on free loopback ports, with data of their own.
// Under `npm run test:cluster` that is two servers and two workers on PostgreSQL and S3, behind one address.
import { randomUUID } from 'node:crypto';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import pg from 'pg';
import { startBalancer } from './balancer';
import { BUCKET, S3_KEYS } from './bucket.js';
import { mirrorBucket } from './mirror';
import { plinthProcess } from './plinth-process';

export { BIN, ROOT } from './plinth-process';

export const onCluster = Boolean(process.env.TEST_S3_ENDPOINT);

/** Keeps background audits out of the tests that are not about them. */
const QUIET = { PLINTH_AUDIT_SECONDS: '86400' };

export const temporaryFolder = () => mkdtempSync(join(tmpdir(), 'plinth-test-'));

async function onPostgres(url, sql) {
  const client = new pg.Client(url);
  await client.connect();
  return (await client.query(sql).finally(() => client.end())).rows;
}

function onSqlite(path, sql) {
  const database = new DatabaseSync(path, { timeout: 5000 });
  try {
    return sql.startsWith('select') ? database.prepare(sql).all() : database.exec(sql);
  } finally {
    database.close();
  }
}

/** With DATABASE_URL set, each server gets a database of its own on that PostgreSQL. */
export async function ownDatabase(embedded = false) {
  if (embedded || !process.env.DATABASE_URL) return { url: '', drop: async () => {} };
  const name = `plinth_${randomUUID().replaceAll('-', '')}`;
  const run = (sql) => onPostgres(process.env.DATABASE_URL, sql);
  await run(`create database ${name}`);
  return {
    url: Object.assign(new URL(process.env.DATABASE_URL), { pathname: name }).href,
    drop: () => run(`drop database ${name} with (force)`),
  };
}

/** The settings for a part of the cluster's bucket that nothing else uses. */
export const ownBucket = () => ({
  PLINTH_S3_BUCKET: BUCKET,
  PLINTH_S3_PREFIX: randomUUID(),
  PLINTH_S3_ENDPOINT: process.env.TEST_S3_ENDPOINT,
  PLINTH_S3_ACCESS_KEY: S3_KEYS.accessKeyId,
  PLINTH_S3_SECRET_KEY: S3_KEYS.secretAccessKey,
  PLINTH_SECRET_KEY: 'the-key-that-all-processes-of-a-test-share',
});

/** A folder may go while it is read. */
function filesUnder(folder) {
  try {
    return readdirSync(folder, { withFileTypes: true }).flatMap((entry) =>
      entry.isDirectory() ? filesUnder(join(folder, entry.name)) : join(folder, entry.name),
    );
  } catch (error) {
    if (error.code === 'ENOENT') return [];
    throw error;
  }
}

/** A data folder that shares nothing with the first but its outbox. */
function folderBeside(data, name) {
  const folder = join(data, name);
  for (const each of [folder, join(data, 'outbox')]) mkdirSync(each, { recursive: true });
  symlinkSync(join(data, 'outbox'), join(folder, 'outbox'));
  return folder;
}

/**
 * Two options hold under `test:cluster`: `alone` is for a test of one process, and `embedded` also keeps that process
 * on SQLite and the disk. `prepare` gets the storage's settings before the first start, and may change them.
 */
export async function startServer(settings = {}, { embedded = false, alone = embedded, prepare, ...how } = {}) {
  const data = temporaryFolder();
  const database = await ownDatabase(embedded);
  const storage = { PLINTH_DATA: data, DATABASE_URL: database.url, ...(onCluster && !embedded && ownBucket()) };
  const verbs = onCluster && !alone ? ['serve', 'serve', 'worker', 'worker'] : ['serve'];
  const processes = verbs.map((verb) => plinthProcess(verb, (text) => (server.output += text), how));
  const folders = verbs.map((_, at) => (at ? folderBeside(data, `process-${at}`) : data));
  const serving = () => processes.filter(({ url, up }) => url && up).map(({ url }) => url);
  const balancer = verbs.length > 1 ? await startBalancer(serving) : undefined;
  let current;

  const server = {
    /** Where this process reaches the data folder. */
    data,
    /** The settings that lead another command to the same database and files. */
    storage,
    processes,
    url: '',
    output: '',
    get pid() {
      return processes[0].pid;
    },

    async start(more = {}) {
      current = { ...storage, PLINTH_PUBLIC_URL: balancer?.url, ...QUIET, ...settings, ...more };
      server.output = '';
      const started = await Promise.allSettled(processes.map(server.revive));
      const failure = started.find(({ reason }) => reason)?.reason;
      if (failure) throw failure;
      server.url = balancer?.url ?? processes[0].url;
    },

    /** Starts one process again, with the settings that it had. */
    revive(one) {
      const idle = balancer && one.verb === 'serve' && { PLINTH_JOB_SLOTS: '0' };
      return one.start({ ...current, ...idle, PLINTH_DATA: folders[processes.indexOf(one)] });
    },

    async stop(signal = 'SIGTERM') {
      await Promise.all(processes.map((each) => each.stop(signal)));
    },

    async restart(more) {
      await server.stop();
      await server.start(more);
    },

    async remove() {
      await server.stop();
      balancer?.close();
      await database.drop();
      rmSync(data, { recursive: true, force: true });
    },

    /** For states that no route reaches, such as an expired code. */
    sql: async (sql) => (database.url ? onPostgres(database.url, sql) : onSqlite(join(data, 'plinth.sqlite'), sql)),

    /** The newest mail in the outbox for an address. */
    mailTo(email) {
      const outbox = join(server.data, 'outbox');
      const mails = readdirSync(outbox)
        .toSorted()
        .map((file) => readFileSync(join(outbox, file), 'utf8'));
      return mails.findLast((mail) => mail.includes(`\nTo: ${email}`));
    },

    confirmationLink: (email) => /http\S+\/confirm-user\/[\w-]+\/\d+/.exec(server.mailTo(email))[0],

    /** The paths of the stored files. Those of a bucket are copies. */
    storedFiles() {
      const { PLINTH_S3_PREFIX: prefix } = storage;
      const folder = join(data, prefix ? 'mirror' : '', 'files');
      if (prefix) mirrorBucket(process.env.TEST_S3_ENDPOINT, prefix, folder);
      return filesUnder(folder).filter((path) => path !== join(folder, 'store-id'));
    },
  };
  await (async () => {
    await prepare?.(storage);
    await server.start();
  })().catch(async (error) => {
    await server.remove();
    throw error;
  });
  return server;
}
