// What the domain offers to a plugin: events, notifications and pinned revisions. The server runs in this process.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { plainMessage } from '../../src/contracts/message';
import { writeGlb } from '../../src/pipeline/io';
import { collectFiles } from '../../src/server/domain/collection/collect-files';
import { linkActor } from '../../src/server/domain/companies/actors';
import { defineListener, LIVE_EVENTS } from '../../src/server/domain/events/model-events';
import { purgeExpired } from '../../src/server/domain/library/deleted-models';
import { pinRevision, readPinned, revisionOf, unpinRevision } from '../../src/server/domain/models/pins';
import { requireModel } from '../../src/server/domain/models/records';
import { currentDocument, saveDocument } from '../../src/server/domain/models/scene';
import { readSource } from '../../src/server/domain/models/sources';
import { sweepUnusedUploads } from '../../src/server/domain/models/sweep';
import { notify, sweepNotifications } from '../../src/server/domain/notifications/notify';
import { DECLARED, readServerSettings, STORED } from '../../src/server/features';
import { backUp } from '../../src/server/platform/backup/back-up';
import { log } from '../../src/server/platform/monitoring/log';
import { keys } from '../../src/server/platform/storage-keys';
import { serve } from '../../src/server/serve';
import { macroOf, runBatch } from '../support/batches';
import { apiOf, shopOwner } from '../support/client';
import { colleague, setPlan } from '../support/identity';
import { box, boxGlb, modelOf } from '../support/models';
import { startServer } from '../support/server';

const DAY_MS = 86_400_000;
const heard = [];
const heardLive = [];
let server;
let running;
let backend;
let owner;
let member;

beforeAll(async () => {
  server = await startServer({}, { embedded: true });
  await server.stop();
  DECLARED.push({
    routes: [(_, given) => void (backend = given)],
    listeners: [
      defineListener(
        [...LIVE_EVENTS, 'uploaded', 'saved', 'purged', 'failed'],
        async (_, event) => void heard.push(event),
      ),
      defineListener(LIVE_EVENTS, async (_, { type }) => void heardLive.push(type)),
    ],
  });
  const quiet = { PLINTH_PORT: '0', PLINTH_AUDIT_SECONDS: '3600' };
  running = await serve((await readServerSettings({ ...server.storage, ...quiet })).settings);
  server.url = running.address.public;
  log.level = 'warn';
  owner = await shopOwner(server);
  member = { id: (await server.sql('select sub from members'))[0].sub, name: 'Test User' };
});
afterAll(async () => {
  await running.close();
  await server.remove();
});

const notifications = async ({ api }) => (await api('GET', '/notifications')).body.items;

it('says who acted in each event, through the queue and a batch, to those who asked for it', async () => {
  const { api, companyId } = owner;
  const made = (await api('POST', '/api-key', { name: 'Script', scopes: ['write', 'publish'] })).body;
  const script = { api: apiOf(server, made.key) };
  const person = { type: 'member', member };
  const key = { type: 'key', key: { id: made.id, name: 'Script' }, member };
  const link = linkActor('a secret token', 'Agency');

  const { id } = await owner.upload({ 'box.glb': await boxGlb() });
  await owner.finish((await script.api('POST', `/model/${id}/publish`)).body.id);
  const row = await requireModel(backend.database, companyId, id);
  await saveDocument(backend, { sub: member.id, actor: link }, row, {
    document: currentDocument(backend, row),
    revision: 0,
  });
  const batch = await runBatch(script, { macro: macroOf(['shadows.toggle', 'publishing.republish']), models: [id] });
  await api('POST', `/model/${id}/rollBack`, { release: row.release_id });
  await script.api('POST', `/model/${id}/unpublish`);
  const told = await notifications(owner);
  await api('DELETE', `/model/${id}/ALL`);
  await api('POST', `/deleted-model/${id}/restore`);
  await api('DELETE', `/model/${id}/ALL`);
  await server.sql('update models set deleted_at = 1');
  await purgeExpired(backend);
  await owner.upload({ 'broken.glb': 'not a model' });

  expect(heard.map(({ type, actor }) => [type, actor])).toEqual([
    ['uploaded', person],
    ['published', key],
    ['saved', link],
    ['saved', key],
    ['published', key],
    ['rolledBack', person],
    ['unpublished', key],
    ['deleted', person],
    ['restored', person],
    ['deleted', person],
    ['purged', { type: 'plinth' }],
    ['failed', person],
  ]);
  expect(JSON.stringify(heard)).not.toContain('a secret token');
  expect(heardLive).toEqual(['published', 'published', 'rolledBack', 'unpublished', 'deleted', 'restored', 'deleted']);
  expect(told).toMatchObject([
    {
      title: { code: 'batch.endedTitle' },
      details: [{ values: { done: 1, failed: 0 } }],
      link: { args: { batch: batch.id } },
      actor: key,
    },
    { kind: 'publish', actor: key },
    { kind: 'publish', actor: key },
    { kind: 'import', actor: person },
  ]);
  expect(await server.sql('select name from pinned_revisions')).toEqual([]);
});

