// What users send is not read at length by the thread that serves requests.
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import tr from '../../src/plugins/batch/server/catalogue/locales/messages.tr.json';
import { readPages } from '../../src/plugins/shopify/server/catalogue';
import { macroOf } from '../support/batches';
import { copyModel } from '../support/catalogue';
import { shopOwner } from '../support/client';
import { databaseOf } from '../support/database';
import { HEAVY_REQUESTS } from '../support/heavy-requests';
import { boxGlb } from '../support/models';
import { PATIENT } from '../support/patience';
import { hasProc, isRunning, mainThreadTicks, offloadProcessesOf, procFile } from '../support/processes';
import { startServer } from '../support/server';
import { OPERATORS_APP, newStore } from '../support/shopify/store';

const SETTINGS = { PLINTH_SHOPIFY_CLIENT_ID: OPERATORS_APP.id, PLINTH_SHOPIFY_CLIENT_SECRET: OPERATORS_APP.secret };

let server;
let owner;
beforeAll(async () => {
  server = await startServer(SETTINGS, { alone: true });
  owner = await shopOwner(server);
});
afterAll(() => server.remove());

const importCsv = ({ api, companyId }, text) =>
  api('POST', `/catalogue/${companyId}`, { name: 'Test', content: btoa(text), dryRun: true });

describe.runIf(hasProc)('the serving thread does the lesser part of', () => {
  const ticksElsewhere = () => new Map(offloadProcessesOf(server.pid).map((pid) => [pid, mainThreadTicks(pid)]));

  async function answerTo(send) {
    // So that the start of a process does not count as work.
    await importCsv(owner, '');
    const servingBefore = mainThreadTicks(server.pid);
    const elsewhereBefore = ticksElsewhere();
    const answer = await send();
    const serving = mainThreadTicks(server.pid) - servingBefore;
    const elsewhere = [...ticksElsewhere()].map(([pid, ticks]) => ticks - (elsewhereBefore.get(pid) ?? 0));
    expect(serving).toBeLessThan(Math.max(0, ...elsewhere));
    return answer;
  }

  it.each([
    ['a CSV of many cells', 0.2, 413, /10,?000/],
    ['the preview of a photo in many sizes', 0.3, 200],
    ['a large TGA as a texture', 0.05, 200],
    ['a large TGA as a finish', 0.05, 200],
    ['a body with many faults', 0.5, 400, /^document\.variants\.0\.slices\.s0: Must be of the type object/],
    [
      'a macro with many faults',
      0.3,
      400,
      /^Step 1 \(finishes\.makeVariants\): finishes\.0: Must be of the type string/,
    ],
    ['a long macro on every variant', 1, 200],
  ])('%s', async (name, share, status, message = /^$/) => {
    const { body, ...answer } = await answerTo(await HEAVY_REQUESTS[name]({ server, owner }, share));
    expect({ ...answer, message: body.message ?? '' }).toEqual({ status, message: expect.stringMatching(message) });
  });

  it('a large webhook', async () => {
    const product = { id: 1, variants: Array.from({ length: 2_000_000 }, () => ({})) };
    const to = { secret: OPERATORS_APP.secret, uri: `${server.url}/api/shopify/webhook` };
    expect(await answerTo(() => newStore(new Map()).deliver('products/update', product, to))).toBe(200);
  });
});

describe('what is refused before it costs much', () => {
  it('a text that is too long, before any pattern is tried on it', async () => {
    const website = `${'a.'.repeat(300)}@`;
    const { body } = await owner.api('PUT', `/company/${owner.companyId}/websiteInfo`, { website });
    expect(body.message).toBe('website: Must have at most 500 characters');
    const theme = await owner.api('PUT', `/companySetting/${owner.companyId}`, { viewerUrl: `${'/'.repeat(600)}a` });
    expect(theme.body.message).toBe('viewerUrl: Must have at most 500 characters');
  });

  it('an object with very many fields', async () => {
    const wide = Object.fromEntries(Array.from({ length: 10_001 }, (_, at) => [`field${at}`, '":{']));
    expect(await owner.api('POST', '/modelSetting', wide)).toEqual({
      status: 400,
      body: {
        code: 'http.tooWide',
        values: { fields: 10_000 },
        message: 'The body is too wide, with more than 10000 fields in one object',
      },
    });
  });

  it('a large body from a stranger', async () => {
    expect((await owner.api('POST', '/invitation/read', { token: 'a'.repeat(100_000) })).status).toBe(413);
  });
});

