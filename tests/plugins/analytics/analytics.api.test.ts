import { randomUUID } from 'node:crypto';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { addDays, monthBefore } from '../../../src/plugins/analytics/contract/days';
import { EventCounter } from '../../../src/plugins/analytics/server/counter';
import { sendEvent } from '../../support/catalogue';
import { shopOwner } from '../../support/client';
import { databaseOf } from '../../support/database';
import { boxGlb, noise } from '../../support/models';
import { PATIENT } from '../../support/patience';
import { startServer } from '../../support/server';

let server;
let owner;
let model;
beforeAll(async () => {
  server = await startServer();
  owner = await shopOwner(server);
  model = (await owner.upload({ 'Crate.glb': await boxGlb() })).id;
  await owner.api('POST', '/modelSetting', { uuid: model, variantName: 'Oak' });
  await owner.publish(model);
});
afterAll(() => server.remove());

const ask = (route, query = {}, { api, companyId } = owner) =>
  api('GET', `/${route}?${new URLSearchParams({ companyId, ...query })}`);
const report = async (...args) => (await ask(...args)).body;
const send = (event, headers?) => sendEvent(server, { model, ...event }, headers);
const figures = (count, arCount = 0, addedToCollection = 0) => ({ count, arCount, addedToCollection });

describe('events', () => {
  it('are in every report at once, as they were sent', async () => {
    const inShop = { source: 'sdk', device: 'ios', site: 'Shop.Example.com' };
    const events = [
      {},
      {},
      {},
      { type: 'collection' },
      inShop,
      { ...inShop, model: model.toUpperCase() },
      { ...inShop, type: 'ar', reload: true },
    ];
    const replies = await Promise.all(events.map((event) => send(event, { origin: 'https://shop.example.com' })));
    for (const { status, headers } of replies)
      expect([status, headers.get('access-control-allow-origin'), headers.get('set-cookie')]).toEqual([204, '*', null]);

    expect(await report('searchCount')).toEqual({ views: 5, arViews: 1, addedToCollection: 1 });
    expect(await report('searchSourceTypeCount')).toEqual([
      { source: 'page', ...figures(3, 0, 1) },
      { source: 'sdk', ...figures(2, 1) },
    ]);
    expect(await report('searchModelViewCount')).toEqual([
      { modelId: model, name: 'Crate', deleted: false, ...figures(5, 1, 1) },
    ]);
    expect(await report('searchSiteCount')).toEqual([{ site: 'shop.example.com', ...figures(2, 1) }]);
    expect(await report(`searchModelBreakdown/${model}`)).toEqual({
      variants: [{ variant: 0, name: 'Oak', ...figures(5, 1, 1) }],
      devices: [
        { device: 'desktop', ...figures(3, 0, 1) },
        { device: 'ios', ...figures(2, 1) },
      ],
    });
    for (const [query, sum] of [
      [{}, 5],
      [{ viewType: 'AR' }, 1],
    ]) {
      const days = await report('searchViewCountPerDay', query);
      expect([days[0].day, days.reduce((all, { count }) => all + count, 0)]).toEqual([
        monthBefore(days.at(-1).day),
        sum,
      ]);
    }
    expect(await report('searchCount', {}, await shopOwner(server))).toEqual({
      views: 0,
      arViews: 0,
      addedToCollection: 0,
    });
  });

  it('leave out bots, previews, reloads, and models or variants that are not published', async () => {
    const { views } = await report('searchCount');
    const bots = [
      'Mozilla/5.0 (compatible; Googlebot/2.1; +http://www.google.com/bot.html)',
      'Mozilla/5.0 AppleWebKit/537.36 (KHTML, like Gecko; compatible; bingbot/2.0) Chrome/116.0',
      'Mozilla/5.0 (Linux; Android 11) Chrome/109.0 Mobile Safari/537.36 Chrome-Lighthouse',
      'facebookexternalhit/1.1',
    ];
    const replies = await Promise.all([
      ...bots.map((agent) => send({}, { 'user-agent': agent })),
      ...[{ reload: true }, { preview: true }, { variant: 1 }, { model: randomUUID() }].map((event) => send(event)),
    ]);
    expect(new Set(replies.map(({ status }) => status))).toEqual(new Set([204]));
    await send({}, { 'user-agent': 'Mozilla/5.0 (Linux; Android 10; CUBOT X30) Chrome/120.0 Mobile Safari/537.36' });

    await owner.api('DELETE', `/model/${model}/ALL`);
    await send({});
    expect(await report('searchModelViewCount')).toMatchObject([{ name: 'Crate', deleted: true, count: views + 1 }]);
    await owner.api('POST', `/deleted-model/${model}/restore`);
  });

  it('are refused when malformed or too long, with the cause', async () => {
    for (const event of [{ type: 'click' }, { source: 'fax' }, { variant: -1 }, { model: 'x' }, { site: '=cmd|x' }]) {
      const reply = await send(event);
      expect([reply.status, (await reply.json()).message]).toEqual([
        400,
        expect.stringContaining(Object.keys(event)[0]),
      ]);
    }
    expect((await send({ site: 'a'.repeat(2000) })).status).toBe(413);
    for (const body of ['', '{', 'null'])
      expect((await fetch(`${server.url}/api/events`, { method: 'POST', body })).status).toBe(400);
  });

  it('survive a clean stop, are written within seconds otherwise, and hold no address or browser name', async () => {
    const { views } = await report('searchCount');
    await send({}, { 'user-agent': 'Telltale/1.0' });
    await server.restart();
    expect((await report('searchCount')).views).toBe(views + 1);

    await send({ source: 'qr' });
    const stored = async () => JSON.stringify(await server.sql('select * from event_counts'));
    await expect.poll(stored, PATIENT).toContain('"qr"');
    expect(await stored()).not.toMatch(/127\.0\.0\.1|Telltale/);
  });
});

