// API keys, the verbs that use them, and the webhooks that report the result.
import { execFile } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { zipSync } from 'fflate';
import { Webhook } from 'standardwebhooks';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { writeGlb } from '../../../src/pipeline/io';
import { macroOf } from '../../support/batches';
import { apiOf, shopOwner } from '../../support/client';
import { startHttps } from '../../support/https';
import { colleague } from '../../support/identity';
import { box, modelOf } from '../../support/models';
import { PATIENT } from '../../support/patience';
import { BIN, inherited } from '../../support/plinth-process';
import { startServer, temporaryFolder } from '../../support/server';

const folder = temporaryFolder();
const received = [];
const answers = [];
let server;
let owner;
let receiver;
let key;
let hook;

const newKey = async (scopes, user = owner) => (await user.api('POST', '/api-key', { name: 'Script', scopes })).body;

beforeAll(async () => {
  receiver = await startHttps(async (request, response) => {
    received.push({ headers: request.headers, body: await text(request) });
    response.writeHead(answers.shift() ?? 204).end();
  });
  server = await startServer(receiver.settings);
  owner = await shopOwner(server);
  ({ key } = await newKey(['write', 'publish']));
  hook = (await owner.api('POST', '/webhook', { url: receiver.url, events: ['model.published', 'model.failed'] })).body;
});
afterAll(async () => {
  await Promise.all([server.remove(), receiver.close()]);
  rmSync(folder, { recursive: true });
});

function plinth(...args) {
  const env = { ...inherited(), PLINTH_URL: server.url, PLINTH_API_KEY: key };
  return new Promise((resolve) =>
    execFile(process.execPath, [BIN, ...args], { env, cwd: folder }, (error, stdout, stderr) =>
      resolve({ code: error?.code ?? 0, lines: stdout.trim().split('\n'), stderr }),
    ),
  );
}

function put(path, content) {
  mkdirSync(dirname(join(folder, path)), { recursive: true });
  writeFileSync(join(folder, path), content);
}

const library = async () => {
  const { items } = (await owner.api('GET', `/search-models/${owner.companyId}`)).body;
  return Object.fromEntries(items.map((model) => [model.name, model]));
};
const deliveries = async () => (await owner.api('GET', `/webhooks/${owner.companyId}`)).body.items[0].deliveries;

describe('an API key', () => {
  const statusOf = async (given, ...call) => (await apiOf(server, given)(...call)).status;

  it('is stored as a hash, and does only what its scopes allow', async () => {
    const { key: reader } = await newKey(['read']);
    const { key: writer } = await newKey(['write']);
    const kept = [await server.sql('select * from api_keys'), await owner.api('GET', `/api-keys/${owner.companyId}`)];
    expect(JSON.stringify(kept)).not.toContain(reader.slice(11));

    const batch = (step) => ['POST', '/batch', { macro: macroOf([step]), filter: {} }];
    const absent = randomUUID();
    // A call that is allowed finds no model.
    const calls = [
      [['GET', `/model/${absent}`], 404, 404, 404],
      [['POST', `/model/${absent}/convert`, {}], 403, 404, 404],
      [['POST', `/model/${absent}/publish`], 403, 403, 404],
      [['DELETE', `/model/${absent}/ALL`], 403, 403, 403],
      [['POST', `/deleted-model/${absent}/restore`], 403, 403, 403],
      [batch('shadows.toggle'), 403, 400, 400],
      [batch('publishing.publish'), 403, 403, 400],
      [batch('library.delete'), 403, 403, 403],
      [['GET', `/company/${owner.companyId}/users`], 403, 403, 403],
      [['POST', '/api-key', { name: 'Heir', scopes: ['delete'] }], 403, 403, 403],
      [['GET', '/preferences'], 403, 403, 403],
    ];
    for (const [call, ...expected] of calls)
      expect([call, ...(await Promise.all([reader, writer, key].map((each) => statusOf(each, ...call))))]).toEqual([
        call,
        ...expected,
      ]);
  });

  it('ends when it is revoked or expires, and follows the role of its maker', async () => {
    const admin = await colleague(server, owner, 'ADMIN');
    const revoked = await newKey(['read']);
    const expired = await newKey(['read']);
    const theirs = await newKey(['write'], admin);
    const statuses = () => Promise.all([revoked, expired, theirs].map((each) => statusOf(each.key, 'GET', '/caller')));
    expect(await statuses()).toEqual([200, 200, 200]);
    await owner.api('PUT', `/company/${owner.companyId}/user/${admin.email}`, { role: 'READ ONLY' });
    expect(await statusOf(theirs.key, 'POST', '/macro', {})).toBe(403);
    await owner.api('DELETE', `/api-key/${revoked.id}`);
    await server.sql(`update api_keys set expires_at = 1 where id = '${expired.id}'`);
    await owner.api('DELETE', `/company/${owner.companyId}/user/${admin.email}`);
    expect(await statuses()).toEqual([401, 401, 401]);
    expect(await plinth('push', '.', '--key', revoked.key)).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/revoked/),
    });
  });
});

