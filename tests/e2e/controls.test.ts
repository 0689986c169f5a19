// With every command switched off, operating a control must change nothing. Any change shows a control that bypasses commands.
import { afterAll, beforeAll, expect, it } from 'vitest';
import { writeGlb } from '../../src/pipeline/io';
import { settled } from '../support/accessibility';
import { animatedBox } from '../support/animated';
import { eventually, execute, signedInPage } from '../support/browser';
import { shopOwner } from '../support/client';
import { installCrawler } from '../support/control-crawler';
import { exposeServices } from '../support/page-services';
import { setUpShops } from '../support/shop';

/** Commands that open what the pages and panels do not show by themselves, and what closes that again. */
const DIALOGS = [
  ['layouts.manage', 'layouts.close'],
  ['keymap.sheet', 'keymap.sheet'],
  ['keymap.rebind', 'keymap.cancel', { command: 'camera.set' }],
  ['notifications.toggle', 'notifications.toggle'],
  ['finishes.add', 'finishes.close'],
];

const shops = setUpShops();
let page;
let id;
beforeAll(async () => {
  const owner = await shopOwner(shops.server);
  ({ id } = await owner.upload({ 'Chest.glb': await writeGlb(animatedBox()) }));
  await owner.publish(id);
  page = await signedInPage(shops.browser, shops.server, owner, '/welcomePage', { reducedMotion: 'reduce' });
  await page.evaluate(exposeServices);
  await page.evaluate(installCrawler);
});
afterAll(() => page.context().close());

async function crawl(selector) {
  await settled(page);
  return page.evaluate((within) => window.crawler.crawl(within), selector);
}

const crawlPanels = (main) => page.evaluate((wanted) => window.crawler.crawlPanels(wanted), main);

function sum(results) {
  const total = (name) => results.reduce((count, result) => count + result[name], 0);
  return { operated: total('operated'), commands: total('commands'), faults: results.flatMap(({ faults }) => faults) };
}

it('catches a control that changes a service, the address or the server by itself', async () => {
  await page.evaluate(() => {
    const rogues = {
      service: () => window.service('side-menu').toggleAccount(),
      address: () => history.pushState(null, '', '?rogue'),
      server: () => fetch('/api/nowhere', { method: 'POST' }),
      proper: () => window.plinth.execute('menu.toggle'),
    };
    const box = document.body.appendChild(Object.assign(document.createElement('div'), { id: 'rogues' }));
    for (const [textContent, onclick] of Object.entries(rogues))
      box.append(Object.assign(document.createElement('button'), { textContent, onclick }));
  });
  const { faults, commands } = await crawl('#rogues');
  await page.locator('#rogues').evaluate((box) => box.remove());
  expect([faults, commands]).toEqual([
    [
      expect.stringMatching(/"service".*side-menu/),
      expect.stringMatching(/"address".*address/),
      expect.stringMatching(/"server".*POST/),
    ],
    1,
  ]);
});

it('finds no such control on any page', async () => {
  const { operated, commands, faults } = sum([...(await crawlPanels(true)), await crawl('#root')]);
  expect(faults).toEqual([]);
  expect(Math.min(operated, commands)).toBeGreaterThan(180);
});

it('finds no such control in the editor or its dialogs', async () => {
  await execute(page, 'model.open', { model: id });
  await execute(page, 'variants.copy');
  await execute(page, 'annotations.add', { desc: 'Lid' });
  await execute(page, 'layouts.save', { name: 'Mine' });
  const results = [await crawl('#root'), ...(await crawlPanels(false))];
  for (const [open, close, args] of DIALOGS) {
    await execute(page, open, args);
    await page.locator('[role=dialog]').waitFor();
    results.push(await crawl('[role=dialog]'));
    await execute(page, close);
    await page.locator('[role=dialog]').waitFor({ state: 'detached' });
  }
  const { operated, commands, faults } = sum(results);
  expect(faults).toEqual([]);
  expect(Math.min(operated, commands)).toBeGreaterThan(280);
});

it('ends a drag in the dock with a command', async () => {
  await execute(page, 'model.open', { model: id });
  const executed = await page.evaluateHandle(() => {
    const ids = [];
    window.service('commands').observe(({ command }) => ids.push(command.id));
    return ids;
  });
  await page.locator('.lm_splitter.lm_horizontal').first().hover();
  await page.mouse.down();
  await page.mouse.move(450, 400, { steps: 3 });
  await page.mouse.up();
  await eventually.poll(() => executed.jsonValue()).toContain('layout.set');
});