describe('what is done in parts', () => {
  it('a loop of queries lets other work in', async () => {
    const { database } = await databaseOf(server);
    const other = { ran: false };
    setImmediate(() => (other.ran = true));
    for (let count = 0; count < 20_000 && !other.ran; count++)
      await database.selectFrom('companies').select('id').execute();
    expect(other.ran).toBe(true);
  });

  it('the catalogue has each model once, in the library’s order', async () => {
    const shop = await shopOwner(server);
    const { id } = await shop.upload({ 'box.glb': await boxGlb() });
    const alike = Array.from({ length: 450 }, (_, at) => ({ name: `Chair ${at}`, created_at: 1 }));
    const copies = await copyModel(server, id, alike);
    const { csv, models } = (await shop.api('GET', `/catalogue/${shop.companyId}`)).body;
    expect(models).toBe(451);
    expect(csv.match(/[\da-f-]{36}/g)).toEqual([id, ...copies.toSorted().toReversed()]);
    const { body } = await importCsv(shop, csv.slice(1));
    expect(body).toMatchObject({ total: 451, counts: { failed: 0 } });
  });

  it('the macros are all listed, by name', async () => {
    const names = Array.from({ length: 11 }, (_, at) => `Macro ${at}`);
    for (const name of names) await owner.api('POST', '/macro', { macro: macroOf(['model.save'], { name }) });
    const { items } = (await owner.api('GET', `/macros/${owner.companyId}`)).body;
    expect(items.map(({ macro }) => macro.name)).toEqual(names);
  });

  it('a store’s products with many variants are planned one by one', async () => {
    const pageOf = (nodes) => ({ nodes, pageInfo: { hasNextPage: false } });
    const variant = { id: '1', title: '', selectedOptions: [], media: pageOf([]) };
    const products = [600, 600, 1, 1].map((count, at) => ({
      id: String(at),
      title: '',
      variants: pageOf(Array.from({ length: count }, () => variant)),
      media: pageOf([]),
    }));
    const read = [];
    for await (const { listings, last } of readPages({ call: async () => ({ products: pageOf(products) }) }, 0))
      read.push([listings.map(({ id }) => id), last]);
    expect(read).toEqual([
      [[0], false],
      [[1], false],
      [[2, 3], true],
    ]);
  });
});

describe.runIf(hasProc)('an offload process', () => {
  async function shopWith(settings) {
    const own = await startServer(settings, { alone: true });
    onTestFinished(() => own.remove());
    return { server: own, owner: await shopOwner(own) };
  }

  it('starts when it is needed, gets no secret, is replaced when it dies, and ends with the server', async () => {
    const shop = await shopWith(SETTINGS);
    expect(offloadProcessesOf(shop.server.pid)).toEqual([]);
    const refusal = { status: 400, body: { code: 'csv.empty', values: {}, message: 'The file is empty.' } };
    expect(await importCsv(shop.owner, '')).toEqual(refusal);
    const [first] = offloadProcessesOf(shop.server.pid);
    expect(procFile(`${first}/environ`)).not.toContain(OPERATORS_APP.secret);

    process.kill(first, 'SIGKILL');
    await expect.poll(() => shop.server.output, PATIENT).toContain('An idle offload process ended');
    expect(await importCsv(shop.owner, '')).toEqual(refusal);
    const [second] = offloadProcessesOf(shop.server.pid);
    await shop.server.stop('SIGKILL');
    await expect.poll(() => isRunning(second), PATIENT).toBe(false);
  });

  it('cuts a refusal short when it quotes a very long input', async () => {
    const macro = macroOf([['lighting.set', { ['k'.repeat(400_000)]: Array(100_000).fill(0) }]]);
    const { status, body } = await owner.api('POST', '/batch', { macro, filter: {} });
    expect([status, body.message.length]).toEqual([400, 30_001]);
    expect(JSON.stringify(body).length).toBeLessThan(31_000);
  });

  it('refuses in the caller’s language', async () => {
    const refusalIn = async (language) => {
      const answer = await fetch(`${server.url}/api/catalogue/${owner.companyId}`, {
        method: 'POST',
        headers: {
          authorization: `Bearer ${(await owner.signIn()).getJwtToken()}`,
          'content-type': 'application/json',
          'accept-language': language,
        },
        body: JSON.stringify({ name: 'Test', content: btoa('Name') }),
      });
      return [answer.status, (await answer.json()).message];
    };
    expect(await refusalIn('en')).toEqual([400, 'The file has no rows below its header']);
    expect(await refusalIn('tr')).toEqual([400, tr['catalogue.noRows']]);
  });

  it('is stopped at the memory cap, and the next call works', async () => {
    const shop = await shopWith({ PLINTH_JOB_MEMORY_MB: '250' });
    const send = await HEAVY_REQUESTS['a large TGA as a finish'](shop, 1);
    expect(await send()).toMatchObject({ status: 503, body: { message: expect.stringContaining('more memory') } });
    expect((await importCsv(shop.owner, '')).status).toBe(400);
  });

  it('is stopped at the time limit', async () => {
    const shop = await shopWith({ PLINTH_JOB_SECONDS: '1' });
    await importCsv(shop.owner, '');
    const held = offloadProcessesOf(shop.server.pid);
    for (const pid of held.filter(isRunning)) process.kill(pid, 'SIGSTOP');
    const send = await HEAVY_REQUESTS['a large TGA as a finish'](shop, 1);
    expect(await send()).toMatchObject({ status: 503, body: { message: expect.stringContaining('too long') } });
    await expect.poll(() => held.filter(isRunning), PATIENT).toEqual([]);
  });
});
