// What every file store and its grants must do.
import { randomBytes, randomUUID } from 'node:crypto';
import { buffer } from 'node:stream/consumers';
import fastify from 'fastify';
import { afterAll, beforeAll, describe, expect, it, onTestFinished, vi } from 'vitest';
import { openCheckedFiles } from '../../../src/server/platform/files/open';
import { openGrants } from '../../../src/server/platform/files/open-grants';
import { uploadOrigins } from '../../../src/server/platform/files/origins';
import { s3Uploads } from '../../../src/server/platform/files/s3-uploads';
import { readSettings } from '../../../src/server/platform/settings/settings';
import { postForm } from '../../support/client';
import { emptyDatabase } from '../../support/empty-database';
import { onCluster, ownBucket } from '../../support/server';

const STORES = {
  disk: () => ({}),
  S3: ownBucket,
  'S3 with direct uploads': () => ({ ...ownBucket(), PLINTH_S3_UPLOADS: 'direct' }),
};
const LARGE = randomBytes(11 * 2 ** 20);

async function* inChunks(content, failure?) {
  for (let at = 0; at < content.length; at += 700_001) yield content.subarray(at, at + 700_001);
  if (failure) throw failure;
}

for (const [name, chosen] of Object.entries(STORES)) {
  describe.skipIf(name !== 'disk' && !onCluster)(`${name}`, () => {
    let files;
    let grants;
    let app;
    let origin;
    let drop;
    beforeAll(async () => {
      const empty = await emptyDatabase({ embedded: true });
      const settings = readSettings({ PLINTH_DATA: empty.settings.PLINTH_DATA, ...chosen() });
      files = await openCheckedFiles(settings);
      app = fastify({ forceCloseConnections: true });
      drop = empty.drop;
      grants = await openGrants(app, { settings, files, database: empty.database });
      origin = await app.listen({ host: '127.0.0.1', port: 0 });
    });
    afterAll(() => app.close().then(drop));

    const text = async (key) => Buffer.from(await files.read(key)).toString();
    const put = (key, content = key) => files.write(key, Buffer.from(content));
    async function listed(prefix) {
      const found = [];
      for await (const file of files.list(prefix)) found.push(file);
      return found.toSorted((a, b) => (a.key < b.key ? -1 : 1));
    }
    const keysUnder = async (prefix) => (await listed(prefix)).map(({ key }) => key);

    it('keeps, replaces, measures and copies a file, and reads a range of it', async () => {
      await put('a/file.bin', 'first');
      await put('a/file.bin', '0123456789');
      await files.copy('a/file.bin', 'a/deep/copy.bin');
      await put('a/file.bin', '');
      expect([await text('a/file.bin'), await files.size('a/file.bin')]).toEqual(['', 0]);
      expect([await text('a/deep/copy.bin'), await files.size('a/deep/copy.bin')]).toEqual(['0123456789', 10]);
      expect(String(await buffer(files.stream('a/deep/copy.bin', { start: 2, end: 4 })))).toBe('234');
    });

    it.each([0, 1, 5 * 2 ** 20, LARGE.length])('takes a stream of %i bytes', async (length) => {
      await files.write('streams/file', inChunks(LARGE.subarray(0, length)));
      expect(LARGE.subarray(0, length).equals(await files.read('streams/file'))).toBe(true);
    });

    it.each([10, LARGE.length])('keeps the old file when a stream fails after %i bytes', async (length) => {
      const failure = new Error('cut off');
      await put('failing/file', 'old');
      await expect(files.write('failing/file', inChunks(LARGE.subarray(0, length), failure))).rejects.toBe(failure);
      expect([await text('failing/file'), await keysUnder('failing')]).toEqual(['old', ['failing/file']]);
    });

    it('drops a write that was left unfinished, and none that is recent', async () => {
      const begin = async (key) => {
        let goOn;
        let arrived;
        const held = new Promise((resolve) => (goOn = resolve));
        const begun = new Promise((resolve) => (arrived = resolve));
        const written = files.write(
          key,
          (async function* () {
            yield LARGE;
            arrived();
            await held;
          })(),
        );
        await begun;
        return () => (
          goOn(),
          written.then(
            () => 'whole',
            () => 'dropped',
          )
        );
      };
      const recent = await begin('unfinished/recent');
      await files.dropUnfinished(Date.now() - 60_000);
      expect([await keysUnder('unfinished'), await recent()]).toEqual([[], 'whole']);
      const old = await begin('unfinished/old');
      await files.dropUnfinished(Date.now() + 60_000);
      expect([await old(), await keysUnder('unfinished')]).toEqual(['dropped', ['unfinished/recent']]);
    });

    it('says alike that a file is absent', async () => {
      expect([await files.size('no/file'), await listed('no'), await files.folders('no')]).toEqual([undefined, [], []]);
      for (const use of [
        () => files.read('no/file'),
        () => buffer(files.stream('no/file')),
        () => files.copy('no/file', 'no/copy'),
      ])
        await expect(use()).rejects.toMatchObject({ code: 'ENOENT' });
      await files.remove('no/file');
    });

    it('lists and removes by whole names, never by their beginning', async () => {
      for (const key of ['tree/ab/1', 'tree/ab/c/2', 'tree/abc/3', 'tree/ab.txt', 'tree/ab.txt.br']) await put(key);
      expect(await listed('tree/ab')).toEqual([
        { key: 'tree/ab/1', bytes: 9, modifiedAt: expect.closeTo(Date.now(), -6) },
        { key: 'tree/ab/c/2', bytes: 11, modifiedAt: expect.closeTo(Date.now(), -6) },
      ]);
      expect((await files.folders('tree')).toSorted()).toEqual(['ab', 'abc']);
      expect(await files.folders('')).toContain('tree');
      await files.remove('tree/ab');
      await files.remove('tree/ab.txt');
      expect((await keysUnder('')).filter((key) => key.startsWith('tree'))).toEqual(['tree/ab.txt.br', 'tree/abc/3']);
    });

    // Only a bucket lists in pages, of a thousand.
    it.runIf(name === 'S3')('lists and removes more files than a page holds', async () => {
      for (let hundred = 0; hundred < 11; hundred++)
        await Promise.all(Array.from({ length: 95 }, (_, at) => put(`many/${hundred}-${at}`, '')));
      expect(await keysUnder('many')).toHaveLength(1045);
      await files.remove('many');
      expect(await keysUnder('many')).toEqual([]);
    });

    it.each(['../up', '/root', 'a//b', 'a/../b', 'a\\b', ''])('refuses the key "%s"', async (key) => {
      for (const use of [() => put(key), () => files.read(key), () => files.remove(key)])
        await expect(async () => use()).rejects.toThrow('is not a storage key');
    });

    it('takes an upload for the key, the size and the hour of its grant, and no other', async () => {
      const key = `staging/${randomUUID()}`;
      const grant = async () => {
        const { url, fields } = await grants.upload({ key, name: 'a.glb', maxBytes: 5 });
        return { url: new URL(url, origin), fields };
      };
      const { url, fields } = await grant();
      const refused = [];
      vi.useFakeTimers({ toFake: ['Date'], now: Date.now() - 3_700_000 });
      const expired = await grant().finally(() => vi.useRealTimers());
      const altered = (pattern, change) =>
        Object.fromEntries(
          Object.entries(fields).map(([field, value]) => [field, pattern.test(field) ? change(value) : value]),
        );
      for (const [form, content] of [
        [fields, '123456'],
        [expired.fields, '1'],
        [altered(/^key$/, (value) => `${value}-other`), '1'],
        [altered(/signature/i, (value) => [...value].toReversed().join('')), '1'],
        [altered(/^policy$/i, () => expired.fields.policy ?? expired.fields.Policy), '1'],
      ])
        refused.push(!(await postForm({ url, fields: form }, content)).ok);
      expect([refused, await keysUnder('staging')]).toEqual([[true, true, true, true, true], []]);
      expect([(await postForm({ url, fields }, '12345')).status, await text(key)]).toEqual([204, '12345']);
    });

    it('gives a file to whoever has its link, as bytes and not as a page', async () => {
      await put('private/page.html', '<script>');
      const link = new URL(grants.download('private/page.html'), origin);
      const reply = await fetch(link);
      expect([reply.headers.get('content-type'), await reply.text()]).toEqual(['application/octet-stream', '<script>']);
      expect((await fetch(link.href.replace('page.html', 'other.html'))).status).toBe(403);
    });
  });
}