describe('the command line', () => {
  const glb = (size) => writeGlb(modelOf(box(size)).document);

  it('names the key as the cause when it is none', async () => {
    expect(await plinth('push', '.', '--key', 'wrong')).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('This API key is unknown'),
    });
  });

  it('pushes a folder with its catalogue, and one bad file stops no other', async () => {
    put('shop/tables/Büyük_masa.GLB', await glb([1, 0.5, 0.5]));
    put('shop/lamp.zip', zipSync({ 'scene.glb': await glb([0.2, 0.4, 0.2]) }));
    put('shop/broken.glb', 'not a model');
    put('shop/._broken.glb', 'litter');
    put('shop/catalogue.csv', 'File;Name;SKU\r\ntables\\büyük_masa.glb;Table;T-1');
    expect((await plinth('push', 'shop', '--dry-run')).lines.at(-1)).toBe(
      'Dry run: 3 new, 0 changed, 0 unchanged, 3 published, 0 failed',
    );
    expect(await library()).toEqual({});

    const { code, lines, stderr } = await plinth('push', 'shop');
    expect([code, lines.at(-1)]).toEqual([1, '2 new, 0 changed, 0 unchanged, 2 published, 1 failed']);
    expect(lines).toContainEqual(expect.stringMatching(/^failed +broken\.glb: (?!broken\.glb).+/));
    expect(stderr).toMatch(/Publishing +█+ 100% 2\/2/);
    expect(await library()).toMatchObject({ Table: { status: 'PUBLISHED' }, lamp: { status: 'PUBLISHED' } });
  });

  it('skips what has not changed or has only moved', async () => {
    const jobs = async () => (await server.sql("select id from jobs where type = 'job'")).length;
    const before = await jobs();
    rmSync(join(folder, 'shop/broken.glb'));
    renameSync(join(folder, 'shop/lamp.zip'), join(folder, 'shop/tables/light.zip'));
    const { code, lines } = await plinth('push', 'shop');
    expect([code, lines.at(-1), await jobs()]).toEqual([
      0,
      '0 new, 0 changed, 1 moved, 1 unchanged, 0 published, 0 failed',
      before,
    ]);
  });

  it('runs a macro on what a filter finds', async () => {
    put('size.json', `\uFEFF${JSON.stringify(macroOf([['transform.resize', { width: 2 }]]))}`);
    put('typo.json', JSON.stringify({ format: 1, name: 'Typo', steps: [{ comand: 'shadows.set' }] }));
    expect(await plinth('run', 'size.json')).toMatchObject({ code: 2 });
    expect((await plinth('run', 'typo.json', '--all')).stderr).toMatch(/^typo\.json: Step 1/);
    const { code, lines } = await plinth('run', 'size.json', '--filter', 't-1 status=published');
    expect([code, ...lines]).toEqual([
      0,
      expect.stringMatching(/^done +Table: width 100 cm → 200 cm/),
      '1 done, 0 unchanged, 0 failed',
    ]);
  });

  it('puts a changed file under the same link, with its edits', async () => {
    const { id, publication } = (await library()).Table;
    put('shop/tables/Büyük_masa.GLB', await glb([0.5, 0.25, 0.25]));
    expect((await plinth('push', 'shop')).lines.at(-1)).toBe('0 new, 1 changed, 1 unchanged, 1 published, 0 failed');
    expect((await library()).Table).toMatchObject({
      id,
      unpublishedChanges: false,
      publication: { viewerUrl: publication.viewerUrl },
    });
    expect((await owner.api('GET', `/modelSetting/${id}`)).body).toMatchObject({ sku: 'T-1', modelScale: [4, 4, 4] });
  });

  it('exports and imports the catalogue', async () => {
    expect((await plinth('catalogue', 'export', 'all.csv')).lines).toEqual(['Wrote 2 models to all.csv']);
    put('all.csv', readFileSync(join(folder, 'all.csv'), 'utf8').replace('"lamp"', '"Lamp"'));
    const { lines } = await plinth('catalogue', 'import', 'all.csv', '--dry-run');
    expect(lines).toContain('would do  lamp: name "lamp" → "Lamp"');
  });
});