describe('periods', () => {
  const event = (more = {}) => ({
    model,
    variant: 0,
    type: 'view',
    source: 'page',
    device: 'other',
    site: '',
    ...more,
  });

  it.each([
    ['UTC', '2021-02-26'],
    ['Europe/London', '2021-03-26'],
    ['Asia/Kathmandu', '2021-05-01'],
    ['America/Santiago', '2021-09-03'],
    ['Australia/Lord_Howe', '2021-10-01'],
    ['America/St_Johns', '2021-11-05'],
    ['Pacific/Chatham', '2022-04-01'],
    ['Pacific/Apia', '2011-12-28'],
  ])('follow the days of %s from %s', async (timeZone, dateFrom) => {
    const counter = new EventCounter((await databaseOf(server)).database);
    const expected = {};
    const calendar = new Intl.DateTimeFormat('sv', { timeZone });
    // A different number at the first or last instant of each quarter hour, so that any misplaced one shows.
    for (let quarter = -96; quarter < 6 * 96; quarter++) {
      const time = Date.parse(dateFrom) + quarter * 900_000 + (quarter & 1) * 899_999;
      for (let left = 1 + Math.floor(noise(quarter, 1) * 5); left; left--) {
        counter.count(owner.companyId, event(), time);
        expected[calendar.format(time)] = (expected[calendar.format(time)] ?? 0) + 1;
      }
    }
    await counter.flush();

    const days = [0, 1, 2, 3, 4].map((at) => addDays(dateFrom, at)).map((day) => ({ day, count: expected[day] ?? 0 }));
    const period = { timeZone, dateFrom, dateTo: days.at(-1).day };
    expect(await report('searchViewCountPerDay', period)).toMatchObject(days);
    const count = days.reduce((sum, day) => sum + day.count, 0);
    for (const route of ['searchModelViewCount', 'searchSourceTypeCount'])
      expect(await report(route, period)).toMatchObject([{ count }]);
    for (const { day, count: views } of days)
      expect(await report('searchCount', { timeZone, startDate: day, endDate: day })).toMatchObject({ views });
  });

  it('keep the names of 100 sites in a quarter hour, and the events of all', async () => {
    const counter = new EventCounter((await databaseOf(server)).database);
    for (let at = 0; at < 150; at++)
      counter.count(owner.companyId, event({ site: `site-${at}.test` }), Date.parse('2020-01-01'));
    await counter.flush();
    const day = { dateFrom: '2020-01-01', dateTo: '2020-01-01' };
    expect(await server.sql(`select label from event_counts where span = 1 and label like 'site-%'`)).toHaveLength(100);
    expect([(await report('searchCount', day)).views, (await report('searchSiteCount', day)).length]).toEqual([
      150, 10,
    ]);
  });

  it.each([
    [{ dateFrom: '2026-02-30' }, /^dateFrom: Must be a day/],
    [{ dateTo: '0001-01-01' }, /^dateTo: Must be from 1970/],
    [{ dateFrom: '2026-03-02', dateTo: '2026-03-01' }, /^dateFrom: Must not be after/],
    [{ dateFrom: '2000-01-01', dateTo: '2020-01-01' }, /the limit is 3653/],
    [{ timeZone: 'Mars/Olympus' }, /^timeZone: /],
    [{ viewType: 'VR' }, /^viewType: /],
  ])('refuse %j', async (query, message) => {
    expect(await ask('searchViewCountPerDay', query)).toMatchObject({
      status: 400,
      body: { message: expect.stringMatching(message) },
    });
  });
});