it.runIf(onCluster).each([{ PLINTH_S3_BUCKET: 'no-such-bucket' }, { PLINTH_S3_SECRET_KEY: 'wrong' }])(
  'names the bucket that it cannot use with %o',
  async (wrong) => {
    await expect(openCheckedFiles(readSettings({ ...ownBucket(), ...wrong }))).rejects.toThrow(
      /^Cannot use the bucket .*(NoSuchBucket|SignatureDoesNotMatch)/,
    );
  },
);

// Signing needs no connection.
it.each([
  {},
  { PLINTH_S3_REGION: 'eu-west-2' },
  { PLINTH_S3_BUCKET: 'with.dots', PLINTH_S3_REGION: 'cn-north-1' },
  { PLINTH_S3_ENDPOINT: 'http://store.internal:8333', PLINTH_S3_PUBLIC_ENDPOINT: 'https://files.example.com/' },
  { PLINTH_S3_ENDPOINT: 'https://store.example.com', PLINTH_S3_ADDRESSING: 'host' },
])('lets pages send uploads to where a grant leads, with %o', async (given) => {
  vi.stubEnv('AWS_EC2_METADATA_DISABLED', 'true');
  onTestFinished(() => void vi.unstubAllEnvs());
  const settings = readSettings({
    PLINTH_S3_BUCKET: 'shop',
    PLINTH_S3_UPLOADS: 'direct',
    PLINTH_S3_ACCESS_KEY: 'a',
    PLINTH_S3_SECRET_KEY: 'b',
    ...given,
  });
  const { url } = await s3Uploads(settings)({ key: 'staging/a', name: 'a.glb', maxBytes: 1 });
  expect(uploadOrigins(settings)).toEqual([new URL(url).origin]);
});
