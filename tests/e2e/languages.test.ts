import { expect, it } from 'vitest';
import { eventually, execute, newPage } from '../support/browser';
import { shopOwner } from '../support/client';
import { setUpShops } from '../support/shop';
import { TEXTS } from '../support/texts';

const shops = setUpShops();

it.each(['en', 'tr', 'ar'])('loads the texts of %s alone', async (language) => {
  const page = await newPage(shops.browser);
  await page.addInitScript((chosen) => localStorage.setItem('plinth.language', JSON.stringify(chosen)), language);
  const scripts = [];
  page.on('response', (response) => response.url().endsWith('.js') && scripts.push(response.text()));
  await page.goto(`${shops.server.url}/login`, { waitUntil: 'networkidle' });
  await eventually(page.locator('html')).toHaveAttribute('lang', language);
  const code = (await Promise.all(scripts)).join('\n');
  const loaded = (key) => Object.keys(TEXTS).filter((each) => code.includes(TEXTS[each][key]));
  expect(['dock.alone', 'shadows.toggle'].map(loaded)).toEqual([[language], [language]]);
  await page.context().close();
});

it('translates a stored failure as the language changes, and shows an earlier release’s as it is', async () => {
  const owner = await shopOwner(shops.server);
  const webPage = Buffer.from('<!doctype html><html></html>');
  const { job } = await owner.upload({ 'Stool.glb': webPage });
  await shops.server.sql(`update jobs set error = 'Stool.glb: the file is empty.' where id = '${job.id}'`);
  await owner.upload({ 'Chair.glb': webPage });
  const page = await shops.page(owner, '/welcomePage');
  await execute(page, 'notifications.toggle');
  const causes = page.getByRole('dialog').locator('li p');
  await eventually(causes).toHaveText([/^Chair\.glb: it is a web page/, 'Stool.glb: the file is empty.']);
  await execute(page, 'appearance.language', { language: 'tr' });
  await eventually(causes).toHaveText([/^Chair\.glb: .*web sayfası/, 'Stool.glb: the file is empty.']);
});

it('stays in its language, and says why, when another cannot be fetched', async () => {
  const { page } = await shops.open('/welcomePage');
  await page.route(/\/assets\/tr-[\w-]+\.js$/, (route) => route.abort());
  await expect(execute(page, 'appearance.language', { language: 'tr' })).rejects.toThrow(TEXTS.en['error.language']);
  await eventually(page.locator('html')).toHaveAttribute('lang', 'en');
});