describe('a webhook', () => {
  it('was sent each release and failure above, with a signature that the standard’s library accepts', async () => {
    await expect.poll(() => received.length, PATIENT).toBe(4);
    const events = received.map(({ body, headers }) => new Webhook(hook.secret).verify(body, headers));
    const { id, publication } = (await library()).Table;
    expect(events[0]).toMatchObject({
      type: 'model.failed',
      data: { name: 'broken', job: { kind: 'import' }, error: expect.stringMatching(/broken\.glb/) },
    });
    expect(events[3]).toMatchObject({
      type: 'model.published',
      data: { modelId: id, ...publication, variants: [{ sku: 'T-1' }] },
    });
    for (const { data } of events)
      expect(data.actor).toMatchObject({ type: 'key', key: { name: 'Script' }, member: { name: 'Test User' } });
    expect(() =>
      new Webhook(hook.secret).verify(received[0].body.replace('broken', 'mended'), received[0].headers),
    ).toThrow(/signature/);
    expect(JSON.stringify(await server.sql('select * from webhooks'))).not.toContain(hook.secret.slice(6));
  });

  it('is tried again under the same id until it arrives, or the last attempt has failed', async () => {
    const ping = () => owner.api('POST', `/webhook/${hook.id}/send`, {});
    const latestIs = (expected) => expect.poll(async () => (await deliveries())[0], PATIENT).toMatchObject(expected);
    answers.push(500, 204, 503, 503);
    await ping();
    await latestIs({ state: 'pending', attempts: 1, status: 500, nextTime: expect.any(Number) });
    await server.sql("update jobs set run_at = 0 where type = 'task'");
    await latestIs({ state: 'delivered', attempts: 2 });
    expect(received.at(-1).headers['webhook-id']).toBe(received.at(-2).headers['webhook-id']);

    await ping();
    await latestIs({ state: 'pending', attempts: 1 });
    await server.sql("update webhook_deliveries set attempts = 7 where state = 'pending'");
    await owner.api('POST', `/webhook/${hook.id}/send`, { delivery: (await deliveries())[0].id });
    await latestIs({ state: 'failed', attempts: 8, status: 503 });
  });

  it('goes to no private address unless the operator allows it', async () => {
    await server.restart({ PLINTH_OUTBOUND_ALLOW: '' });
    const before = received.length;
    const add = (url) => owner.api('POST', '/webhook', { url, events: ['model.failed'] });
    for (const url of [receiver.url, receiver.url.replace('https', 'http')])
      expect(await add(url)).toMatchObject({ status: 400, body: { fields: { url: expect.any(String) } } });
    await owner.api('POST', `/webhook/${hook.id}/send`, {});
    await expect
      .poll(async () => (await deliveries())[0], PATIENT)
      .toMatchObject({
        state: 'failed',
        attempts: 1,
        error: expect.stringMatching(/private/),
        errorDetail: { code: 'outbound.privateAddress' },
      });
    expect(received).toHaveLength(before);
  });
});
