// What a receiver's answer does to its webhook.
import { setTimeout } from 'node:timers/promises';
import { afterAll, beforeAll, beforeEach, expect, it } from 'vitest';
import { shopOwner } from '../../support/client';
import { startHttps } from '../../support/https';
import { PATIENT } from '../../support/patience';
import { startServer } from '../../support/server';

const HOUR = 3_600_000;
let answers;
let requests;
let receiver;
let server;
let owner;
let hook;

beforeAll(async () => {
  receiver = await startHttps(async (_, response) => {
    const { status = 204, headers = {}, afterMs = 0 } = answers.shift() ?? {};
    requests++;
    await setTimeout(afterMs);
    response.writeHead(status, headers).end();
  });
  server = await startServer(receiver.settings);
  owner = await shopOwner(server);
});
afterAll(() => Promise.all([server.remove(), receiver.close()]));
beforeEach(async () => {
  answers = [];
  requests = 0;
  hook = (await owner.api('POST', '/webhook', { url: receiver.url, events: ['model.failed'] })).body;
  return () => owner.api('DELETE', `/webhook/${hook.id}`);
});

const listed = async () => (await owner.api('GET', `/webhooks/${owner.companyId}`)).body.items[0];
const send = (delivery?) => owner.api('POST', `/webhook/${hook.id}/send`, { delivery });
const causeEvent = () => owner.upload({ 'broken.glb': Buffer.from('not a model') });
const deliveriesAre = (...expected) =>
  expect.poll(async () => (await listed()).deliveries, PATIENT).toMatchObject(expected);

it('is switched off by a 410, keeps what it missed, and is switched on by sending that again', async () => {
  answers.push({ status: 410 });
  await send();
  await deliveriesAre({ state: 'failed', status: 410 });
  await causeEvent();
  await deliveriesAre({ state: 'failed', attempts: 0, errorDetail: { code: 'webhook.switchedOff' } }, { status: 410 });
  const { switchedOffTime, deliveries } = await listed();
  expect([switchedOffTime, requests]).toEqual([expect.any(Number), 1]);
  expect((await owner.api('GET', '/notifications')).body.items.filter(({ title }) => title)).toMatchObject([
    { title: { code: 'webhook.goneTitle' }, details: [{ values: { host: new URL(receiver.url).host } }] },
  ]);

  await send(deliveries[0].id);
  await deliveriesAre({ type: 'model.failed', state: 'delivered' }, { status: 410 });
  expect(await listed()).not.toHaveProperty('switchedOffTime');
});

it.each([
  ['in seconds', () => '3600', 1],
  ['as a date', () => new Date(Date.now() + HOUR).toUTCString(), 1],
  ['of a year, for a day', () => '31536000', 24],
])('holds all its deliveries for a Retry-After %s', async (_, retryAfter, hours) => {
  answers.push({ status: 429, headers: { 'retry-after': retryAfter() } });
  const nextTime = expect.toSatisfy((time) => Math.round((time - Date.now()) / HOUR) === hours);
  await send();
  await deliveriesAre({ state: 'pending', attempts: 1, nextTime });
  await causeEvent();
  await deliveriesAre({ state: 'pending', attempts: 0, nextTime }, { attempts: 1 });
  expect(requests).toBe(1);

  // A test ends the pause for all of them.
  await send();
  await deliveriesAre({ state: 'delivered' }, { state: 'delivered' }, { state: 'delivered' });
});

it('waits for a receiver that takes 15 s', { tags: 'long' }, async () => {
  answers.push({ afterMs: 15_000 });
  await send();
  await deliveriesAre({ state: 'delivered' });
  expect(requests).toBe(1);
});
