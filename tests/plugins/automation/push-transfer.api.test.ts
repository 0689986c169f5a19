// `plinth push` on a bad connection, and with files that are not all good.
import { readFileSync, writeFileSync } from 'node:fs';
import { zipSync } from 'fflate';
import { beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { PART_BYTES } from '../../../src/contracts/parts/part-sizes';
import { shopOwner } from '../../support/client';
import { folderWith } from '../../support/files';
import { boxGlb, boxGltf, paddedGltf } from '../../support/models';
import { startPlainStore } from '../../support/plain-store';
import { plinth } from '../../support/plinth-process';
import { startRelay } from '../../support/relay';
import { onCluster, startServer } from '../../support/server';
import { setUpStaff } from '../../support/staff';
import { raw } from '../../support/zips';

async function pusher(server, owner, url = server.url) {
  const { key } = (await owner.api('POST', '/api-key', { name: 'Push', scopes: ['write', 'publish'] })).body;
  return (folder, ...flags) => plinth(['push', folder, ...flags], { PLINTH_URL: url, PLINTH_API_KEY: key });
}

describe('on a connection that drops', () => {
  const BYTES = 8 * PART_BYTES;
  const ENTERPRISE = { PLINTH_DEFAULT_PLAN: 'ENTERPRISE' };

  /** `relay` stands before whatever takes the parts. */
  async function expectResumed(server, relay, url, storedFiles) {
    onTestFinished(() => (relay.cut(), server.remove()));
    const files = await paddedGltf(BYTES);
    const push = await pusher(server, await shopOwner(server), url);
    relay.dropAfter(...[4.5, 7, 9.5].map((parts) => parts * PART_BYTES));
    expect(await push(folderWith(files), '--draft')).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(/^1 new/m),
    });
    expect(storedFiles().filter((bytes) => bytes.equals(files['model.bin']))).toHaveLength(1);
    // The first drop costs at most the three parts that were on their way, and each later one a single part.
    expect(relay.sent / PART_BYTES).toSatisfy((parts) => parts > 8.2 && parts < 13.1);
  }
  const storedBy = (server) => () => server.storedFiles().map((path) => readFileSync(path));

  it('resumes on disk', async () => {
    const server = await startServer(ENTERPRISE, { embedded: true });
    const relay = await startRelay(server.url);
    await expectResumed(server, relay, relay.url, storedBy(server));
  });

  it('resumes on S3', async () => {
    const store = await startPlainStore();
    onTestFinished(store.close);
    const server = await startServer({ ...ENTERPRISE, ...store.settings }, { embedded: true });
    const relay = await startRelay(server.url);
    await expectResumed(server, relay, relay.url, () => [...store.objects.values()].map(({ bytes }) => bytes));
    expect([...store.objects.keys(), ...store.uploads.keys()].filter((key) => key.includes('staging'))).toEqual([]);
  });

  it.runIf(onCluster)('resumes when the parts go straight to the bucket', async () => {
    const relay = await startRelay(process.env.TEST_S3_ENDPOINT);
    const server = await startServer({
      ...ENTERPRISE,
      PLINTH_S3_UPLOADS: 'direct',
      PLINTH_S3_PUBLIC_ENDPOINT: relay.url,
    });
    await expectResumed(server, relay, server.url, storedBy(server));
  });
});

describe('a folder', () => {
  const staff = setUpStaff({ PLINTH_MAX_FILE_BYTES: '20000' });
  let push;
  beforeAll(async () => void (push = await pusher(staff.server, staff.owner)));

  it('gives its good models, and tells which are incomplete and what is left out', async () => {
    const { 'paint.png': _, ...bare } = await boxGltf();
    const big = Buffer.alloc(20_001);
    const zip = zipSync({
      'lamp.glb': await boxGlb(),
      'poster.tif': big,
      'source.zip': raw('cut'),
      sofa: { ...bare, 'paint.png': big },
    });
    const { code, stdout } = await push(folderWith({ 'range.zip': zip, 'lamp.blend': 'x', 'bed.skp': 'x' }), '--draft');
    expect(stdout).toMatch(/skipped\. poster\.tif: File is too big/);
    expect(stdout).toMatch(/skipped\. source\.zip: the zip is damaged/);
    expect(stdout.match(/^Skipped \S+/gm)).toEqual(['Skipped bed.skp:']);
    expect(stdout.match(/^incomplete \S+/gm)).toEqual(['incomplete range/sofa/model.gltf:']);
    expect(stdout).toMatch(/Warning: The model needs a file that was skipped\. paint\.png: File is too big/);
    expect([code, stdout.trim().split('\n').at(-1)]).toEqual([0, expect.stringMatching(/^2 new.* 1 incomplete/)]);
  });

  it('with only closed formats is refused with the way to export them', async () => {
    const { code, stderr } = await push(folderWith({ 'a.rar': 'x', 'b.zip': zipSync({ 'bed.sldasm': raw('x') }) }));
    expect([code, stderr]).toEqual([
      1,
      expect.stringMatching(/no model in this folder\. a\.rar: .*WinRAR.* bed\.sldasm: .*STEP/),
    ]);
  });

  // Only Linux lets a name on the disk be in a code page.
  it.runIf(process.platform === 'linux')('may have names in a code page', async () => {
    const { 'paint.png': paint, ...files } = await boxGltf((json) => (json.images[0].uri = '木目.png'));
    const folder = folderWith({ ...files, 'other.glb': await boxGlb() });
    writeFileSync(Buffer.concat([Buffer.from(`${folder}/`), raw('\x96\xd8\x96\xda.png')]), paint);
    const { stdout } = await push(folder, '--draft');
    expect([stdout.includes('Warning'), stdout]).toEqual([false, expect.stringMatching(/^2 new/m)]);
  });
});