it('shows a notification to those that it is for, until it is swept or its model is gone', async () => {
  const { companyId, api } = owner;
  await setPlan(server, owner, 'ENTERPRISE');
  const reader = await colleague(server, owner, 'READ ONLY');
  const rival = await shopOwner(server);
  const { id } = await owner.upload({ 'Crate.glb': await boxGlb() });
  await server.sql('delete from notifications');
  const send = (title, more) =>
    notify(backend.database, { companyId, variant: 'success', title: plainMessage(title), ...more });
  await send('All', { modelId: id });
  await send('Admins', { scope: 'companyW' });
  await send('Mine', { to: member.id });
  await send('Gone', { to: 'one who has left' });
  const titles = async (user) => (await notifications(user)).flatMap(({ title }) => title?.message ?? []).toSorted();
  expect([await titles(owner), await titles(reader), await titles(rival)]).toEqual([
    ['Admins', 'All', 'Mine'],
    ['All'],
    [],
  ]);
  expect((await notifications(reader))[0].model).toEqual({ id, name: 'Crate' });

  await api('DELETE', `/model/${id}/ALL`);
  await api('DELETE', `/deleted-model/${id}`);
  await server.sql(`update notifications set created_at = ${Date.now() - 31 * DAY_MS} where sub is not null`);
  await sweepNotifications(backend);
  expect(await titles(owner)).toEqual(['Admins']);
});

it('keeps a pinned revision and its files after the draft has moved on, until it is unpinned', async () => {
  const { companyId, api } = owner;
  const { database, files, settings } = backend;
  const { id: modelId } = await owner.upload({ 'box.glb': await boxGlb() });
  const model = { companyId, modelId };
  await owner.stage({ 'tall.glb': await writeGlb(modelOf(box([1, 3, 1])).document) }, modelId);
  const { source, jobId } = (await api('POST', `/model/${modelId}/source`, {})).body;
  await owner.finish(jobId);
  expect(heard.at(-1)).toMatchObject({ type: 'uploaded', source, actor: { member } });
  async function show(name) {
    const row = await requireModel(database, companyId, modelId);
    const document = currentDocument(backend, row);
    document.variants[0].source = name;
    return saveDocument(backend, { sub: member.id, actor: { type: 'plinth' } }, row, {
      document,
      revision: row.revision,
    });
  }
  const pin = { modelId, name: 'approval:1' } as const;
  await pinRevision(database, pin, revisionOf(await show(source)));
  await show(undefined);
  const file = keys.draft(model, (await readSource(files, model, source)).file);

  async function isKeptAfter(days) {
    const later = [backend, new AbortController().signal, Date.now() + days * DAY_MS] as const;
    await sweepUnusedUploads(...later);
    await collectFiles(...later);
    for (const job of await server.sql(`select id from jobs where model_id = '${modelId}'`)) await owner.finish(job.id);
    return (await files.size(file)) !== undefined;
  }
  expect(await isKeptAfter(40)).toBe(true);
  expect(await readPinned(database, pin)).toMatchObject({ revision: 1, document: { variants: [{ source }] } });

  const content = await files.read(file);
  rmSync(join(server.data, 'files', file));
  expect((await backUp(settings, STORED, join(server.data, '..', `${modelId}.backup`))).damage).toMatchObject([
    { key: file },
  ]);
  rmSync(join(server.data, '..', `${modelId}.backup`), { recursive: true });
  await files.write(file, content);

  await unpinRevision(database, pin);
  expect([await readPinned(database, pin), await isKeptAfter(80)]).toEqual([undefined, false]);
});
